/* Times loading a saved scene, with the arguments and the figures of harness/main.c. */
#include "harness.h"
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { CHILDREN = 8 };

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s read-scene NODES ROUNDS\n", argv[0]);
        return EXIT_USAGE;
    }
    Request request = {strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10)};
    NodePlan *plans = allocate(request.size, sizeof *plans);
    size_t *random = shuffled_indices(request.size, 1);
    for (size_t i = 0; i < request.size; i++) {
        NodePlan *plan = &plans[i];
        snprintf(plan->name, sizeof plan->name, "node-%u", (unsigned)random[i]);
        plan->x = (float)(random[i] % 4096) / 4;
        plan->y = (float)(random[request.size - 1 - i] % 4096) / 4;
        plan->parent = i ? (i - 1) / CHILDREN : 0;
        size_t sibling = (plan->parent * CHILDREN) + 1 + (random[i] / 4 % CHILDREN);
        plan->target = random[i] % 4 == 0 && sibling < request.size ? sibling : 0;
    }
    double sum = 0;
    for (size_t i = 0; i < request.size; i++) {
        sum += plans[i].x;
        sum += i ? plans[plans[i].parent].y : 0;
        sum += plans[i].target ? plans[plans[i].target].y : 0;
    }
    save_scene(plans, request.size);
    check(sum_of_loaded_scene() == sum, "the scene comes back with its links");
    measure(request, load_and_free_scene, NULL);
    free(random);
    free(plans);
    return 0;
}
