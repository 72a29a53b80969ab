/* Hands the checks to the core, and reports at exit if the program has not asked for a report. */
#include "debug.h"

static void report_at_shutdown(void) {
    leaks_report("ref_shutdown");
}

static void free_caches(void) {
    quarantine_empty();
    stale_texts_free();
    port_free_backtrace_cache();
}

INTERNAL const Checks checks = {
    .allocate = check_allocate,
    .free = check_free,
    .retire = check_retire,
    .use = check_use,
    .weak_use = check_weak_use,
    .retain = check_retain,
    .release = check_release,
    .pool_release = check_pool_release,
    .field_entry = check_field_entry,
    .pool_entry = check_pool_entry,
    .copy_origin = check_copy_origin,
    .cyclic_release = check_cyclic_release,
    .cyclic_death = check_cyclic_death,
    .text_use = check_text_use,
    .text_free = check_text_free,
    .report_leaks = report_at_shutdown,
    .free_caches = free_caches,
};

/* It runs no hook and frees nothing, since what those need may have gone with main(). */
REF__AT_UNLOAD static void report_at_exit(void) {
    if (REF__ATOMIC_LOAD(&leaks_are_unreported, RELAXED)) {
        leaks_report("exit");
        quarantine_verify();
    }
}
