/* cJSON, which reads into a tree of its own and writes that. */
#include "library.h"

#include <cjson/cJSON.h>
#include <string.h>

static void *read_tree(Text text) {
    return cJSON_ParseWithLength(text.data, text.size);
}

static void digest_tree(void *tree, Digest *digest) {
    const cJSON *value = tree;
    if (cJSON_IsObject(value) || cJSON_IsArray(value)) {
        for (cJSON *child = value->child; child; child = child->next) {
            digest_tree(child, digest);
        }
    } else if (cJSON_IsString(value)) {
        digest_text(digest, value->valuestring, strlen(value->valuestring));
    } else {
        digest_number(digest, cJSON_IsTrue(value) ? 1 : value->valuedouble);
    }
}

static void destroy_tree(void *tree) {
    cJSON_Delete(tree);
}

static Text write_text(void *tree) {
    const char *text = cJSON_PrintUnformatted(tree);
    return (Text){text, text ? strlen(text) : 0};
}

static void drop_text(Text text) {
    cJSON_free((void *)text.data);
}

const Library library = {read_tree, digest_tree, destroy_tree, write_text, drop_text, NULL, NULL};
