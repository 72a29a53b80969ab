/* The list of records, and how a mistake is reported. */
#include "debug.h"

/*
 * LeakSanitizer takes any block that a pointer leads to for one that is in use. So the list holds
 * negated addresses, which lead nowhere, and a leak is still a leak under REF_DEBUG.
 */
static uintptr_t newest_record; /* under LOCK_RECORDS */

static inline uintptr_t disguise(const Record *record) {
    return 0 - (uintptr_t)record;
}

static inline Record *unmask(uintptr_t disguised) {
    return (Record *)(0 - disguised);
}

INTERNAL void records_add(Record *record) {
    record->runtime = &newest_record;
    record->newer = disguise(NULL);
    record->older = newest_record;
    if (unmask(newest_record)) {
        unmask(newest_record)->newer = disguise(record);
    }
    newest_record = disguise(record);
}

INTERNAL void records_remove(const Record *record) {
    Record *newer = unmask(record->newer);
    Record *older = unmask(record->older);
    *(newer ? &newer->older : &newest_record) = record->older;
    if (older) {
        older->newer = record->newer;
    }
}

/* The newest if `record` is NULL, and NULL after the oldest. */
INTERNAL Record *records_after(const Record *record) {
    return unmask(record ? record->older : newest_record);
}

/* NULL if this copy of the runtime made the object, which must be a checked one. */
INTERNAL inline const char *foreign_mistake(const Ref *object) {
    static const char foreign[] =
        MISTAKE("it was made by another copy of the runtime",
                "link ref.c once, into a shared library that the others use");
    return record_of(object)->runtime == &newest_record ? NULL : foreign;
}

/* All the copies of one clone were made by one call, however deep they lie. */
INTERNAL void check_copy_origin(Ref *copy, const Ref *root) {
    port_lock(LOCK_RECORDS);
    record_of(copy)->origin = record_of(root)->origin;
    port_unlock(LOCK_RECORDS);
}

static void print_trace_under(const char *heading, const Trace *trace) {
    fprintf(stderr, "  %s:\n", heading);
    trace_print(trace);
}

/*
 * Reports a mistake and aborts. `object` is NULL if the mistake concerns none. The faulty call
 * returns to `caller`, which is NULL if that call is long past.
 */
OUT_OF_LINE _Noreturn INTERNAL void stop_program(const Ref *object, const char *operation,
                                                 const char *mistake, void *caller) {
    Trace call;
    trace_take(&call, caller, false);
    port_lock(LOCK_RECORDS);
    fprintf(stderr, "refgen: %s", operation);
    if (object) {
        fprintf(stderr, " of %s %p",
                is_destroyed(object) ? record_of(object)->dead.name : object->ref__class->name,
                (const void *)object);
    }
    fprintf(stderr, ": %s\n", mistake);
    if (caller) {
        print_trace_under("the call is at", &call);
    }
    if (object) {
        print_trace_under("it was made at", &record_of(object)->origin);
    }
    if (object && is_destroyed(object)) {
        print_trace_under("it was destroyed at", &record_of(object)->dead.trace);
    }
    port_symbolize_end();
    port_unlock(LOCK_RECORDS);
    fflush(stderr);
    abort();
}

OUT_OF_LINE INTERNAL void check_use(const Ref *object, const char *operation) {
    const char *mistake = is_checked(object) ? foreign_mistake(object) : NULL;
    if (mistake || is_destroyed(object)) {
        stop_program(object, operation, mistake ? mistake : USED_LATE, REF__CALLER());
    }
}
