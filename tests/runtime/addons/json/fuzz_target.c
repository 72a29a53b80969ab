/* For libFuzzer. The first byte picks a class, the second the flags, and the rest is JSON. */
#include "round_trip.h"

#include "geojson.h"
#include "gltf.h"
#include "kinds.h"
#include "tiled.h"

#include <jansson.h>

/* fuzz.py finds the classes' numbers in this list. */
static const RefClass *(*const classes[])(void) = {
    tiled_map_class,
    tiled_tileset_file_class,
    tiled_template_class,
    gltf_document_class,
    geo_object_class,
    settings_class,
    keys_class,
    shape_class,
    node_class,
    kennel_class,
    one_box_class,
    one_mode_class,
    blob_class,
    floats_class,
    doubles_class,
    u64_class,
    i8_class,
    triple_class,
    grid_class,
    nest_class,
    onion_class,
    strings_class,
    vecs_class,
    holes_class,
    words_class,
    blends_class,
    bag_class,
    names_class,
    by_id_class,
    by_big_class,
    by_blend_class,
    by_mode_class,
};

/* However the text was cut into pieces, it means what Jansson makes of it as a whole. */
static void compare_with_jansson(const char *text, size_t size, const RefString *written,
                                 const RefJsonError *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *whole =
        memchr(text, 0, size) ? NULL : json_loadb(text + mark, size - mark, flags, NULL);
    if (written) {
        json_t *ours = json_loads(ref_string_get_value(written), flags, NULL);
        require(json_equal(whole, ours), "Jansson reads the same value", error);
        json_decref(ours);
    } else {
        require(!whole || strstr(error->message, "nesting over"), "Jansson refuses it too", error);
    }
    json_decref(whole);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 2) {
        return 0;
    }
    REF_POOL_SCOPE("input");
    const char *text = (const char *)data + 2;
    unsigned flags = data[1];
    RefJsonError error;
    const RefClass *cls = classes[data[0] % (sizeof classes / sizeof *classes)]();
    Ref *typed = ref_json_read(cls, text, size - 2, flags, &error);
    check_round_trip(cls, typed, flags, &error);

    Ref *untyped = ref_json_read(NULL, text, size - 2, flags, &error);
    require(untyped || !typed, "whatever has a class is JSON", &error);
    compare_with_jansson(text, size - 2, check_round_trip(NULL, untyped, flags, &error), &error);
    return 0;
}
