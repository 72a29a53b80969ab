/* Runs one task, with the arguments and the figures of harness/main.c. */
#include "tasks.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *name_of(size_t number) {
    static char name[32];
    snprintf(name, sizeof name, "node-%zu", number);
    return name;
}

float x_of(size_t number) {
    return (float)(number % 1000);
}

float y_of(size_t number) {
    return (float)(number % 777) / 2;
}

const int64_t *keys_of(size_t count, uint64_t seed) {
    int64_t *keys = allocate(count, sizeof *keys);
    size_t *order = shuffled_indices(count, seed);
    for (size_t i = 0; i < count; i++) {
        uint32_t key = (uint32_t)order[i] * 2654435761U; /* an odd factor keeps them distinct */
        keys[i] = key;
    }
    free(order);
    return keys;
}

typedef struct {
    const Task *task;
    size_t size;
} Run;

static void checked_round(void *state) {
    const Run *run = state;
    check(run->task->round(run->size) == run->size, "all came out right");
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s TASK SIZE ROUNDS\n", argv[0]);
        return EXIT_USAGE;
    }
    Request request = {strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10)};
    Run run = {tasks, request.size};
    while (run.task->name && strcmp(run.task->name, argv[1]) != 0) {
        run.task++;
    }
    require_operation(run.task->name != NULL);
    run.task->set_up(run.size);
    checked_round(&run);
    measure(request, checked_round, &run);
}
