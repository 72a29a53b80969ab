/* For libFuzzer. The first byte picks a class, the second the flags, and the rest is JSON. */
#include "round_trip.h"

#include "forms.h"
#include "geojson.h"
#include "gltf.h"
#include "kinds.h"
#include "tiled.h"

#include <jansson.h>

/* fuzz.py finds the classes' numbers in this list. */
static const RefClass *(*const classes[])(void) = {
    tiled_file_class, gltf_document_class, geo_object_class, settings_class, keys_class,
    shape_class,      node_class,          kennel_class,     one_box_class,  one_mode_class,
    blob_class,       floats_class,        doubles_class,    u64_class,      i8_class,
    triple_class,     grid_class,          nest_class,       onion_class,    strings_class,
    vecs_class,       holes_class,         words_class,      blends_class,   bag_class,
    names_class,      by_id_class,         by_big_class,     by_blend_class, by_mode_class,
    sides_class,      masks_class,         signs_class,      codes_class,    spots_class,
    item_class,       answer_class,        answers_class,    twin_class,     fork_class,
    pick_class,       layers_class,        message_class,    dollar_class,   part_class,
    ship_class,       till_class,          prices_class,     branch_class,   loose_class,
    mail_class,       any_class,
};

/* `untyped` is what a read with no class and no flags gave. */
static void compare_with_jansson(const char *text, size_t size, const Ref *untyped,
                                 const RefJsonError *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL;
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t why = {0};
    json_t *theirs =
        memchr(text, 0, size) ? NULL : json_loadb(text + mark, size - mark, flags, &why);
    if (!untyped) {
        require(!theirs, "Jansson refuses it too", error);
    } else if (json_error_code(&why) != json_error_stack_overflow) {
        json_t *ours =
            json_loads(ref_string_get_value(ref_json_write(untyped, 0, NULL)), flags, NULL);
        require(json_equal(theirs, ours), "Jansson reads the same value", error);
        json_decref(ours);
    }
    json_decref(theirs);
}

/* The text that its object is written as, or NULL if it is refused. */
static RefString *rewritten(const RefClass *cls, const char *text, size_t size, unsigned flags,
                            RefJsonError *error) {
    RefPool pool = ref_pool_push("read");
    Ref *object = ref_json_read(cls, text, size, flags, error);
    RefString *written = ref_retain(check_round_trip(cls, object, flags, error));
    pop_with_cycles(pool, object);
    return ref_autorelease(written);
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
    size -= 2;
    RefString *typed = rewritten(cls, text, size, flags, &error);
    if (typed && !(flags & REF_JSON_COMMENTS)) {
        require(ref_equal(typed, rewritten(cls, text, size, flags | REF_JSON_COMMENTS, &error)),
                "allowing comments changes nothing", &error);
    }
    rewritten(NULL, text, size, flags, &error);

    Ref *untyped = ref_json_read(NULL, text, size, 0, &error);
    compare_with_jansson(text, size, untyped, &error);
    /* The typed read may take numbers that no standard value holds, or ignore them. */
    require(untyped || !typed || flags & REF_JSON_COMMENTS || strstr(error.message, "does not fit"),
            "whatever has a class is JSON", &error);
    return 0;
}
