/* Plain malloc and free: one owner for each block, and no counts. An array remembers a frame's
 * blocks. A string is one block, and a node is one block with its name, plus one for children. */
#include "contender.h"

#include <stdlib.h>
#include <string.h>

typedef struct Node {
    struct Node **children;
    size_t child_count;
    float x, y;
    char name[];
} Node;

static void *checked(void *block) {
    if (!block) {
        abort();
    }
    return block;
}

static void **frame_pool(size_t count) {
    static void **blocks;
    static size_t capacity;
    if (capacity < count) {
        blocks = checked(realloc(blocks, count * sizeof *blocks));
        capacity = count;
    }
    return blocks;
}

static void free_blocks(void *slots, size_t count) {
    void **blocks = slots;
    for (size_t i = 0; i < count; i++) {
        free(blocks[i]);
    }
}

static int64_t *integer_new(int64_t value) {
    int64_t *integer = checked(malloc(sizeof *integer));
    *integer = value;
    return integer;
}

static uint64_t integer_frame(size_t count) {
    void **pool = frame_pool(count);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t *integer = integer_new((int64_t)i);
        pool[i] = integer;
        sum += (uint64_t)*integer;
    }
    observe(pool);
    free_blocks(pool, count);
    return sum;
}

static uint64_t string_frame(size_t count, const char *text, size_t probe) {
    void **pool = frame_pool(count);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        char *string = checked(strdup(text));
        pool[i] = string;
        sum += (uint8_t)string[probe];
    }
    observe(pool);
    free_blocks(pool, count);
    return sum;
}

static void create_held(void *slots, size_t count) {
    void **integers = slots;
    for (size_t i = 0; i < count; i++) {
        integers[i] = integer_new((int64_t)i);
    }
}

static uint64_t sum_held(void *slots, size_t count) {
    void **integers = slots;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (uint64_t)(*(int64_t *)integers[i]);
    }
    return sum;
}

static void *create_node(const char *name, float x, float y) {
    size_t name_size = strlen(name) + 1;
    Node *node = checked(malloc(sizeof *node + name_size));
    *node = (Node){.x = x, .y = y};
    memcpy(node->name, name, name_size);
    return node;
}

static void adopt_node(void *parent, void *child) {
    Node *node = parent;
    node->children = checked(realloc(node->children, (node->child_count + 1) * sizeof(Node *)));
    node->children[node->child_count++] = child;
}

static void *clone_node(void *node) {
    const Node *source = node;
    Node *copy = create_node(source->name, source->x, source->y);
    if (source->child_count > 0) {
        copy->children = checked(malloc(source->child_count * sizeof(Node *)));
        copy->child_count = source->child_count;
        for (size_t i = 0; i < source->child_count; i++) {
            copy->children[i] = clone_node(source->children[i]);
        }
    }
    return copy;
}

static void free_node(void *handle) {
    Node *node = handle;
    for (size_t i = 0; i < node->child_count; i++) {
        free_node(node->children[i]);
    }
    free(node->children);
    free(node);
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
    .held = {.create = create_held, .sum = sum_held, .destroy = free_blocks},
    .node = {create_node, adopt_node, clone_node, free_node, view_node, child_of},
};
