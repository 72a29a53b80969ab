/* Jansson, which reads into a tree of its own and writes that. */
#include "library.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void *read_tree(Text text) {
    return json_loadb(text.data, text.size, 0, NULL);
}

static void digest_tree(void *tree, Digest *digest) {
    json_t *value = tree;
    if (json_is_object(value)) {
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
            digest_tree(json_object_iter_value(at), digest);
        }
    } else if (json_is_array(value)) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            digest_tree(json_array_get(value, i), digest);
        }
    } else if (json_is_string(value)) {
        digest_text(digest, json_string_value(value), json_string_length(value));
    } else {
        digest_number(digest, json_is_true(value) ? 1 : json_number_value(value));
    }
}

static void destroy_tree(void *tree) {
    json_decref(tree);
}

static Text write_text(void *tree) {
    const char *text = json_dumps(tree, JSON_COMPACT);
    return (Text){text, text ? strlen(text) : 0};
}

static void drop_text(Text text) {
    free((void *)text.data);
}

const Library library = {read_tree, digest_tree, destroy_tree, write_text, drop_text, NULL, NULL};
