/* Each thread's last error. */
#include "memory.h"

static PER_THREAD RefError last_error;

RefError ref_last_error(void) {
    return OWN(last_error);
}

bool ref__fail(RefError error) {
    OWN(last_error) = error;
    return false;
}

INTERNAL void *fail_null(RefError error) {
    OWN(last_error) = error;
    return NULL;
}
