/* Draws a graph in which each argument is a name and a key. */
#include "shorthand.h"

int main(int argc, char **argv) {
    Thing *root = full_thing();
    RefDictionary *named = ref_dictionary_create();
    for (int i = 1; i < argc; i++) {
        ref_dictionary_put(named, argv[i], REF(ref_string_create(argv[i])));
    }
    thing_set_any(root, named);
    Thing *holder = thing_create("holder");
    thing_set_parent(root, holder);
    ref_write_dot(root, stdout);
    ref_shutdown();
}
