#include "ref_reflect.h"
#include "shelf.h"

Ref *plugin_start(void) {
    return ref_get(book_create("Beowulf"), "title");
}
