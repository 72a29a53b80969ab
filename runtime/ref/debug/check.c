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
    Children children;
    struct Record *parent;
    struct Record *child;
} Record;

static struct {
    pthread_mutex_t lock;
    Link *live;
    Link *oldest_dead;
    Link *newest_dead;
    size_t dead_bytes;
} records = {.lock = PTHREAD_MUTEX_INITIALIZER};

static inline Record *record_of(const Ref *object) {
    return (Record *)object - 1;
}

static inline Ref *record_object(const Record *record) {
    return (Ref *)(record + 1);
}

static size_t record_block_size(const Record *record) {
    return sizeof *record + record_object(record)->ref__class->size;
}

/*
 * Keeps the frames from the function that returns to `caller` outwards. That is the type's `new`,
 * or the user's own function if link-time optimisation has inlined `new` into it.
 */
static void record_origin(Record *record, void *caller) {
    void *frames[ORIGIN_FRAMES * 2];
    int count = platform_backtrace(frames, ORIGIN_FRAMES * 2);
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
        platform_print_frame((char *)record->origin[i] - 1);
    }
}

/* Attaches the thread, so that a report on another one knows that fields may be changing. */
static Ref *check_allocate(const RefClass *cls, void *caller) {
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
    pthread_mutex_lock(&records.lock);
    link_push(&records.live, &record->link);
    pthread_mutex_unlock(&records.lock);
    return record_object(record);
}

/* All the copies of one clone were made by one call, however deep they lie. */
static void check_copy_origin(Ref *copy, const Ref *root) {
    if (checks_enabled) {
        pthread_mutex_lock(&records.lock);
        memcpy(record_of(copy)->origin, record_of(root)->origin, sizeof record_of(root)->origin);
        pthread_mutex_unlock(&records.lock);
    }
}

static void quarantine_trim(size_t allowed_bytes) {
    pthread_mutex_lock(&records.lock);
    while (records.dead_bytes > allowed_bytes) {
        Record *record = (Record *)records.oldest_dead;
        size_t size = record_block_size(record);
        records.oldest_dead = record->link.next;
        records.dead_bytes -= size;
        ASAN_UNPOISON_MEMORY_REGION(record, size);
        allocator_free(record, size);
    }
    pthread_mutex_unlock(&records.lock);
}

static void check_free(Ref *object) {
    Record *record = record_of(object);
    pthread_mutex_lock(&records.lock);
    link_remove(&record->link);
    record->link.next = NULL;
    *(records.oldest_dead ? &records.newest_dead->next : &records.oldest_dead) = &record->link;
    records.newest_dead = &record->link;
    records.dead_bytes += record_block_size(record);
    pthread_mutex_unlock(&records.lock);
    quarantine_trim(QUARANTINE_BYTES);
}

_Noreturn static void check_abort(const Ref *object, const char *operation, const char *mistake,
                                  const char *fix) {
    fprintf(stderr, "refgen: %s of %s %p: %s\n  fix: %s\n  it was made at:\n", operation,
            object->ref__class->name, (const void *)object, mistake, fix);
    record_print_origin(record_of(object));
    abort();
}

static void check_not_destroyed(const Ref *object, const char *operation) {
    if (checks_enabled && load_extra(object) & EXTRA_DESTROYED) {
        check_abort(object, operation, "the object has already been destroyed",
                    "retain what must outlive its pool or its holder, and release it only once");
    }
}

/* Drops a reference. True if it was the last. */
static bool check_release(Ref *object) {
    check_not_destroyed(object, "release");
    pthread_mutex_lock(&records.lock);
    uint32_t references = ref__count(object);
    if (references && references <= record_of(object)->pooled) {
        check_abort(object, "release",
                    references == 1 ? "its count would reach zero while it is still in a pool"
                                    : "pools hold all of its references, and will release them",
                    "create and clone give autoreleased objects: drop this release, retain the "
                    "object first, or make it with new");
    }
    bool was_last = count_change(object, -1) == 1;
    pthread_mutex_unlock(&records.lock);
    return was_last;
}

static void check_pool_entry(Ref *object) {
    if (checks_enabled) {
        pthread_mutex_lock(&records.lock);
        if (++record_of(object)->pooled > ref__count(object)) {
            check_abort(object, "autorelease",
                        "it would have more autoreleases than references, as it is already in a "
                        "pool",
                        "create and clone give autoreleased objects: drop this autorelease, or "
                        "retain the object first");
        }
        pthread_mutex_unlock(&records.lock);
    }
}

static void check_pool_exit(Ref *object) {
    if (checks_enabled) {
        pthread_mutex_lock(&records.lock);
        record_of(object)->pooled--;
        pthread_mutex_unlock(&records.lock);
    }
}
