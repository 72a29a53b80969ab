/*
 * The leak report. A *survivor* is an object that would still be alive if every pool were cleared.
 * First come the survivors that lack a release, with a count of what they hold; then those that
 * only cycles hold; then the cycles. Survivors of one class that were made at one place are a
 * *group*, for which the first of them stands.
 */
#include "debug.h"

#define GROUP_BUCKETS 128

static bool is_survivor(const Record *record) {
    return !is_dying(record_object(record)) && record->listing.state != EXCUSED;
}

INTERNAL Record *survivor_after(Record *record) {
    do {
        record = records_after(record);
    } while (record && !is_survivor(record));
    return record;
}

/* The next survivor that the fields hold, or NULL. */
INTERNAL Record *next_held(Ref__Children *children) {
    const Ref__GraphSteps *graph = children->object->ref__class->graph;
    for (const Ref *child; graph && (child = graph->next_child(children, false));) {
        if (is_checked(child) && is_survivor(record_of(child))) {
            return record_of(child);
        }
    }
    return NULL;
}

/* Takes references off an object. If none is left, it joins the stack of those that would die. */
static void discount(Record *record, uint32_t references, Record **doomed) {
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
        discount(record, record->pooled, &doomed);
    }
    while (doomed) {
        Ref__Children children = {.object = record_object(doomed)};
        doomed = doomed->survey.parent;
        for (Record *child; (child = next_held(&children));) {
            discount(child, 1, &doomed);
        }
    }
}

/* Groups */

typedef struct Groups {
    Record *buckets[GROUP_BUCKETS];
} Groups;

/* Counts a survivor in its group, and returns the one that stands for the group. */
static Record *groups_add(Groups *groups, Record *record) {
    uintptr_t hash = (uintptr_t)record_class(record);
    for (size_t i = 0; i < TRACE_FRAMES; i++) {
        hash = (hash * 31) + (uintptr_t)record->origin.frames[i];
    }
    Record **place = &groups->buckets[hash % (GROUP_BUCKETS - 1)];
    while (*place && (record_class(*place) != record_class(record) ||
                      memcmp(&(*place)->origin, &record->origin, sizeof(Trace)) != 0)) {
        place = &(*place)->listing.next;
    }
    *place = *place ? *place : record;
    (*place)->listing.count++;
    return *place;
}

/* Counts an object among those of its class that a group holds. */
static void group_add_held(Record *group, Record *held) {
    Record **place = &group->listing.holding;
    while (*place && record_class(*place) != record_class(held)) {
        place = &(*place)->listing.next;
    }
    *place = *place ? *place : held;
    (*place)->listing.count++;
}

/* Prints the groups of the survivors that `belongs` accepts, under a heading if there are any. */
static void groups_print(const char *heading, bool (*belongs)(const Record *record)) {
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

/* Causes */

static bool lacks_a_release(const Record *record) {
    return record->survey.references > record->survey.holders;
}

static bool is_unclaimed(const Record *record) {
    return record->listing.state == UNSEEN;
}

/* Counts under a group all that one of its survivors reaches and that no other has claimed. */
static void leaks_claim(Record *group, Record *root) {
    root->listing.state = CLAIMED;
    for (Record *record = root; record; record = record->survey.child) { /* `child` is a queue */
        Ref__Children children = {.object = record_object(record)};
        for (Record *child; (child = next_held(&children));) {
            if (is_unclaimed(child) && !lacks_a_release(child)) {
                group_add_held(group, child);
                child->listing.state = CLAIMED;
                child->survey.child = record->survey.child;
                record->survey.child = child;
            }
        }
    }
}

static void leaks_print_by_cause(void) {
    FOR_EACH_SURVIVOR(record) { /* the records' `held` may be too low, so count afresh */
        Ref__Children children = {.object = record_object(record)};
        for (Record *child; (child = next_held(&children));) {
            child->survey.holders++;
        }
    }
    Groups groups = {{NULL}};
    FOR_EACH_SURVIVOR(record) {
        if (lacks_a_release(record)) {
            leaks_claim(groups_add(&groups, record), record);
        }
    }
    groups_print(" these lack a release:\n", lacks_a_release);
    groups = (Groups){{NULL}};
    FOR_EACH_SURVIVOR(record) {
        if (is_unclaimed(record)) {
            groups_add(&groups, record);
        }
    }
    groups_print(" only cycles hold these:\n", is_unclaimed);
}

static void leaks_print_all(void) {
    Groups groups = {{NULL}};
    FOR_EACH_SURVIVOR(record) {
        groups_add(&groups, record);
    }
    groups_print("", is_unclaimed);
}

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
#ifndef REF__WITHOUT_GRAPH
            leaks_print_cycles();
#endif
        } else {
            leaks_print_all();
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
