// Modern C++: std::make_shared, with a vector that keeps a frame's objects alive.
#include "contender.h"

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace {

using IntegerPtr = std::shared_ptr<int64_t>;
static_assert(sizeof(IntegerPtr) <= SLOT_SIZE);

struct Node;
using NodePtr = std::shared_ptr<Node>;

struct Node {
    std::string name;
    float x, y;
    std::vector<NodePtr> children;

    Node(std::string text, float left, float top) : name(std::move(text)), x(left), y(top) {}

    NodePtr clone() const {
        auto copy = std::make_shared<Node>(name, x, y);
        copy->children.reserve(children.size());
        for (const NodePtr &child : children) {
            copy->children.push_back(child->clone());
        }
        return copy;
    }
};

std::vector<IntegerPtr> integer_pool;
std::vector<std::shared_ptr<std::string>> string_pool;

uint64_t integer_frame(size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += static_cast<uint64_t>(*integer_pool.emplace_back(std::make_shared<int64_t>(i)));
    }
    observe(integer_pool.data());
    integer_pool.clear();
    return sum;
}

uint64_t string_frame(size_t count, const char *text, size_t probe) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const auto &string = string_pool.emplace_back(std::make_shared<std::string>(text));
        sum += static_cast<uint8_t>((*string)[probe]);
    }
    observe(string_pool.data());
    string_pool.clear();
    return sum;
}

std::span<IntegerPtr> integers_in(void *slots, size_t count) {
    return {static_cast<IntegerPtr *>(slots), count};
}

void create_held(void *slots, size_t count) {
    int64_t value = 0;
    for (IntegerPtr &slot : integers_in(slots, count)) {
        std::construct_at(&slot, std::make_shared<int64_t>(value++));
    }
}

// To retain a shared_ptr is to copy it, and to release it is to destroy the copy.
void retain_release_held(void *slots, size_t count) {
    auto integers = integers_in(slots, count);
    integer_pool.assign(integers.begin(), integers.end());
    observe(integer_pool.data());
    integer_pool.clear();
}

uint64_t sum_held(void *slots, size_t count) {
    uint64_t sum = 0;
    for (const IntegerPtr &integer : integers_in(slots, count)) {
        sum += static_cast<uint64_t>(*integer);
    }
    return sum;
}

void release_held(void *slots, size_t count) {
    std::ranges::destroy(integers_in(slots, count));
}

// The harness holds a node through a pointer to a NodePtr.
NodePtr &node_of(void *handle) {
    return *static_cast<NodePtr *>(handle);
}

void *create_node(const char *name, float x, float y) {
    return new NodePtr(std::make_shared<Node>(name, x, y));
}

void release_node(void *node) {
    delete &node_of(node);
}

void adopt_node(void *parent, void *child) {
    node_of(parent)->children.push_back(std::move(node_of(child)));
    release_node(child);
}

void *clone_node(void *node) {
    return new NodePtr(node_of(node)->clone());
}

NodeView view_node(void *handle) {
    const Node &node = *node_of(handle);
    return {node.name.c_str(), node.x, node.y, node.children.size()};
}

void *child_of(void *node, size_t index) {
    return &node_of(node)->children[index];
}

} // namespace

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, release_node, view_node, child_of},
    .map = nullptr,
};
