/* Saves a flat variant of a GeoJSON file: its positions and bounding boxes lose their heights. */
#include "geojson.h"
#include "ref_json.h"

#include <stdlib.h>

static void flatten_position(GeoPosition *position, void *context) {
    (void)context;
    while (geo_position_count(position) > 2) {
        geo_position_remove_at(position, geo_position_count(position) - 1);
    }
}

static void flatten_box(GeoObject *object, void *context) {
    (void)context;
    if (geo_object_bbox_count(object) == 6) {
        geo_object_bbox_remove_at(object, 5);
        geo_object_bbox_remove_at(object, 2);
    }
}

/* What is read from JSON is a tree, so these two walks reach each object once. */

static void flatten(Ref *object, void *context) {
    static const GeojsonVisitor visitor = {
        .visit_position = flatten_position,
        .visit_object = flatten_box,
    };
    geojson_accept(object, &visitor, context);
    ref_each_child(object, flatten, context);
}

static void count_heights(Ref *object, void *count) {
    GeoPosition *position = geo_position_cast(object);
    *(size_t *)count += position && geo_position_count(position) > 2;
    ref_each_child(object, count_heights, count);
}

static int fail(const char *path, const char *message) {
    fprintf(stderr, "%s: %s\n", path, message);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        return fail("usage", "geojson INPUT OUTPUT");
    }
    REF_POOL_SCOPE("main");
    RefJsonError error;
    Ref *original = ref_json_read_file(geo_object_class(), argv[1], 0, &error);
    if (!original) {
        return fail(argv[1], error.message);
    }
    Ref *variant = ref_clone(original);
    if (!variant) {
        return fail(argv[1], "out of memory");
    }
    flatten(variant, NULL);
    if (!ref_json_write_file(variant, argv[2], 0, &error)) {
        return fail(argv[2], error.message);
    }
    size_t before = 0;
    size_t after = 0;
    count_heights(original, &before);
    count_heights(variant, &after);
    printf("heights: %zu in the original, %zu saved\n", before, after);
    return EXIT_SUCCESS;
}
