/*
 * The blocks of checked objects. A destroyed object's fields are filled with a pattern, so that a
 * read returns nonsense, as it might without the checks, and a write can be found later.
 */
#include "debug.h"

#define LEAST_QUARANTINE_BYTES ((size_t)64 * 1024 * 1024)

static const char written_late[] = MISTAKE("a field was set after the object was destroyed",
                                           RETAIN_IT "; -DREF_CHECK_ACCESS stops at the setter");

/* Both under LOCK_RECORDS. */
static struct {
    Record *oldest;
    Record *newest;
    size_t bytes;
} quarantine;
static struct {
    size_t bytes;
    size_t most_bytes;
} recorded;

/* The destroyed object at this address, or NULL. */
SELDOM INTERNAL const Ref *quarantine_find(const void *address) {
    bool is_found = false;
    port_lock(LOCK_RECORDS);
    for (const Record *record = quarantine.oldest; record; record = record->next_in_quarantine) {
        is_found |= record_object(record) == address;
    }
    FOR_EACH_RECORD(record) {
        is_found |= record_object(record) == address && is_destroyed(address);
    }
    port_unlock(LOCK_RECORDS);
    return is_found ? address : NULL;
}

/* It is marked as shared, because that sends a mutator out of line, where it is checked. */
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
    stop_methods_of(object);
}

/* Under LOCK_RECORDS. Afterwards a sanitizer no longer guards the fields. */
static void stop_if_written(const Record *record) {
    unsigned char *fields = (unsigned char *)(record_object(record) + 1);
    size_t size = record->dead.size - sizeof(Ref);
    memory_allow(fields, size);
    if (size && (*fields != DESTROYED_PATTERN || memcmp(fields, fields + 1, size - 1) != 0)) {
        port_unlock(LOCK_RECORDS);
        stop_program(record_object(record), "change", written_late, NULL);
    }
}

/* The oldest records left the processor's caches long ago. */
static inline void record_prefetch(const Record *record) {
    for (size_t offset = 0; record && offset < sizeof(Record) + 64; offset += 64) {
        __builtin_prefetch((const char *)record + offset);
    }
}

/*
 * Under LOCK_RECORDS. Frees the oldest blocks until only so many bytes are left. If it comes to one
 * of the size that is `wanted`, it returns that instead, and leaves the rest for the next time.
 */
static Record *quarantine_trim(size_t allowed_bytes, size_t wanted) {
    while (quarantine.bytes > allowed_bytes) {
        Record *record = quarantine.oldest;
        size_t size = sizeof *record + record->dead.size;
        quarantine.oldest = record->next_in_quarantine;
        quarantine.bytes -= size;
        record_prefetch(quarantine.oldest);
        stop_if_written(record);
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
        record->listing = (Listing){0};
        record->pooled = record->held = 0;
        *record_object(record) =
            (Ref){.ref__class = cls, .ref__count = REF__CHECKED | 1, .ref__extra = EXTRA_CHECKED};
        records_add(record);
        REF__ATOMIC_STORE(&leaks_are_unreported, true, RELAXED);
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
    records_remove(record);
    record->next_in_quarantine = NULL;
    *(quarantine.oldest ? &quarantine.newest->next_in_quarantine : &quarantine.oldest) = record;
    quarantine.newest = record;
    quarantine.bytes += sizeof *record + record->dead.size;
    recorded.bytes -= sizeof *record + record->dead.size;
    port_unlock(LOCK_RECORDS);
}

static void verify_and_keep(const Record *record) {
    stop_if_written(record);
    memory_forbid(record_object(record) + 1, record->dead.size - sizeof(Ref));
}

/* Under LOCK_RECORDS. Weak references keep some destroyed objects out of the quarantine. */
static void verify_weakly_kept(void) {
    FOR_EACH_RECORD(record) {
        if (is_destroyed(record_object(record))) {
            verify_and_keep(record);
        }
    }
}

/* Looks for late writes, and frees nothing. */
SELDOM INTERNAL void quarantine_verify(void) {
    port_lock(LOCK_RECORDS);
    verify_weakly_kept();
    for (const Record *record = quarantine.oldest; record; record = record->next_in_quarantine) {
        verify_and_keep(record);
    }
    port_unlock(LOCK_RECORDS);
}

SELDOM INTERNAL void quarantine_empty(void) {
    port_lock(LOCK_RECORDS);
    verify_weakly_kept();
    quarantine_trim(0, 0);
    if (!records_after(NULL)) {
        stopped_methods_free();
    }
    port_unlock(LOCK_RECORDS);
}
