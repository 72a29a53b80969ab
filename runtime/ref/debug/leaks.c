/* What ref_shutdown() reports under REF_DEBUG: the survivors, and the cycles among them. */

#define MAX_CYCLES_SHOWN 100
#define MAX_STEPS_SHOWN 32

/* Survivors of one class that were made at one place. */
typedef struct Group {
    const Record *example;
    size_t count;
} Group;

static const Ref__Type group_type = {.kind = REF__STRUCT, .size = sizeof(Group)};

static Record *survivor_from(Link *link) {
    while (link && is_dying(record_object((Record *)link))) {
        link = link->next;
    }
    return (Record *)link;
}

#define FOR_EACH_SURVIVOR(record)                                                                  \
    for (Record * (record) = survivor_from(records.live); (record);                                \
         (record) = survivor_from((record)->link.next))

static size_t leaks_print_groups(void) {
    Ref__Table *groups = NULL;
    size_t total = 0;
    size_t unlisted = 0;
    FOR_EACH_SURVIVOR(record) {
        uint64_t key = hash_pair((uintptr_t)record_object(record)->ref__class,
                                 hash_bytes((const char *)record->origin, sizeof record->origin));
        Group *group = ref__table_find(groups, &key);
        if (group) {
            group->count++;
        } else if (unlisted || !ref__table_put(NULL, &groups, &ref__uint64_type, &key, &group_type,
                                               &(Group){record, 1})) {
            unlisted++;
        }
        total++;
    }
    if (total) {
        fprintf(stderr, "refgen: %zu object%s still alive at ref_shutdown\n", total,
                total == 1 ? " is" : "s are");
    }
    Group group;
    for (size_t cursor = 0; ref__table_next(groups, &cursor, NULL, &group);) {
        fprintf(stderr, "  %zu %s made at:\n", group.count,
                record_object(group.example)->ref__class->name);
        record_print_origin(group.example);
    }
    if (unlisted) {
        fprintf(stderr, "  %zu not listed, for lack of memory\n", unlisted);
    }
    table_free(groups);
    return total;
}

/* Writes the field that the search is following out of this object. */
static void leaks_print_step(const Record *record) {
    const RefClass *cls = record_object(record)->ref__class;
    const Ref__Field *field = ref__field_at(cls, record->children.field);
    const Ref__Items *items = &record->children.items;
    fprintf(stderr, "%s.%s", cls->name, field->name);
    if (field->shape == REF__LIST) {
        fprintf(stderr, "[%zu]", items->position - 1);
    } else if (field->shape == REF__MAP) {
        fputc('[', stderr);
        print_plain(stderr, items->key, field->key);
        fputc(']', stderr);
    }
    fputs(" -> ", stderr);
}

static void leaks_print_cycle(const Record *first) {
    fputs("  strong cycle: ", stderr);
    const Record *record = first;
    size_t steps = 0;
    do {
        leaks_print_step(record);
        record = record->child;
    } while (record != first && ++steps < MAX_STEPS_SHOWN);
    const Ref *object = record_object(first);
    fprintf(stderr, "%sback to %s %p\n", record == first ? "" : "... -> ", object->ref__class->name,
            (const void *)object);
}

static Record *leaks_enter(Record *record, Record *parent) {
    record->state = ON_PATH;
    record->parent = parent;
    record->children = (Children){.object = record_object(record)};
    return record;
}

/* A depth-first search that keeps its path in the records. Each edge back into it is a cycle. */
static void leaks_search(Record *start, size_t *cycles) {
    for (Record *record = leaks_enter(start, NULL); record;) {
        const Ref *child = children_next(&record->children, false);
        if (!child) {
            record->state = SEARCHED;
            record = record->parent;
        } else if (!is_dying(child)) {
            record->child = record_of(child);
            if (record->child->state == UNSEEN) {
                record = leaks_enter(record->child, record);
            } else if (record->child->state == ON_PATH && ++*cycles <= MAX_CYCLES_SHOWN) {
                leaks_print_cycle(record->child);
            }
        }
    }
}

static void leaks_print_cycles(void) {
    size_t cycles = 0;
    FOR_EACH_SURVIVOR(record) {
        record->state = UNSEEN;
    }
    FOR_EACH_SURVIVOR(record) {
        if (record->state == UNSEEN) {
            leaks_search(record, &cycles);
        }
    }
    if (cycles > MAX_CYCLES_SHOWN) {
        fprintf(stderr, "  and %zu more strong cycles\n", cycles - MAX_CYCLES_SHOWN);
    }
    if (cycles) {
        fputs("  fix: clear a field of each cycle before its last release, or make one weak\n",
              stderr);
    }
}

/* Fields can be read only while no other thread may be changing them. */
INTERNAL void leaks_report(bool alone) {
    port_lock(LOCK_RECORDS);
    if (leaks_print_groups()) {
        if (alone) {
            leaks_print_cycles();
        } else {
            fputs("  other threads are running, so cycles were not looked for\n", stderr);
        }
    }
    port_unlock(LOCK_RECORDS);
}
