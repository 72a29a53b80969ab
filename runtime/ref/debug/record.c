/* Under REF_DEBUG each object has a record in front of it, so every check takes constant time. */

typedef struct Record {
    _Alignas(max_align_t) Link link; /* in `records`; later only `next`, in the quarantine */
    Trace origin;
    uint32_t pooled; /* how many of its references pools hold */
    uint32_t held;   /* at least so many are held by fields */
    union {
        /* For the leak report. */
        struct {
            enum { UNSEEN, CLAIMED, ON_PATH, SEARCHED } state;
            uint32_t holders;
            Children children;
            struct Record *parent;
            struct Record *child;
        };
        /* Once the object is destroyed, its class may be unloaded. gdb.py reads the name. */
        struct {
            Trace trace;
            size_t size;
            char name[48];
        } dead;
    };
} Record;

/* Under LOCK_RECORDS. */
static Link *records;
static struct {
    size_t bytes;
    size_t most_bytes;
} recorded;

static inline Record *record_of(const Ref *object) {
    return (Record *)object - 1;
}

static inline Ref *record_object(const Record *record) {
    return (Ref *)(record + 1);
}

static inline bool is_destroyed(const Ref *object) {
    return load_extra(object) & EXTRA_DESTROYED;
}

/* All the copies of one clone were made by one call, however deep they lie. */
INTERNAL void check_copy_origin(Ref *copy, const Ref *root) {
    if (checks_enabled) {
        port_lock(LOCK_RECORDS);
        record_of(copy)->origin = record_of(root)->origin;
        port_unlock(LOCK_RECORDS);
    }
}

typedef struct Mistake {
    const char *what;
    const char *fix;
} Mistake;

/* Reports and aborts. The faulty call returns to `caller`, which is NULL if that is long past. */
OUT_OF_LINE _Noreturn static void record_stop(const Ref *object, const char *operation,
                                              const Mistake *mistake, void *caller) {
    const Record *record = record_of(object);
    Trace call;
    trace_take(&call, caller, false);
    port_lock(LOCK_RECORDS);
    fprintf(stderr, "refgen: %s of %s %p: %s\n  fix: %s\n", operation,
            is_destroyed(object) ? record->dead.name : object->ref__class->name,
            (const void *)object, mistake->what, mistake->fix);
    if (caller) {
        fputs("  the call is at:\n", stderr);
        trace_print(&call);
    }
    fputs("  it was made at:\n", stderr);
    trace_print(&record->origin);
    if (is_destroyed(object)) {
        fputs("  it was destroyed at:\n", stderr);
        trace_print(&record->dead.trace);
    }
    port_symbolize_end();
    port_unlock(LOCK_RECORDS);
    fflush(stderr);
    abort();
}
