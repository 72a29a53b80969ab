/*
 * The leak report. A *survivor* is an object that would still be alive if every pool were cleared.
 * First come the survivors that lack a release, with a count of what they hold; then those that
 * only cycles hold; then the cycles. Survivors of one class that were made at one place are a
 * *group*, for which the first of them stands.
 */
#include "debug.h"

#define GROUP_BUCKETS 128

INTERNAL bool is_survivor(const Record *record) {
    return !is_dying(record_object(record)) && record->listing.state != EXCUSED;
}

INTERNAL Record *survivor_after(Record *record) {
    do {
        record = records_after(record);
    } while (record && !is_survivor(record));
    return record;
}

/* Takes references off an object. If none is left, it joins the stack of those that would die. */
INTERNAL void leaks_discount(Record *record, uint32_t references, Record **doomed) {
    record->survey.references -= references;
    if (!record->survey.references) {
        record->listing.state = EXCUSED;
        record->survey.parent = *doomed;
        *doomed = record;
    }
}

/* Works out what clearing the pools would do, without doing it. */
static void excuse_pooled(void) {
    Record *doomed = NULL;
    FOR_EACH_SURVIVOR(record) {
        record->survey = (Survey){.references = ref__count(record_object(record))};
        leaks_discount(record, record->pooled, &doomed);
    }
#ifndef REF__WITHOUT_GRAPH
    leaks_excuse_held(doomed);
#endif
}

/* Counts a survivor in its group, and returns the one that stands for the group. */
static Record *group_add(Record *buckets[GROUP_BUCKETS], Record *record) {
    uintptr_t hash = (uintptr_t)record_class(record);
    for (size_t i = 0; i < TRACE_FRAMES; i++) {
        hash = (hash * 31) + (uintptr_t)record->origin.frames[i];
    }
    Record **place = &buckets[hash % (GROUP_BUCKETS - 1)];
    while (*place && (record_class(*place) != record_class(record) ||
                      memcmp(&(*place)->origin, &record->origin, sizeof(Trace)) != 0)) {
        place = &(*place)->listing.next;
    }
    *place = *place ? *place : record;
    (*place)->listing.count++;
    return *place;
}

/*
 * Groups the survivors that `belongs` accepts, and prints them under a heading if there are any.
 * `added`, unless it is NULL, is called for each survivor with the one that stands for its group.
 */
INTERNAL void leaks_print_groups(const char *heading, bool (*belongs)(const Record *record),
                                 void (*added)(Record *group, Record *record)) {
    Record *buckets[GROUP_BUCKETS] = {NULL};
    FOR_EACH_SURVIVOR(record) {
        Record *group = belongs(record) ? group_add(buckets, record) : NULL;
        if (group && added) {
            added(group, record);
        }
    }
    FOR_EACH_SURVIVOR(record) {
        if (record->listing.count && belongs(record)) {
            fprintf(stderr, "%s  %lu %s made at:\n", heading, (unsigned long)record->listing.count,
                    record_class(record)->name);
            heading = "";
            trace_print(&record->origin);
            for (const Record *held = record->listing.holding; held; held = held->listing.next) {
                fprintf(stderr, "    holding %lu %s\n", (unsigned long)held->listing.count,
                        record_class(held)->name);
            }
        }
    }
}

#ifdef REF__WITHOUT_GRAPH /* then no object holds another */
INTERNAL void leaks_print_by_cause(void) {
    leaks_print_groups(" these lack a release:\n", is_survivor, NULL);
}
#endif

SELDOM INTERNAL void leaks_report(const char *when) {
    port_lock(LOCK_RECORDS);
    REF__ATOMIC_STORE(&leaks_are_unreported, false, RELAXED);
    bool is_alone = thread_is_alone(); /* or else another thread may be changing fields */
    if (is_alone) {
        excuse_pooled();
    }
    unsigned long total = 0;
    FOR_EACH_SURVIVOR(record) {
        total++;
    }
    if (total) {
        fprintf(stderr, "refgen: %lu object%s still alive at %s\n", total,
                total == 1 ? " is" : "s are", when);
        if (is_alone) {
            leaks_print_by_cause();
        } else {
            leaks_print_groups("", is_survivor, NULL);
            fputs("  other threads are running, so cycles were not looked for\n", stderr);
        }
        port_symbolize_end();
    }
    FOR_EACH_RECORD(record) { /* these pointers would hide leaks from LeakSanitizer */
        record->listing = (Listing){0};
        if (is_alone && !is_dying(record_object(record))) {
            record->survey = (Survey){0};
        }
    }
    port_unlock(LOCK_RECORDS);
}
