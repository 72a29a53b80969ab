/* The last part of the leak report: each cycle among the survivors, as a path of fields. */
#include "debug.h"

#define MAX_CYCLES_SHOWN 100
#define MAX_STEPS_SHOWN 32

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

SELDOM INTERNAL void leaks_print_cycles(void) {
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
