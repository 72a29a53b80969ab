/* Workloads that clone and destroy nodes. Nodes are numbered level by level, so the parent of node
 * i is (i - 1) / width, and a chain is a tree of width 1. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TREE_WIDTH = 4, CHAIN_WIDTH = 1, LITTER_PER_NODE = 4, LITTER_KEPT_PERCENT = 10 };

typedef struct {
    void *root;
    size_t count;
    size_t width;
} Tree;

typedef struct {
    char name[32];
    float x, y;
} NodeValues;

static NodeValues values_of(size_t number) {
    NodeValues values = {.x = (float)(number % 1000), .y = (float)(number % 777) / 2};
    snprintf(values.name, sizeof values.name, "node-%zu", number);
    return values;
}

static void *create_node(size_t number) {
    NodeValues values = values_of(number);
    return contender.node.create(values.name, values.x, values.y);
}

/* Depth first, as a parser or a loader would make it. */
static void *create_subtree(size_t number, size_t count) {
    void *node = create_node(number);
    size_t first = number * TREE_WIDTH + 1;
    for (size_t child = first; child < first + TREE_WIDTH && child < count; child++) {
        contender.node.adopt(node, create_subtree(child, count));
    }
    return node;
}

static Tree create_tree(size_t count) {
    return (Tree){create_subtree(0, count), count, TREE_WIDTH};
}

static Tree create_chain(size_t count) {
    void *head = create_node(count - 1);
    for (size_t number = count - 1; number > 0; number--) {
        void *parent = create_node(number - 1);
        contender.node.adopt(parent, head);
        head = parent;
    }
    return (Tree){head, count, CHAIN_WIDTH};
}

typedef struct {
    void *source, *copy;
} Pair;

static void check_copy(Tree tree, void *copy) {
    Pair *pairs = allocate(tree.count, sizeof *pairs);
    pairs[0] = (Pair){tree.root, copy};
    size_t found = 1;
    for (size_t number = 0; number < found; number++) {
        Pair pair = pairs[number];
        NodeView view = contender.node.view(pair.copy);
        NodeValues values = values_of(number);
        check(strcmp(view.name, values.name) == 0 && view.x == values.x && view.y == values.y,
              "a copy has its source's values");
        check(view.name != contender.node.view(pair.source).name, "a copy has a name of its own");
        size_t left = tree.count - found;
        check(view.child_count == (left < tree.width ? left : tree.width),
              "a copy has all its children");
        for (size_t i = 0; i < view.child_count; i++) {
            pairs[found++] =
                (Pair){contender.node.child(pair.source, i), contender.node.child(pair.copy, i)};
        }
    }
    free(pairs);
}

static void checked_round(Tree tree) {
    void *copy = contender.node.clone(tree.root);
    check(copy != NULL, "the clone succeeds");
    check_copy(tree, copy);
    contender.node.destroy(copy);
}

static void clone_round(void *root) {
    void *copy = contender.node.clone(root);
    check(copy != NULL, "the clone succeeds");
    contender.node.destroy(copy);
}

/* The source is left to the end of the process: destroying it would only lengthen the run. */
static void measure_clones(Request request, Tree tree) {
    checked_round(tree);
    measure(request, clone_round, tree.root);
}

/* The survivors stay to the end of the process, and keep the holes from merging. */
static void fragment_heap(size_t count) {
    void **nodes = allocate(count, sizeof *nodes);
    size_t *order = shuffled_indices(count, 1);
    for (size_t i = 0; i < count; i++) {
        nodes[i] = create_node(i);
    }
    for (size_t i = count * LITTER_KEPT_PERCENT / 100; i < count; i++) {
        contender.node.destroy(nodes[order[i]]);
    }
    free(order);
    free(nodes);
}

void clone_tree(Request request) {
    require_operation(contender.node.clone != NULL);
    measure_clones(request, create_tree(request.size));
}

void clone_tree_on_fragmented_heap(Request request) {
    require_operation(contender.node.clone != NULL);
    Tree tree = create_tree(request.size);
    fragment_heap(request.size * LITTER_PER_NODE);
    measure_clones(request, tree);
}

void clone_chain(Request request) {
    require_operation(contender.node.clone != NULL);
    measure_clones(request, create_chain(request.size));
}
