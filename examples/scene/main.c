/* A frame loop: a ship fires rockets, which are clones of a prefab and remove themselves. */
#include "scene_tree.h"

#include <stdio.h>
#include <stdlib.h>

enum { FRAMES = 4, FRAMES_WITH_FIRE = 2 };
static const float FRAME_SECONDS = 0.5f;

/* These three give autoreleased objects, so a failure leaves nothing to clean up. */

static Node *create_sprite(const char *name, const char *file, int32_t z) {
    Node *node = as_node(sprite_create(name, image_create(file)));
    return node && node_set_z(node, z) ? node : NULL;
}

static Node *create_stage(void) {
    Node *stage = node_create("stage");
    Node *ship = create_sprite("ship", "ship.png", 2);
    if (!stage || !node_add_child(stage, ship) ||
        !node_add_child(stage, create_sprite("sky", "stars.png", 0))) {
        return NULL;
    }
    node_set_velocity(ship, (Vec2){2, 0});
    return stage;
}

static Node *create_rocket(void) {
    Node *rocket = create_sprite("rocket", "rocket.png", 1);
    Node *flame = create_sprite("flame", "flame.png", -1);
    if (!rocket || !node_add_child(rocket, flame)) {
        return NULL;
    }
    node_set_position(flame, (Vec2){0, -1});
    node_set_velocity(rocket, (Vec2){0, 10});
    sprite_set_lifetime(sprite_cast(rocket), 3 * FRAME_SECONDS);
    return rocket;
}

static void report_death(Ref *object, void *context) {
    (void)context;
    printf("  a %s is destroyed\n", node_get_name(node_cast(object)));
}

static bool fire(Node *stage, const Node *prefab) {
    Node *rocket = node_clone(prefab); /* a Sprite, with a flame of its own and the same images */
    if (!node_add_child(stage, rocket)) {
        return false;
    }
    node_set_position(rocket, node_get_position(node_find_child(stage, "ship")));
    return ref_watch(rocket, report_death, NULL);
}

static bool run_frame(int frame, Node *stage, const Node *prefab) {
    printf("frame %d\n", frame);
    if (frame <= FRAMES_WITH_FIRE && !fire(stage, prefab)) {
        return false;
    }
    if (!node_update_tree(stage, FRAME_SECONDS)) {
        return false;
    }
    node_draw_tree(stage);
    return true;
}

int main(void) {
    /* Only what must outlive a frame, and has no parent to hold it, is retained. */
    Node *stage = ref_retain(create_stage());
    Node *prefab = ref_retain(create_rocket());

    bool running = stage && prefab;
    for (int frame = 1; running && frame <= FRAMES; frame++) {
        running = run_frame(frame, stage, prefab);
        ref_pool_clear(ref_pool_current());
    }

    ref_release(prefab);
    ref_release(stage);
    ref_shutdown();
    if (!running) {
        fputs("out of memory\n", stderr);
    }
    return running ? EXIT_SUCCESS : EXIT_FAILURE;
}
