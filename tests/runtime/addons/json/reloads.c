/* reloads PLUGIN: the tags and names of plugin.yaml come and go with its library. */
#include "kinds.h"
#include "ref_json.h"

#include <dlfcn.h>
#include <string.h>

static void show(const RefClass *cls, const char *text) {
    REF_POOL_SCOPE("read");
    Ref *object = ref_json_read(cls, text, strlen(text), REF_JSON_GRAPH, NULL);
    printf("%s ", object ? ref_class_name(ref_class_of(object)) : "-");
}

int main(int argc, char **argv) {
    void *plugin = NULL;
    for (int round = 0; argc == 2 && round < 5; round++) {
        if (round % 2) {
            plugin = dlopen(argv[1], RTLD_NOW);
        } else if (plugin) {
            dlclose(plugin);
        }
        show(shape_class(), "{\"type\":\"taken\"}");
        show(NULL, "{\"$type\":\"Comet\"}");
    }
    ref_shutdown();
}
