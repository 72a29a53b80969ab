/* Saves a variant of a Tiled file, with image layers hidden and animations at half speed. */
#include "ref_json.h"
#include "tiled.h"

#include <stdlib.h>

static void hide(TiledImageLayer *layer, void *context) {
    (void)context;
    tiled_layer_set_visible(layer, false);
}

static void slow_down(TiledTile *tile, void *context) {
    (void)context;
    for (size_t i = 0; i < tiled_tile_animation_count(tile); i++) {
        TiledFrame frame = tiled_tile_animation_at(tile, i);
        frame.duration = frame.duration <= INT32_MAX / 2 ? frame.duration * 2 : INT32_MAX;
        tiled_tile_animation_set(tile, i, frame);
    }
}

/* What is read from JSON is a tree, so this reaches each object once. */
static void change(Ref *object, void *context) {
    static const TiledVisitor visitor = {.visit_image_layer = hide, .visit_tile = slow_down};
    tiled_accept(object, &visitor, context);
    ref_each_child(object, change, context);
}

static int fail(const char *path, const char *message) {
    fprintf(stderr, "%s: %s\n", path, message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return fail("usage", "tiled INPUT OUTPUT");
    }
    REF_POOL_SCOPE("main");
    RefJsonError error;
    Ref *original = ref_json_read_file(tiled_file_class(), argv[1], 0, &error);
    if (!original) {
        return fail(argv[1], error.message);
    }
    Ref *variant = ref_clone(original);
    if (!variant) {
        return fail(argv[1], "out of memory");
    }
    change(variant, NULL);
    if (!ref_json_write_file(variant, argv[2], REF_JSON_PRETTY, &error)) {
        return fail(argv[2], error.message);
    }
    printf("saved a %s that %s the original\n", ref_class_name(ref_class_of(variant)),
           ref_equal(variant, original) ? "equals" : "differs from");
    return EXIT_SUCCESS;
}
