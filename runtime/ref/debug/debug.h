/*
 * The checks and the leak report of REF_DEBUG. The core calls them through its table of `checks`.
 *
 * Each object has a *record* in front of it, so every check takes constant time. A *trace* is the
 * few calls that led to an event. The *quarantine* holds back freed blocks, so that a late use
 * finds what was there and not some newer object.
 */
#ifndef REF__DEBUG_H
#define REF__DEBUG_H

#include "../core/core.h"
#include "../tables/tables.h"

/* Traces */

#define TRACE_FRAMES 8

typedef struct Trace {
    void *frames[TRACE_FRAMES]; /* innermost first; the unused ones are NULL */
} Trace;

/*
 * Keeps the frames from `caller` outwards, and so none of the checks' own. With `with_callee` it
 * also keeps the function that returns there, which may have been inlined into the user's.
 */
REF__ALWAYS_INLINE void trace_take(Trace *trace, void *caller, bool with_callee) {
    void *frames[MAX_BACKTRACE + TRACE_FRAMES];
    int count = caller ? port_backtrace(frames, MAX_BACKTRACE) : 0;
    memset((void *)(frames + count), 0, sizeof *trace);
    int first = 0;
    while (first < count && frames[first] != caller) {
        first++;
    }
    if (first == count) {
        *trace = (Trace){{caller}};
        return;
    }
    first -= with_callee && first;
    memcpy(trace, (const void *)(frames + first), sizeof *trace);
}

INTERNAL void trace_print(const Trace *trace);

/* Records */

typedef struct Record Record;

/* An object's place in the leak report, which needs no memory but this and the survey. */
typedef struct Listing {
    enum { UNSEEN, EXCUSED, CLAIMED, ON_PATH, SEARCHED } state;
    uint32_t count;  /* how many objects this one stands for, or 0 */
    Record *next;    /* the next that stands for some, in the same bucket or the same group */
    Record *holding; /* the first that stands for some that its group holds */
} Listing;

/* What the report works out about an object if no other thread can destroy it meanwhile. */
typedef struct Survey {
    uint32_t references; /* those that are not about to be released */
    uint32_t holders;    /* how many of those are fields of other survivors */
    Ref__Children children;
    Record *parent;
    Record *child;
} Survey;

struct Record {
    /* Its neighbours in the list of records, disguised: see record.c. */
    _Alignas(max_align_t) uintptr_t older;
    union {
        uintptr_t newer;
        Record *next_in_quarantine;
    };
    const void *runtime;       /* tells this copy of the runtime from others in the process */
    const Thread *pool_thread; /* the thread whose pool took it last */
    Trace origin;
    uint32_t pooled; /* how many of its references pools hold */
    uint32_t held;   /* at least so many are held by fields */
    Listing listing;
    union {
        Survey survey;
        /* Once the object is destroyed, its class may be unloaded. gdb.py reads the name. */
        struct {
            Trace trace;
            size_t size;
            char name[48];
        } dead;
    };
};

static inline Record *record_of(const Ref *object) {
    return (Record *)object - 1;
}

static inline Ref *record_object(const Record *record) {
    return (Ref *)(record + 1);
}

static inline const RefClass *record_class(const Record *record) {
    return record_object(record)->ref__class;
}

static inline bool is_destroyed(const Ref *object) {
    return load_extra(object) & EXTRA_DESTROYED;
}

/* Under LOCK_RECORDS: the list of all records that are not in quarantine, newest first. */
INTERNAL void records_add(Record *record);
INTERNAL void records_remove(const Record *record);
INTERNAL Record *records_after(const Record *record);

#define FOR_EACH_RECORD(record)                                                                    \
    for (Record * (record) = records_after(NULL); (record); (record) = records_after(record))

/* Stopping */

/* A `mistake` is the text that says what is wrong and how to fix it, or NULL if nothing is. */
#define MISTAKE(what, fix) what "\n  fix: " fix

#define RETAIN_IT "retain what must outlive its pool or its holder, and release it only once"
#define USED_LATE MISTAKE("the object has already been destroyed", RETAIN_IT)

INTERNAL const char *foreign_mistake(const Ref *object);
_Noreturn INTERNAL void stop_program(const Ref *object, const char *operation, const char *mistake,
                                     void *caller);

#define DESTROYED_PATTERN 0xDD

INTERNAL void stop_methods_of(Ref *object);
INTERNAL void stopped_methods_free(void);

/* The quarantine */

INTERNAL const Ref *quarantine_find(const void *address);
INTERNAL void quarantine_verify(void);
INTERNAL void quarantine_empty(void);
INTERNAL void stale_texts_free(void);

/* What the table of `checks` holds. */

INTERNAL Ref *check_allocate(const RefClass *cls, void *caller);
INTERNAL void check_free(Ref *object);
INTERNAL void check_retire(Ref *object);
INTERNAL void check_use(const Ref *object, const char *operation);
INTERNAL void check_weak_use(const Ref *target, uint32_t extra);
INTERNAL void check_retain(Ref *object);
INTERNAL bool check_release(Ref *object, bool by_field);
INTERNAL bool check_pool_release(Ref *object, bool *is_traced);
INTERNAL void check_field_entry(Ref *object);
INTERNAL void check_pool_entry(Ref *object);
INTERNAL void check_copy_origin(Ref *copy, const Ref *root);
INTERNAL void check_cyclic_release(const Ref *object);
INTERNAL void check_cyclic_death(Ref *object);
INTERNAL void check_text_use(const char *data, size_t length);
INTERNAL void check_text_free(char *block, size_t size);

/* The leak report */

/* Whether an object has been made since the last leak report. Atomic. */
INTERNAL bool leaks_are_unreported;
INTERNAL void leaks_report(const char *when);
INTERNAL void leaks_print_by_cause(void);
INTERNAL void leaks_print_groups(const char *heading, bool (*belongs)(const Record *record),
                                 void (*added)(Record *group, Record *record));
INTERNAL void leaks_discount(Record *record, uint32_t references, Record **doomed);
#ifndef REF__WITHOUT_GRAPH
INTERNAL void leaks_excuse_held(Record *doomed);
#endif
INTERNAL bool is_survivor(const Record *record);
INTERNAL Record *survivor_after(Record *record);

#define FOR_EACH_SURVIVOR(record)                                                                  \
    for (Record * (record) = survivor_after(NULL); (record); (record) = survivor_after(record))

#endif
