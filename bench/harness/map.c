/* The map workload. Gets and removes come in random orders: in the order of the puts, they would
 * walk straight through the memory of some maps and not of others. */
#include "harness.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static Key *shuffled_keys(size_t count, uint64_t seed) {
    Key *keys = allocate(count, sizeof *keys);
    size_t *order = shuffled_indices(count, seed);
    for (size_t i = 0; i < count; i++) {
        uint32_t id = (uint32_t)order[i] * 2654435761U; /* an odd factor keeps them distinct */
        snprintf(keys[i].text, sizeof keys[i].text, "item-%08" PRIx32, id);
    }
    free(order);
    return keys;
}

static void map_round(void *state) {
    const MapScript *script = state;
    check(contender.map(script) == sum_below(script->count) + script->count,
          "the map gives back and removes all that was put");
}

void fill_and_empty_map(Request request) {
    require_operation(contender.map != NULL);
    Key *to_put = shuffled_keys(request.size, 1);
    Key *to_get = shuffled_keys(request.size, 2);
    Key *to_remove = shuffled_keys(request.size, 3);
    MapScript script = {to_put, to_get, to_remove, request.size};
    map_round(&script);
    measure(request, map_round, &script);
    free(to_put);
    free(to_get);
    free(to_remove);
}
