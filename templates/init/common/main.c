#include "scene.h"

/* Builds a scene, clones it and changes the clone. Returns false if memory ran out. */
static bool run_frame(void) {
    /* What `create` and `clone` return belongs to the current pool, so no path needs a release. */
    Node *level = node_create("level");
    if (!level || !node_children_append(level, sprite_create("hero", image_create("hero.png")))) {
        return false;
    }
    Node *copy = node_clone(level);
    if (!copy || !node_set_name(copy, "copy")) {
        return false;
    }
    REF_EACH(child, node_children, copy) {
        printf("The %s holds its own %s.\n", node_get_name(node_get_parent(child)),
               node_get_name(child));
    }
    return true;
}

int main(void) {
    bool succeeded = run_frame();
    ref_shutdown(); /* it clears the pool, so both scenes are destroyed */
    return succeeded ? 0 : 1;
}
