/* The calls that concern the runtime as a whole. */
#include "core.h"

void ref_shutdown(void) {
    thread_detach();
    if (HAS_CHECKS && checks_enabled) {
        checks.report_leaks();
        checks.free_caches();
    }
}

void ref_trim(void) {
    pools_trim();
    memory_trim();
}

bool ref_use_allocator(void *(*reallocate)(void *context, void *block, size_t old_size,
                                           size_t new_size),
                       void *context) {
    if (pools_are_idle()) { /* then all that the runtime itself holds is caches */
        thread_detach();
        if (HAS_CHECKS && checks_enabled) {
            checks.free_caches();
        }
    }
    if (!allocator_replace(reallocate, context)) {
        return false;
    }
    memory_configure();
    return true;
}
