/*
 * The checks of REF_DEBUG. A record in front of each object says where it was made and how many of
 * its references pools hold, so each check takes constant time. The block of a destroyed object is
 * kept for a while, so that a late use finds a count of 0 and not some other object.
 */

#define ORIGIN_FRAMES 7
#define QUARANTINE_BYTES ((size_t)64 * 1024 * 1024)

typedef struct Record {
    _Alignas(max_align_t) Link link; /* in `live`; later only `next`, in the quarantine */
    void *origin[ORIGIN_FRAMES];     /* innermost first; the unused ones are NULL */
    uint32_t pooled;
    /* The search for cycles. */
    enum { UNSEEN, ON_PATH, SEARCHED } state;
    union {
        struct {
            Children children;
            struct Record *parent;
            struct Record *child;
        };
        /* Once the object is destroyed, its class may be unloaded. */
        struct {
            size_t size;
            char name[64];
        } dead;
    };
} Record;

/* Under LOCK_RECORDS. */
static struct {
    Link *live;
    Link *oldest_dead;
    Link *newest_dead;
    size_t dead_bytes;
} records;

static inline Record *record_of(const Ref *object) {
    return (Record *)object - 1;
}

static inline Ref *record_object(const Record *record) {
    return (Ref *)(record + 1);
}

/* For a destroyed object. */
static size_t record_block_size(const Record *record) {
    return sizeof *record + record->dead.size;
}

/*
 * Keeps the frames from the function that returns to `caller` outwards. That is the type's `new`,
 * or the user's own function if link-time optimisation has inlined `new` into it.
 */
static void record_origin(Record *record, void *caller) {
    void *frames[ORIGIN_FRAMES * 2];
    int count = port_backtrace(frames, ORIGIN_FRAMES * 2);
    int first = 0;
    while (first + 1 < count && frames[first + 1] != caller) {
        first++;
    }
    record->origin[0] = caller;
    for (int i = 0; first + 1 < count && i < ORIGIN_FRAMES && first + i < count; i++) {
        record->origin[i] = frames[first + i];
    }
}

/* A return address may belong to a later line than the call. The byte before it does not. */
static void record_print_origin(const Record *record) {
    for (size_t i = 0; i < ORIGIN_FRAMES && record->origin[i]; i++) {
        fputs("    ", stderr);
        port_print_frame((char *)record->origin[i] - 1);
    }
}

/* Attaches the thread, so that a report on another one knows that fields may be changing. */
INTERNAL Ref *check_allocate(const RefClass *cls, void *caller) {
    Record *record = thread_attach() ? allocator_allocate(sizeof *record + cls->size) : NULL;
    if (!record) {
        return NULL;
    }
    *record = (Record){0};
    if (caller) {
        record_origin(record, caller);
    }
    *record_object(record) =
        (Ref){.ref__class = cls, .ref__count = REF__CHECKED | 1, .ref__extra = EXTRA_CHECKED};
    port_lock(LOCK_RECORDS);
    link_push(&records.live, &record->link);
    port_unlock(LOCK_RECORDS);
    return record_object(record);
}

/* All the copies of one clone were made by one call, however deep they lie. */
INTERNAL void check_copy_origin(Ref *copy, const Ref *root) {
    if (checks_enabled) {
        port_lock(LOCK_RECORDS);
        memcpy(record_of(copy)->origin, record_of(root)->origin, sizeof record_of(root)->origin);
        port_unlock(LOCK_RECORDS);
    }
}

INTERNAL void quarantine_trim(size_t allowed_bytes) {
    port_lock(LOCK_RECORDS);
    while (records.dead_bytes > allowed_bytes) {
        Record *record = (Record *)records.oldest_dead;
        size_t size = record_block_size(record);
        records.oldest_dead = record->link.next;
        records.dead_bytes -= size;
        port_allow(record, size);
        allocator_free(record, size);
    }
    port_unlock(LOCK_RECORDS);
}

INTERNAL void check_retire(Ref *object) {
    Record *record = record_of(object);
    record->dead.size = object->ref__class->size;
    record->dead.name[0] = '\0';
    strncat(record->dead.name, object->ref__class->name, sizeof record->dead.name - 1);
}

INTERNAL void check_free(Ref *object) {
    Record *record = record_of(object);
    port_lock(LOCK_RECORDS);
    link_remove(&record->link);
    record->link.next = NULL;
    *(records.oldest_dead ? &records.newest_dead->next : &records.oldest_dead) = &record->link;
    records.newest_dead = &record->link;
    records.dead_bytes += record_block_size(record);
    port_unlock(LOCK_RECORDS);
    quarantine_trim(QUARANTINE_BYTES);
}

_Noreturn static void check_abort(const Ref *object, const char *operation, const char *mistake,
                                  const char *fix) {
    bool is_destroyed = load_extra(object) & EXTRA_DESTROYED;
    const char *name = is_destroyed ? record_of(object)->dead.name : object->ref__class->name;
    fprintf(stderr, "refgen: %s of %s %p: %s\n  fix: %s\n  it was made at:\n", operation, name,
            (const void *)object, mistake, fix);
    record_print_origin(record_of(object));
    abort();
}

INTERNAL void check_not_destroyed(const Ref *object, const char *operation) {
    if (checks_enabled && load_extra(object) & EXTRA_DESTROYED) {
        check_abort(object, operation, "the object has already been destroyed",
                    "retain what must outlive its pool or its holder, and release it only once");
    }
}

/* Stops unless the caller has a reference to give up. */
INTERNAL void check_owned(Ref *object) {
    if (!checks_enabled) {
        return;
    }
    check_not_destroyed(object, "release");
    port_lock(LOCK_RECORDS);
    uint32_t references = ref__count(object);
    if (references && references <= record_of(object)->pooled) {
        check_abort(object, "release",
                    references == 1 ? "its count would reach zero while it is still in a pool"
                                    : "pools hold all of its references, and will release them",
                    "create and clone give autoreleased objects: drop this release, retain the "
                    "object first, or make it with new");
    }
    port_unlock(LOCK_RECORDS);
}

/* Drops a reference. True if it was the last. */
INTERNAL bool check_release(Ref *object) {
    check_owned(object);
    port_lock(LOCK_RECORDS);
    bool was_last = count_change(object, -1) == 1;
    port_unlock(LOCK_RECORDS);
    return was_last;
}

INTERNAL void check_pool_entry(Ref *object) {
    if (checks_enabled) {
        port_lock(LOCK_RECORDS);
        if (++record_of(object)->pooled > ref__count(object)) {
            check_abort(object, "autorelease",
                        "it would have more autoreleases than references, as it is already in a "
                        "pool",
                        "create and clone give autoreleased objects: drop this autorelease, or "
                        "retain the object first");
        }
        port_unlock(LOCK_RECORDS);
    }
}

INTERNAL void check_pool_exit(Ref *object) {
    if (checks_enabled) {
        port_lock(LOCK_RECORDS);
        record_of(object)->pooled--;
        port_unlock(LOCK_RECORDS);
    }
}
