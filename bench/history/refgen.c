/* A history of one tree. It has the arguments and the figures of harness/main.c. */
#include "document.h"
#include "harness.h"
#include "ref_history.h"

#include <stdlib.h>
#include <string.h>

enum { TREE_WIDTH = 4 };

static Node **nodes; /* the root first */
static size_t node_count;
static RefHistory *history;
static Node *copy;
static size_t heard;

static void make_tree(size_t size) {
    nodes = (Node **)allocate(node_count = size, sizeof(Node *));
    for (size_t i = 0; i < size; i++) {
        char name[32];
        snprintf(name, sizeof name, "node-%zu", i);
        nodes[i] = node_new(name);
        if (i) {
            check(node_children_append(nodes[(i - 1) / TREE_WIDTH], nodes[i]), "a node is added");
            ref_release(nodes[i]);
        }
    }
}

static void hear(RefChange change, Ref *object, const RefField *field, void *total) {
    (void)object;
    (void)field;
    *(size_t *)total += change == REF_CHANGE_FIELD;
}

/* Rounds, and what tidies up after each */

static void start(void *state) {
    (void)state;
    history = ref_history_new(nodes[0]);
    check(history && ref_history_observe(history, hear, &heard), "a history starts");
}

static void stop(void *state) {
    (void)state;
    ref_clear(&history);
}

static void clone_tree_once(void *state) {
    (void)state;
    copy = node_new_clone(nodes[0]);
    check(copy, "the tree is cloned");
}

static void drop_clone(void *state) {
    (void)state;
    ref_clear(&copy);
}

static void set_each(void *state) {
    (void)state;
    for (size_t i = 0; i < node_count; i++) {
        node_set_x(nodes[i], node_get_x(nodes[i]) + 1);
    }
}

static void revert(void *state) {
    (void)state;
    check(ref_history_revert(history) && node_get_x(nodes[node_count - 1]) == 0,
          "all are reverted");
}

static void set_and_commit_each(void *state) {
    (void)state;
    heard = 0;
    for (size_t i = 0; i < node_count; i++) {
        node_set_x(nodes[i], node_get_x(nodes[i]) + 1);
        ref_history_commit(history, "Move");
    }
    check(heard == node_count, "each commit is heard");
}

static void forget_steps(void *state) {
    (void)state;
    ref_history_set_limit(history, 0);
    ref_history_set_limit(history, SIZE_MAX);
}

static void undo_each(void *state) {
    (void)state;
    heard = 0;
    while (ref_history_undo(history)) {
    }
    check(heard == node_count, "each undo is heard");
}

/* Sizes */

static void *count_bytes(void *total, void *block, size_t old_size, size_t new_size) {
    *(size_t *)total += new_size - (block ? old_size : 0);
    if (!new_size) {
        free(block);
        return NULL;
    }
    return realloc(block, new_size);
}

static void measure_line(const char *line, size_t size, void *last) {
    (void)line;
    *(size_t *)last = size;
}

static void report_sizes(size_t size) {
    static size_t bytes;
    check(ref_use_allocator(count_bytes, &bytes), "allocations are counted");
    make_tree(size);
    size_t before = bytes;
    start(NULL);
    printf("member %.1f\n", (double)(bytes - before) / (double)size);
    before = bytes;
    set_each(NULL);
    printf("set %.1f\n", (double)(bytes - before) / (double)size);
    revert(NULL);

    size_t line;
    Node *moved = nodes[size - 1];
    check(ref_history_stream(history, measure_line, &line), "a stream starts");
    node_set_x(moved, 123.25F);
    node_set_y(moved, -45.5F);
    check(ref_history_commit(history, "Move"), "a move is committed");
    printf("dragged %zu\n", line);
    check(node_children_append(nodes[size / 2], moved) && ref_history_commit(history, "Group"),
          "a node gets another parent");
    printf("reparented %zu\n", line);
}

typedef struct {
    const char *name;
    bool needs_history;
    Round *round;
    Round *tidy;
} HistoryTask;

static const HistoryTask history_tasks[] = {
    {"history-set", true, set_each, revert},
    {"history-commit", true, set_and_commit_each, forget_steps},
    {"history-undo", true, undo_each, set_and_commit_each},
    {"history-start", false, start, stop},
    {"history-clone", false, clone_tree_once, drop_clone},
    {0},
};

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s TASK SIZE ROUNDS\n", argv[0]);
        return EXIT_USAGE;
    }
    Request request = {strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10)};
    if (strcmp(argv[1], "history-sizes") == 0) {
        report_sizes(request.size);
        return 0;
    }
    const HistoryTask *task = history_tasks;
    while (task->name && strcmp(task->name, argv[1]) != 0) {
        task++;
    }
    require_operation(task->name != NULL);
    make_tree(request.size);
    if (task->needs_history) {
        start(NULL);
    }
    task->tidy(NULL);
    measure_without_tidying(request, task->round, task->tidy, NULL);
}
