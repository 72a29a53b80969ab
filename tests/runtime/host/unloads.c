/* A module is unloaded while weak references and the quarantine keep the blocks of its objects. */
#include "plugin.h"
#include "ref.h"

int main(int argc, char **argv) {
    void *handle;
    const Plugin *plugin = load(argv[1], &handle);
    RefWeak weak[4] = {{0}};
    Ref *object = NULL;
    for (int i = 0; i < 4; i++) {
        object = plugin->make(i % 2);
        EXPECT(ref_weak_set(&weak[i], object) && (i < 2 || ref_id(object)));
        ref_release(object);
        ref_release((Ref *)plugin->make(i % 2));
    }
    unload(argv[1], handle);
    if (argc > 2) {
        ref_release(object); /* a mistake */
    }
    for (int i = 0; i < 4; i++) {
        EXPECT(!ref_weak_get(&weak[i]));
        ref_weak_clear(&weak[i]);
    }
    ref_shutdown();
    return !ref_use_allocator(NULL, NULL);
}
