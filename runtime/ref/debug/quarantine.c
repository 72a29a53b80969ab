/*
 * Destroyed objects. The block of one is kept for a while, so that a late use does not find some
 * other object there. Its class gives way to one whose every method stops. Its fields are filled
 * with a pattern, so that a read gives nonsense as it might without the checks, and a write shows.
 */

#define LEAST_QUARANTINE_BYTES ((size_t)64 * 1024 * 1024)
#define DESTROYED_PATTERN 0xDD
#define MOST_STOPPED_METHODS 256
#define MOST_STOPPED_INTERFACES 1024

#define RETAIN_IT "retain what must outlive its pool or its holder, and release it only once"
static const Mistake used_late = {"the object has already been destroyed", RETAIN_IT};
static const Mistake written_late = {"a field was set after the object was destroyed",
                                     RETAIN_IT "; -DREF_CHECK_ACCESS stops at the setter"};

/* Under LOCK_RECORDS. */
static struct {
    Link *oldest;
    Link *newest;
    size_t bytes;
} quarantine;

OUT_OF_LINE static void stop_if_destroyed(const Ref *object, const char *operation) {
    if (is_destroyed(object)) {
        record_stop(object, operation, &used_late, REF__CALLER());
    }
}

INTERNAL inline void check_not_destroyed(const Ref *object, const char *operation) {
    if (!REF__LIKELY(!checks_enabled) && object) {
        stop_if_destroyed(object, operation);
    }
}

static const Ref *destroyed_among(const Link *link, const void *address) {
    for (; link; link = link->next) {
        const Ref *object = record_object((const Record *)link);
        if (object == address && is_destroyed(object)) {
            return object;
        }
    }
    return NULL;
}

/* Stands in for any method. `self` comes second if the address of a struct result comes first. */
static void method_stop(const void *first, const void *second) {
    const Ref *object = NULL;
    port_lock(LOCK_RECORDS);
    for (int i = 0; i < 4 && !object; i++) {
        object = destroyed_among(i % 2 ? records : quarantine.oldest, i < 2 ? first : second);
    }
    port_unlock(LOCK_RECORDS);
    if (object) {
        record_stop(object, "method call", &used_late, REF__CALLER());
    }
    fputs("refgen: method call of an object that was destroyed long ago\n", stderr);
    abort();
}

static Ref__Function stopping_methods[MOST_STOPPED_METHODS];

/* Those of all the objects destroyed so far. A cast ends at the first, which is empty. */
static Ref__Conformance stopping_interfaces[MOST_STOPPED_INTERFACES];

static const RefClass destroyed_class = {
    .name = "destroyed object",
    .size = sizeof(Record) - offsetof(Record, dead.name), /* leads gdb.py back to the real name */
    .methods = stopping_methods,
    .interfaces = stopping_interfaces,
};

INTERNAL void checks_start(void) {
    for (size_t i = 0; checks_enabled && i < MOST_STOPPED_METHODS; i++) {
        stopping_methods[i] = (Ref__Function)method_stop;
    }
}

/* Under LOCK_RECORDS. False if the class of destroyed objects has no room for all of this one's. */
static bool methods_can_be_stopped(const RefClass *cls) {
    for (const Ref__Conformance *each = cls->interfaces; each && each->cls; each++) {
        Ref__Conformance *known = &stopping_interfaces[1];
        while (known->cls != each->cls) {
            if (!known->cls) {
                *known = (Ref__Conformance){each->cls, stopping_methods};
            } else if (++known == stopping_interfaces + MOST_STOPPED_INTERFACES) {
                return false;
            }
        }
        if (each->cls->signature_count > MOST_STOPPED_METHODS) {
            return false;
        }
    }
    size_t count = 0;
    for (; cls; cls = cls->parent) {
        count += cls->signature_count;
    }
    return count <= MOST_STOPPED_METHODS;
}

/* It passes for a shared object, which sends a mutator out of line, where it is checked. */
INTERNAL void check_retire(Ref *object) {
    const RefClass *cls = object->ref__class;
    Record *record = record_of(object);
    record->dead.size = cls->size;
    size_t length = strlen(cls->name);
    length = length < sizeof record->dead.name ? length : sizeof record->dead.name - 1;
    memcpy(record->dead.name, cls->name, length);
    record->dead.name[length] = '\0';
    memset(object + 1, DESTROYED_PATTERN, cls->size - sizeof *object);
    count_store(object, REF__CHECKED | REF__SHARED);
    port_lock(LOCK_RECORDS);
    if (methods_can_be_stopped(cls)) {
        object->ref__class = &destroyed_class;
    }
    port_unlock(LOCK_RECORDS);
}

static bool record_was_written(const Record *record) {
    unsigned char *fields = (unsigned char *)(record_object(record) + 1);
    size_t size = record->dead.size - sizeof(Ref);
    port_allow(fields, size);
    return size && (*fields != DESTROYED_PATTERN || memcmp(fields, fields + 1, size - 1) != 0);
}

/* The oldest records left the processor's caches long ago. */
static inline void record_fetch(const Link *link) {
    for (size_t offset = 0; link && offset < sizeof(Record) + 64; offset += 64) {
        __builtin_prefetch((const char *)link + offset);
    }
}

/*
 * Under LOCK_RECORDS. Frees the oldest blocks until only so many bytes are left. If it comes to one
 * of the size that is `wanted`, it gives that instead, and leaves the rest for the next time.
 */
static Record *quarantine_trim(size_t allowed_bytes, size_t wanted) {
    while (quarantine.bytes > allowed_bytes) {
        Record *record = (Record *)quarantine.oldest;
        size_t size = sizeof *record + record->dead.size;
        quarantine.oldest = record->link.next;
        quarantine.bytes -= size;
        record_fetch(quarantine.oldest);
        if (record_was_written(record)) {
            port_unlock(LOCK_RECORDS);
            record_stop(record_object(record), "change", &written_late, NULL);
        }
        if (size == wanted) {
            return record;
        }
        allocator_free(record, size);
    }
    return NULL;
}

/*
 * The quarantine holds twice as much as was ever alive, so that even the largest frame outlasts the
 * next. The thread is attached, so that a report on another one knows that fields may be changing.
 */
OUT_OF_LINE INTERNAL Ref *check_allocate(const RefClass *cls, void *caller) {
    if (!thread_attach()) {
        return NULL;
    }
    size_t size = sizeof(Record) + cls->size;
    Trace origin;
    trace_take(&origin, caller, true);
    port_lock(LOCK_RECORDS);
    size_t allowed = 2 * recorded.most_bytes;
    allowed = allowed > LEAST_QUARANTINE_BYTES ? allowed : LEAST_QUARANTINE_BYTES;
    Record *record = quarantine_trim(allowed, size);
    if (record || (record = allocator_allocate(size))) {
        record->origin = origin;
        record->pooled = record->held = 0;
        *record_object(record) =
            (Ref){.ref__class = cls, .ref__count = REF__CHECKED | 1, .ref__extra = EXTRA_CHECKED};
        link_push(&records, &record->link);
        recorded.bytes += size;
        if (recorded.bytes > recorded.most_bytes) {
            recorded.most_bytes = recorded.bytes;
        }
    }
    port_unlock(LOCK_RECORDS);
    return record ? record_object(record) : NULL;
}

INTERNAL void check_free(Ref *object) {
    Record *record = record_of(object);
    port_lock(LOCK_RECORDS);
    link_remove(&record->link);
    record->link.next = NULL;
    *(quarantine.oldest ? &quarantine.newest->next : &quarantine.oldest) = &record->link;
    quarantine.newest = &record->link;
    quarantine.bytes += sizeof *record + record->dead.size;
    recorded.bytes -= sizeof *record + record->dead.size;
    port_unlock(LOCK_RECORDS);
}

/* Also looks at the destroyed objects that weak references keep out of it. */
INTERNAL void quarantine_empty(void) {
    port_lock(LOCK_RECORDS);
    for (const Link *link = records; link; link = link->next) {
        const Record *record = (const Record *)link;
        Ref *object = record_object(record);
        if (is_destroyed(object)) {
            if (record_was_written(record)) {
                port_unlock(LOCK_RECORDS);
                record_stop(object, "change", &written_late, NULL);
            }
            port_forbid(object + 1, record->dead.size - sizeof *object);
        }
    }
    quarantine_trim(0, 0);
    port_unlock(LOCK_RECORDS);
}
