// The tasks in C++ by hand. The process has one thread, so shared_ptr's counts are not atomic.
#include "tasks.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Outside the unnamed namespace, where the compiler would know every subclass and call directly.
struct Solid {
    virtual ~Solid() = default;
    virtual int32_t weight() const = 0;
};

struct Rock : Solid {
    int32_t grams = 1;
    int32_t weight() const override {
        return grams;
    }
};

struct Wall : Solid {
    int32_t bricks = 2;
    int32_t weight() const override {
        return bricks / 2;
    }
};

struct Value {
    virtual ~Value() = default;
};

struct Pair : Value {};
struct Symbol : Value {};
struct Number : Value {};
struct Fraction : Number {};

namespace {

// Trees

struct Named {
    Named(std::string_view text, float left, float top) : name(text), x(left), y(top) {}
    std::string name;
    float x, y;
};

struct Node : Named {
    using Named::Named;
    std::vector<std::shared_ptr<Node>> children;
};

struct Branch : Named {
    using Named::Named;
    std::vector<std::shared_ptr<Branch>> children;
    std::weak_ptr<Branch> parent;
};

std::shared_ptr<Node> tree, twin;
std::shared_ptr<Branch> family, twin_family;

template <class Type> std::shared_ptr<Type> make_node(size_t number) {
    return std::make_shared<Type>(name_of(number), x_of(number), y_of(number));
}

template <class Type> std::shared_ptr<Type> make_tree(size_t number, size_t count) {
    auto node = make_node<Type>(number);
    for (size_t i = 1; i <= TREE_WIDTH && (number * TREE_WIDTH) + i < count; i++) {
        node->children.push_back(make_tree<Type>((number * TREE_WIDTH) + i, count));
        if constexpr (std::is_same_v<Type, Branch>) {
            node->children.back()->parent = node;
        }
    }
    return node;
}

void set_up_tree(size_t size) {
    tree = make_tree<Node>(0, size);
}

void set_up_twins(size_t size) {
    tree = make_tree<Node>(0, size);
    twin = make_tree<Node>(0, size);
}

void set_up_family(size_t size) {
    family = make_tree<Branch>(0, size);
}

void set_up_twin_families(size_t size) {
    family = make_tree<Branch>(0, size);
    twin_family = make_tree<Branch>(0, size);
}

template <class Type> bool equal(const Type &a, const Type &b) {
    if (a.name != b.name || a.x != b.x || a.y != b.y || a.children.size() != b.children.size()) {
        return false;
    }
    for (size_t i = 0; i < a.children.size(); i++) {
        if (!equal(*a.children[i], *b.children[i])) {
            return false;
        }
    }
    return true;
}

size_t compare_twins(size_t size) {
    return equal(*tree, *twin) ? size : 0;
}

size_t compare_families(size_t size) {
    return equal(*family, *twin_family) ? size : 0;
}

void count_nodes(const Node &node, size_t &count) {
    count++;
    for (const auto &child : node.children) {
        count_nodes(*child, count);
    }
}

size_t walk_tree(size_t) {
    size_t count = 0;
    count_nodes(*tree, count);
    return count;
}

std::shared_ptr<Branch> clone(const Branch &source) {
    auto copy = std::make_shared<Branch>(source.name, source.x, source.y);
    copy->children.reserve(source.children.size());
    for (const auto &child : source.children) {
        copy->children.emplace_back(clone(*child))->parent = copy;
    }
    return copy;
}

size_t clone_family(size_t size) {
    auto copy = clone(*family);
    return copy->children[0]->parent.lock() == copy ? size : 0;
}

// Records

struct Record {
    int64_t id;
    int32_t rank;
    double weight;
    bool active;
    std::string name;
    float x, y;
    std::vector<int32_t> scores;
};

std::vector<std::shared_ptr<Record>> records;

void set_up_records(size_t size) {
    for (size_t i = 0; i < size; i++) {
        auto number = static_cast<int32_t>(i);
        records.push_back(std::make_shared<Record>(
            Record{number, number % 7, y_of(i), i % 2 != 0, name_of(i), x_of(i), y_of(i), {}}));
        for (int32_t score = 0; score < RECORD_SCORES; score++) {
            records.back()->scores.push_back(score + number);
        }
    }
}

template <class... Values> void combine(size_t &seed, const Values &...values) {
    ((seed ^= std::hash<Values>()(values) + 0x9E3779B97F4A7C15 + (seed << 6) + (seed >> 2)), ...);
}

size_t hash_of(const Record &record) {
    size_t seed = 0;
    combine(seed, record.id, record.rank, record.weight, record.active, record.name, record.x,
            record.y, record.scores.size());
    for (int32_t score : record.scores) {
        combine(seed, score);
    }
    return seed;
}

size_t hash_records(size_t size) {
    size_t distinct = 0;
    size_t last = 0;
    for (size_t i = 0; i < size; i++) {
        size_t hash = hash_of(*records[i]);
        distinct += hash != last;
        last = hash;
    }
    return distinct;
}

// Fields. Each round gives every holder another node than it had.

struct Holder {
    std::shared_ptr<Node> held;
    std::weak_ptr<Node> watched;
    std::vector<std::function<void(int32_t)>> hit;
};

std::vector<std::shared_ptr<Holder>> holders;
std::vector<std::shared_ptr<Node>> nodes;
size_t turn;

void set_up_holders(size_t size) {
    for (size_t i = 0; i <= size; i++) {
        nodes.push_back(make_node<Node>(i));
    }
    for (size_t i = 0; i < size; i++) {
        holders.push_back(std::make_shared<Holder>());
    }
}

size_t set_objects(size_t size) {
    const auto *given = nodes.data() + (turn++ % 2);
    for (size_t i = 0; i < size; i++) {
        holders[i]->held = given[i];
    }
    return holders[0]->held == given[0] ? size : 0;
}

size_t set_weak_fields(size_t size) {
    const auto *given = nodes.data() + (turn++ % 2);
    for (size_t i = 0; i < size; i++) {
        holders[i]->watched = given[i];
    }
    return holders[0]->watched.lock() == given[0] ? size : 0;
}

size_t append_objects(size_t size) {
    auto parent = std::make_shared<Node>("parent", 0.0F, 0.0F);
    for (size_t i = 0; i < size; i++) {
        parent->children.push_back(nodes[i]);
    }
    observe(parent->children.data());
    return parent->children.size();
}

// A map

const int64_t *to_put, *to_get, *to_remove;

void set_up_keys(size_t size) {
    to_put = keys_of(size, 1);
    to_get = keys_of(size, 2);
    to_remove = keys_of(size, 3);
}

size_t fill_and_empty_map(size_t size) {
    boost::unordered_flat_map<int64_t, int64_t> map;
    size_t right = 0;
    for (size_t i = 0; i < size; i++) {
        map.insert_or_assign(to_put[i], -to_put[i]);
    }
    for (size_t i = 0; i < size; i++) {
        auto found = map.find(to_get[i]);
        right += found != map.end() && found->second == -to_get[i];
    }
    for (size_t i = 0; i < size; i++) {
        right += map.erase(to_remove[i]);
    }
    return right / 2;
}

// Calls

std::vector<std::shared_ptr<Solid>> solids;
std::shared_ptr<Holder> sender;
size_t heard;

void set_up_solids(size_t size) {
    for (size_t i = 0; i < size; i++) {
        solids.push_back(i % 2 ? std::shared_ptr<Solid>(std::make_shared<Rock>())
                               : std::make_shared<Wall>());
    }
}

size_t weigh_solids(size_t size) {
    size_t total = 0;
    for (size_t i = 0; i < size; i++) {
        total += static_cast<size_t>(solids[i]->weight());
    }
    return total;
}

std::vector<std::shared_ptr<Value>> values;

void set_up_values(size_t size) {
    for (size_t i = 0; i < size; i += VALUE_KINDS) {
        values.push_back(std::make_shared<Pair>());
        values.push_back(std::make_shared<Number>());
        values.push_back(std::make_shared<Symbol>());
        values.push_back(std::make_shared<Fraction>());
    }
}

size_t find_numbers(size_t size) {
    size_t found = 0;
    for (size_t i = 0; i < size; i++) {
        found += dynamic_cast<Number *>(values[i].get()) != nullptr;
    }
    return found * 2;
}

void set_up_listeners(size_t) {
    sender = std::make_shared<Holder>();
    for (size_t i = 0; i < LISTENERS; i++) {
        sender->hit.emplace_back(
            [total = &heard](int32_t damage) { *total += static_cast<size_t>(damage); });
    }
}

size_t emit_hits(size_t size) {
    heard = 0;
    for (size_t i = 0; i < size / LISTENERS; i++) {
        for (const auto &listener : sender->hit) {
            listener(1);
        }
    }
    return heard;
}

} // namespace

const Task tasks[] = {
    {"equal", set_up_twins, compare_twins},
    {"equal-parents", set_up_twin_families, compare_families},
    {"hash", set_up_records, hash_records},
    {"walk", set_up_tree, walk_tree},
    {"set", set_up_holders, set_objects},
    {"append", set_up_holders, append_objects},
    {"weak", set_up_holders, set_weak_fields},
    {"parents", set_up_family, clone_family},
    {"integers", set_up_keys, fill_and_empty_map},
    {"interface", set_up_solids, weigh_solids},
    {"downcast", set_up_values, find_numbers},
    {"emit", set_up_listeners, emit_hits},
    {},
};
