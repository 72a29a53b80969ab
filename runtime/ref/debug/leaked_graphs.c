/* What the leak report finds by following fields: which survivors hold which, and the cycles. */
#include "debug.h"

#define MAX_CYCLES_SHOWN 100
#define MAX_STEPS_SHOWN 32

/* The next survivor that the fields hold, or NULL. */
static Record *next_held(Ref__Children *children) {
    const Ref__GraphSteps *graph = children->object->ref__class->graph;
    for (const Ref *child; graph && (child = graph->next_child(children, false));) {
        if (is_checked(child) && is_survivor(record_of(child))) {
            return record_of(child);
        }
    }
    return NULL;
}

/* Passes on the deaths of a stack of objects to what they hold. */
INTERNAL void leaks_excuse_held(Record *doomed) {
    while (doomed) {
        Ref__Children children = {.object = record_object(doomed)};
        doomed = doomed->survey.parent;
        for (Record *child; (child = next_held(&children));) {
            leaks_discount(child, 1, &doomed);
        }
    }
}

/* Who holds what */

static bool lacks_a_release(const Record *record) {
    return record->survey.references > record->survey.holders;
}

static bool is_unclaimed(const Record *record) {
    return record->listing.state == UNSEEN;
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

/* Cycles */

static void leaks_print_key(const void *key, const Ref__Type *type) {
    if (type->kind == REF__STRING) {
        fputs("[\"", stderr);
        for (const char *at = ref__text_data(key); *at; at++) {
            if ((unsigned char)*at < ' ') {
                fprintf(stderr, "\\x%02x", *at);
            } else {
                fprintf(stderr, "%s%c", strchr("\"\\", *at) ? "\\" : "", *at);
            }
        }
        fputs("\"]", stderr);
        return;
    }
    uint64_t number = ref__is_plain(type) ? ref__load_integer(key, type) : 0;
    const char *name = type->kind == REF__ENUM ? ref__enum_name(type, (int64_t)number) : NULL;
    if (name || !ref__is_plain(type)) {
        fprintf(stderr, "[%s]", name ? name : "...");
    } else if (type->kind == REF__UNSIGNED) {
        fprintf(stderr, "[%llu]", (unsigned long long)number);
    } else {
        fprintf(stderr, "[%lld]", (long long)number);
    }
}

/* Writes the field that the search is following out of this object. */
static void leaks_print_step(const Record *record) {
    const RefClass *cls = record_class(record);
    const Ref__Field *field = ref__field_at(cls, record->survey.children.field);
    const Ref__Items *items = &record->survey.children.items;
    fprintf(stderr, "%s.%s", cls->name, field->name);
    if (field->shape == REF__LIST) {
        fprintf(stderr, "[%lu]", (unsigned long)items->position - 1);
    } else if (field->shape == REF__MAP) {
        leaks_print_key(items->key, field->key);
    }
    fputs(" -> ", stderr);
}

static void leaks_print_cycle(const Record *first) {
    fputs("  strong cycle: ", stderr);
    const Record *record = first;
    size_t steps = 0;
    do {
        leaks_print_step(record);
        record = record->survey.child;
    } while (record != first && ++steps < MAX_STEPS_SHOWN);
    const Ref *object = record_object(first);
    fprintf(stderr, "%sback to %s %p\n", record == first ? "" : "... -> ", object->ref__class->name,
            (const void *)object);
}

static Record *leaks_enter(Record *record, Record *parent) {
    record->listing.state = ON_PATH;
    record->survey.parent = parent;
    record->survey.children = (Ref__Children){.object = record_object(record)};
    return record;
}

/* A depth-first search that keeps its path in the records. Each edge back into it is a cycle. */
static void leaks_search(Record *start, unsigned long *cycles) {
    for (Record *record = leaks_enter(start, NULL); record;) {
        Record *child = record->survey.child = next_held(&record->survey.children);
        if (!child) {
            record->listing.state = SEARCHED;
            record = record->survey.parent;
        } else if (child->listing.state == UNSEEN) {
            record = leaks_enter(child, record);
        } else if (child->listing.state == ON_PATH && ++*cycles <= MAX_CYCLES_SHOWN) {
            leaks_print_cycle(child);
        }
    }
}

static void leaks_print_cycles(void) {
    unsigned long cycles = 0;
    FOR_EACH_SURVIVOR(record) {
        record->listing.state = UNSEEN;
    }
    FOR_EACH_SURVIVOR(record) {
        if (record->listing.state == UNSEEN) {
            leaks_search(record, &cycles);
        }
    }
    if (cycles > MAX_CYCLES_SHOWN) {
        fprintf(stderr, "  and %lu more strong cycles\n", cycles - MAX_CYCLES_SHOWN);
    }
    if (cycles) {
        fputs("  fix: make a field of each cycle weak, or let go of it with ref_release_cyclic\n",
              stderr);
    }
}

SELDOM INTERNAL void leaks_print_by_cause(void) {
    FOR_EACH_SURVIVOR(record) { /* the records' `held` may be too low, so count afresh */
        Ref__Children children = {.object = record_object(record)};
        for (Record *child; (child = next_held(&children));) {
            child->survey.holders++;
        }
    }
    leaks_print_groups(" these lack a release:\n", lacks_a_release, leaks_claim);
    leaks_print_groups(" only cycles hold these:\n", is_unclaimed, NULL);
    leaks_print_cycles();
}
