// C++ in the style of cocos2d-x: a virtual destructor, new, counts out of line, a vector for the
// pool. Its map is std::unordered_map.
#include "baseline_ref.hpp"
#include "contender.h"

#include <span>
#include <string>
#include <unordered_map>

namespace {

using baseline::AutoreleasePool;
using baseline::Ref;

class Integer : public Ref {
  public:
    explicit Integer(int64_t value) : value_(value) {}

    static Integer *create(int64_t value) {
        auto *integer = new Integer(value);
        integer->autorelease();
        return integer;
    }

    int64_t value() const {
        return value_;
    }

  private:
    int64_t value_;
};

class String : public Ref {
  public:
    explicit String(const char *text) : text_(text) {}

    static String *create(const char *text) {
        auto *string = new String(text);
        string->autorelease();
        return string;
    }

    const char *c_str() const {
        return text_.c_str();
    }

  private:
    std::string text_;
};

class Node : public Ref {
  public:
    Node(const char *name, float x, float y) : name_(name), x_(x), y_(y) {}

    Node(const Node &source) : Ref(), name_(source.name_), x_(source.x_), y_(source.y_) {
        children_.reserve(source.children_.size());
        for (const Node *child : source.children_) {
            children_.push_back(child->clone());
        }
    }

    ~Node() override {
        for (Node *child : children_) {
            child->release();
        }
    }

    // The caller owns the copy, which spares each node a trip through the pool.
    virtual Node *clone() const {
        return new Node(*this);
    }

    void adopt(Node *child) {
        children_.push_back(child);
    }
    Node *child(size_t index) const {
        return children_[index];
    }
    NodeView view() const {
        return {name_.c_str(), x_, y_, children_.size()};
    }

  private:
    std::string name_;
    float x_, y_;
    std::vector<Node *> children_;
};

uint64_t integer_frame(size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += static_cast<uint64_t>(Integer::create(static_cast<int64_t>(i))->value());
    }
    AutoreleasePool::current().clear();
    return sum;
}

uint64_t string_frame(size_t count, const char *text, size_t probe) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += static_cast<uint8_t>(String::create(text)->c_str()[probe]);
    }
    AutoreleasePool::current().clear();
    return sum;
}

std::span<Integer *> integers_in(void *slots, size_t count) {
    return {static_cast<Integer **>(slots), count};
}

void create_held(void *slots, size_t count) {
    int64_t value = 0;
    for (Integer *&integer : integers_in(slots, count)) {
        integer = new Integer(value++);
    }
}

void release_held(void *slots, size_t count) {
    for (Integer *integer : integers_in(slots, count)) {
        integer->release();
    }
}

void retain_release_held(void *slots, size_t count) {
    for (Integer *integer : integers_in(slots, count)) {
        integer->retain();
    }
    observe(slots);
    release_held(slots, count);
}

uint64_t sum_held(void *slots, size_t count) {
    uint64_t sum = 0;
    for (const Integer *integer : integers_in(slots, count)) {
        sum += static_cast<uint64_t>(integer->value());
    }
    return sum;
}

Node *node_of(void *handle) {
    return static_cast<Node *>(handle);
}

void *create_node(const char *name, float x, float y) {
    return new Node(name, x, y);
}

void adopt_node(void *parent, void *child) {
    node_of(parent)->adopt(node_of(child));
}

void *clone_node(void *node) {
    return node_of(node)->clone();
}

void release_node(void *node) {
    node_of(node)->release();
}

NodeView view_node(void *node) {
    return node_of(node)->view();
}

void *child_of(void *node, size_t index) {
    return node_of(node)->child(index);
}

uint64_t run_map(const MapScript *script) {
    std::unordered_map<std::string, int64_t> map;
    uint64_t sum = 0;
    for (size_t i = 0; i < script->count; i++) {
        map.insert_or_assign(script->puts[i].text, static_cast<int64_t>(i));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += static_cast<uint64_t>(map.at(script->gets[i].text));
    }
    for (size_t i = 0; i < script->count; i++) {
        sum += map.erase(script->removes[i].text);
    }
    return sum;
}

} // namespace

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .held = {create_held, retain_release_held, sum_held, release_held},
    .node = {create_node, adopt_node, clone_node, release_node, view_node, child_of},
    .map = run_map,
};
