/* Runs one workload on the contender that this program is linked with. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    Workload *run;
} workloads[] = {
    {"frame", integer_frames},
    {"threads", integer_frames_on_two_threads},
    {"string-12", short_string_frames},
    {"string-100", long_string_frames},
    {"retain", retain_and_release},
    {"memory", resident_memory},
    {"tree", clone_tree},
    {"fragmented", clone_tree_on_fragmented_heap},
    {"chain", clone_chain},
    {"map", fill_and_empty_map},
};

static Workload *find_workload(const char *name) {
    for (size_t i = 0; i < sizeof workloads / sizeof workloads[0]; i++) {
        if (strcmp(workloads[i].name, name) == 0) {
            return workloads[i].run;
        }
    }
    return NULL;
}

int main(int argc, char **argv) {
    Workload *run = argc > 1 ? find_workload(argv[1]) : NULL;
    Request request = {
        .size = argc > 2 ? strtoul(argv[2], NULL, 10) : 0,
        .rounds = argc > 3 ? strtoul(argv[3], NULL, 10) : 0,
    };
    if (!run || request.size == 0) {
        fprintf(stderr, "usage: %s WORKLOAD SIZE [ROUNDS]\n", argv[0]);
        return EXIT_USAGE;
    }
    run(request);
    return EXIT_SUCCESS;
}
