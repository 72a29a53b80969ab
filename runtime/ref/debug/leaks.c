/*
 * What ref_shutdown() reports under REF_DEBUG: the survivors that lack a release, with a count of
 * what they hold; then those that only cycles hold; then the cycles.
 */

#define MAX_CYCLES_SHOWN 100
#define MAX_STEPS_SHOWN 32

/* Survivors of one class that were made at one place. */
typedef struct Group {
    const Record *example;
    size_t count;
    Ref__Table *holds; /* from a class to a size_t */
} Group;

typedef struct Groups {
    Ref__Table *table;
    size_t unlisted; /* survivors that there was no memory to count */
} Groups;

static const Ref__Type group_type = {.kind = REF__STRUCT, .size = sizeof(Group)};
static const Ref__Type tally_type = {.kind = REF__UNSIGNED, .size = sizeof(size_t)};

static Record *survivor_from(Link *link) {
    while (link && is_dying(record_object((Record *)link))) {
        link = link->next;
    }
    return (Record *)link;
}

#define FOR_EACH_SURVIVOR(record)                                                                  \
    for (Record * (record) = survivor_from(records); (record);                                     \
         (record) = survivor_from((record)->link.next))

/* Gives the survivor's group, or NULL if there is no memory for it. */
static Group *groups_add(Groups *groups, const Record *record) {
    uint64_t key = hash_pair((uintptr_t)record_object(record)->ref__class,
                             hash_bytes((const char *)&record->origin, sizeof record->origin));
    Group *group = ref__table_find(groups->table, &key);
    if (!group && !groups->unlisted &&
        ref__table_put(NULL, &groups->table, &ref__uint64_type, &key, &group_type,
                       &(Group){.example = record})) {
        group = ref__table_find(groups->table, &key);
    }
    ++*(group ? &group->count : &groups->unlisted);
    return group;
}

static void groups_tally(Groups *groups, Group *group, const RefClass *cls) {
    size_t *count = group ? address_find(group->holds, cls) : NULL;
    if (group && !count && (count = address_add(&group->holds, cls, &tally_type))) {
        *count = 0;
    }
    ++*(count ? count : &groups->unlisted);
}

static void groups_print_and_free(Groups groups, const char *heading) {
    if (groups.table || groups.unlisted) {
        fputs(heading, stderr);
    }
    Group group;
    for (size_t cursor = 0; ref__table_next(groups.table, &cursor, NULL, &group);) {
        fprintf(stderr, "  %zu %s made at:\n", group.count,
                record_object(group.example)->ref__class->name);
        trace_print(&group.example->origin);
        const RefClass *cls;
        size_t count;
        for (size_t at = 0; ref__table_next(group.holds, &at, (void *)&cls, &count);) {
            fprintf(stderr, "    holding %zu %s\n", count, cls->name);
        }
        table_free(group.holds);
    }
    if (groups.unlisted) {
        fprintf(stderr, "  %zu not listed, for lack of memory\n", groups.unlisted);
    }
    table_free(groups.table);
}

/* The records' `held` may be too low, so the fields are counted afresh. */
static void leaks_count_holders(void) {
    FOR_EACH_SURVIVOR(record) {
        record->state = UNSEEN;
        record->holders = 0;
    }
    FOR_EACH_SURVIVOR(record) {
        Children children = {.object = record_object(record)};
        for (const Ref *child; (child = children_next(&children, false));) {
            if (!is_dying(child)) {
                record_of(child)->holders++;
            }
        }
    }
}

static bool lacks_a_release(const Record *record) {
    return references_in(ref__load_count(record_object(record))) > record->holders;
}

/* Lists a survivor, and counts under it all that it reaches and that no other has claimed. */
static void leaks_claim(Groups *groups, Record *root) {
    Group *group = groups_add(groups, root);
    root->state = CLAIMED;
    root->child = NULL; /* here, the next to be looked into */
    for (Record *record = root; record; record = record->child) {
        Children children = {.object = record_object(record)};
        for (const Ref *object; (object = children_next(&children, false));) {
            Record *child = record_of(object);
            if (!is_dying(object) && child->state == UNSEEN && !lacks_a_release(child)) {
                groups_tally(groups, group, object->ref__class);
                child->state = CLAIMED;
                child->child = record->child;
                record->child = child;
            }
        }
    }
}

static void leaks_print_by_cause(void) {
    Groups unreleased = {0};
    Groups in_cycles = {0};
    leaks_count_holders();
    FOR_EACH_SURVIVOR(record) {
        if (lacks_a_release(record)) {
            leaks_claim(&unreleased, record);
        }
    }
    FOR_EACH_SURVIVOR(record) {
        if (record->state == UNSEEN) {
            groups_add(&in_cycles, record);
        }
    }
    groups_print_and_free(unreleased, " these lack a release:\n");
    groups_print_and_free(in_cycles, " only cycles hold these:\n");
}

static void leaks_print_all(void) {
    Groups all = {0};
    FOR_EACH_SURVIVOR(record) {
        groups_add(&all, record);
    }
    groups_print_and_free(all, "");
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
        fputs("  fix: make a field of each cycle weak, or let go of it with ref_release_cyclic\n",
              stderr);
    }
}

/* Fields can be read only while no other thread may be changing them. */
INTERNAL void leaks_report(bool alone) {
    port_lock(LOCK_RECORDS);
    size_t total = 0;
    FOR_EACH_SURVIVOR(record) {
        total++;
    }
    if (total) {
        fprintf(stderr, "refgen: %zu object%s still alive at ref_shutdown\n", total,
                total == 1 ? " is" : "s are");
        if (alone) {
            leaks_print_by_cause();
            leaks_print_cycles();
        } else {
            leaks_print_all();
            fputs("  other threads are running, so cycles were not looked for\n", stderr);
        }
        port_symbolize_end();
    }
    port_unlock(LOCK_RECORDS);
}
