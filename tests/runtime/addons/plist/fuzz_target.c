/* Any bytes give a value that can be cloned, or else a message. */
#include "ref_plist.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    REF_POOL_SCOPE("fuzz");
    RefPlistError error;
    Ref *value = ref_plist_read(data, size, &error);
    if (value ? *error.message || !ref_clone(value)
              : !*error.message || ref_last_error() != REF_ERROR_ARGUMENT) {
        abort();
    }
    return 0;
}
