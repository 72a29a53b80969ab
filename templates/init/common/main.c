#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

/* Builds a scene, clones it and changes the clone. False if memory ran out. */
static bool run_frame(void) {
    /* What `create` and `clone` give belongs to the current pool, so no path needs a release. */
    Node *level = node_create("level");
    if (!level || !node_children_append(level, sprite_create("hero", "hero.png"))) {
        return false;
    }
    Node *copy = node_clone(level);
    if (!copy || !node_set_name(node_children_at(copy, 0), "twin")) {
        return false;
    }
    printf("The level holds %s, and its clone holds %s.\n",
           node_get_name(node_children_at(level, 0)), node_get_name(node_children_at(copy, 0)));
    return true;
}

int main(void) {
    bool succeeded = run_frame();
    ref_pool_clear(ref_pool_current()); /* the frame ends, and both scenes are destroyed */
    ref_shutdown();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
