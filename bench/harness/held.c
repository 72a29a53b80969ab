/* Workloads on Integers that stay alive: their counts, and their memory. */
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *slots;
    size_t count;
} Held;

static void check_values(Held held) {
    check(contender.held.sum(held.slots, held.count) == sum_below(held.count),
          "held Integers keep their values");
}

static void retain_release_round(void *state) {
    const Held *held = state;
    contender.held.retain_release(held->slots, held->count);
}

void retain_and_release(Request request) {
    require_operation(contender.held.retain_release != NULL);
    Held held = {allocate(request.size, SLOT_SIZE), request.size};
    contender.held.create(held.slots, held.count);
    retain_release_round(&held);
    measure(request, retain_release_round, &held);
    check_values(held);
    contender.held.destroy(held.slots, held.count);
    free(held.slots);
}

/* Anonymous memory only, so that code paged in along the way does not count. */
static double resident_bytes(void) {
    static const char label[] = "Anonymous:";
    FILE *file = fopen("/proc/self/smaps_rollup", "r");
    check(file != NULL, "/proc/self/smaps_rollup opens");
    double kibibytes = 0;
    char line[256];
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, label, strlen(label)) == 0) {
            kibibytes = strtod(line + strlen(label), NULL);
        }
    }
    fclose(file);
    check(kibibytes > 0, "the kernel reports resident memory");
    return kibibytes * 1024;
}

void resident_memory(Request request) {
    require_operation(contender.held.create != NULL);
    Held held = {allocate(request.size, SLOT_SIZE), request.size};
    /* The handles are the harness's memory: make them resident before the first reading. */
    memset(held.slots, 1, held.count * SLOT_SIZE);
    double before = resident_bytes();
    contender.held.create(held.slots, held.count);
    double alive = resident_bytes();
    check_values(held);
    contender.held.destroy(held.slots, held.count);
    trim_allocator();
    double after = resident_bytes();
    printf("bytes %.3f\n", (alive - before) / (double)held.count);
    printf("returned %.4f\n", (alive - after) / (alive - before));
    free(held.slots);
}
