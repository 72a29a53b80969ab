/* plain FILE...: reads each file, as the class and with the flags in its name, and prints it. */
#include "ref_json.h"
#include "world.h"

#include <string.h>

static bool rewrite(const char *path) {
    REF_POOL_SCOPE("file");
    const RefClass *cls = strstr(path, "entity")    ? bp_entity_class()
                          : strstr(path, "numbers") ? numbers_class()
                                                    : NULL;
    unsigned flags = strstr(path, "_pretty") ? REF_JSON_PRETTY : 0;
    flags |= strstr(path, "_ignoring") ? REF_JSON_IGNORE_UNKNOWN : 0;
    Ref *object = ref_json_read_file(cls, path, flags, NULL);
    if (!object) {
        printf("%s: error %d\n", path, (int)ref_last_error());
        return true;
    }
    const char *text = ref_string_get_value(ref_json_write(object, flags, NULL));
    printf("%s: %s\n", path, text);
    return ref_equal(object, ref_json_read(cls, text, strlen(text), 0, NULL));
}

int main(int count, char **paths) {
    bool all_came_back = true;
    for (int i = 1; i < count; i++) {
        all_came_back &= rewrite(paths[i]);
    }
    ref_shutdown();
    return !all_came_back;
}
