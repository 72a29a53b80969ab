/* The floor: a bump allocator. It cannot free one object, so it is not a peer. A frame or a clone
 * is freed all at once, by moving the top of the arena back to where it began. */
#include "contender.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CHILDREN = 4, ARENA_SIZE = 1 << 30 };

typedef struct Node {
    struct Node **children;
    size_t child_count;
    float x, y;
    char name[];
} Node;

/* Only the pages that are used become resident. */
static alignas(void *) char arena[ARENA_SIZE];
static size_t used;
static void *latest_clone;

static void *bump(size_t size) {
    void *block = arena + used;
    used += (size + alignof(void *) - 1) / alignof(void *) * alignof(void *);
    if (used > ARENA_SIZE) {
        abort();
    }
    return block;
}

static void free_from(const void *block) {
    observe(block);
    used = (size_t)((const char *)block - arena);
}

static uint64_t integer_frame(size_t count) {
    const void *start = arena + used;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t *integer = bump(sizeof *integer);
        *integer = (int64_t)i;
        sum += (uint64_t)*integer;
    }
    free_from(start);
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    const void *start = arena + used;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(text) + 1;
        const char *string = memcpy(bump(size), text, size);
        sum += (uint8_t)string[probe];
    }
    free_from(start);
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    size_t name_size = strlen(name) + 1;
    Node *node = bump(sizeof *node + name_size);
    *node = (Node){.x = x, .y = y};
    memcpy(node->name, name, name_size);
    return node;
}

static void adopt_node(void *parent, void *child) {
    Node *node = parent;
    if (!node->children) {
        node->children = bump(MOST_CHILDREN * sizeof(Node *));
    }
    node->children[node->child_count++] = child;
}

static Node *copy_node(const Node *source) {
    Node *copy = create_node(source->name, source->x, source->y);
    copy->children = bump(source->child_count * sizeof(Node *));
    copy->child_count = source->child_count;
    for (size_t i = 0; i < source->child_count; i++) {
        copy->children[i] = copy_node(source->children[i]);
    }
    return copy;
}

static void *clone_node(void *node) {
    latest_clone = copy_node(node);
    return latest_clone;
}

static void free_node(void *node) {
    if (node == latest_clone) {
        free_from(node);
    }
}

static NodeView view_node(void *handle) {
    const Node *node = handle;
    return (NodeView){node->name, node->x, node->y, node->child_count};
}

static void *child_of(void *node, size_t index) {
    return ((Node *)node)->children[index];
}

const Contender contender = {
    .frame = {integer_frame, string_frame},
    .node = {create_node, adopt_node, clone_node, free_node, view_node, child_of},
};
