/* Members: counting the links among them, and letting them go. */
#include "history.h"

static const Ref__Type tally_type = {.kind = REF__STRUCT, .size = sizeof(Tally)};

/* Has the next survey see whether it is in the graph. */
static void member_touch(Journal *journal, HistoryMember *member) {
    if (!member->is_touched) {
        member->is_touched = true;
        member->next_touched = journal->touched;
        journal->touched = member;
    }
}

/* Has the next sweep see whether anything holds it, unless the graph does. */
static void member_loosen(Journal *journal, HistoryMember *member) {
    if (!member->is_loose && !member->is_in_graph) {
        member->is_loose = true;
        member->next_loose = journal->loose;
        journal->loose = member;
    }
}

/* Links */

/* The context of a walk over one member's links. */
typedef struct LinkCount {
    Journal *journal;
    HistoryMember *owner;
    size_t counted;
} LinkCount;

static bool count_weak_link(Journal *journal, HistoryMember *owner, const Ref *target) {
    Tally *linkers = history_table_add(&journal->linkers, (uintptr_t)target, &tally_type);
    return linkers && tally_add(linkers, owner);
}

static bool count_link(Ref *target, bool is_weak, void *context) {
    LinkCount *links = context;
    HistoryMember *member = is_weak ? NULL : member_for(links->journal, target);
    bool counted = is_weak ? count_weak_link(links->journal, links->owner, target)
                           : ref__require(member) && tally_add(&member->holders, links->owner);
    if (counted && member && links->owner->is_in_graph && !member->is_in_graph) {
        member_touch(links->journal, member);
    }
    links->counted += counted;
    return counted;
}

/* Ends the walk once it has taken back as many links as were `counted`. */
static bool uncount_link(Ref *target, bool is_weak, void *context) {
    LinkCount *links = context;
    Journal *journal = links->journal;
    if (!links->counted--) {
        return false;
    }
    Tally *linkers = is_weak ? ref__table_find_word(journal->linkers, (uintptr_t)target) : NULL;
    if (linkers) {
        tally_remove(linkers, links->owner);
        if (!linkers->first && !linkers->others) {
            ref__table_remove_word(&journal->linkers, (uintptr_t)target);
        }
    }
    HistoryMember *member = is_weak ? NULL : member_for(journal, target);
    if (member) {
        tally_remove(&member->holders, links->owner);
        member_loosen(journal, member);
        if (member->is_in_graph && links->owner->is_in_graph) {
            member->lost_holder = true;
            member_touch(journal, member);
        }
    }
    return true;
}

/* Notes that the owner's field has these rows: all of them, or on failure none. */
static bool count_links(Journal *journal, HistoryMember *owner, Rows rows,
                        const Ref__Field *field) {
    LinkCount links = {journal, owner, 0};
    if (each_link_in_rows(rows, field, count_link, &links)) {
        return true;
    }
    each_link_in_rows(rows, field, uncount_link, &links);
    return false;
}

static void uncount_links(Journal *journal, HistoryMember *owner, Rows rows,
                          const Ref__Field *field) {
    each_link_in_rows(rows, field, uncount_link, &(LinkCount){journal, owner, SIZE_MAX});
}

/* Letting go */

/* The object is no longer recorded, but it is kept alive until release_retired(). */
static void member_retire(Journal *journal, HistoryMember *member) {
    if (!(member->object->ref__class->flags & REF__IMMUTABLE)) {
        member->object->ref__extra &= ~REF__RECORDED;
    }
    ref__table_clear(&member->holders.others);
    member->via = journal->retired;
    journal->retired = member;
}

/* Retires members that only hold each other, and are linked by `via`. The caller has the lock. */
static void members_remove(Journal *journal, HistoryMember *first) {
    for (HistoryMember *member = first; member; member = member->via) {
        index_remove(&journal->members, member);
        HistoryMember **named = ref__table_find_word(journal->by_id, member->id);
        if (named && *named == member) {
            ref__table_remove_word(&journal->by_id, member->id);
        }
    }
    for (HistoryMember *member = first, *next; member; member = next) {
        next = member->via;
        each_link_of(member->object, uncount_link, &(LinkCount){journal, member, SIZE_MAX});
        member_retire(journal, member);
    }
}

/* Retires every member, whatever state the records are in. */
static void members_remove_all(Journal *journal) {
    ref__lock_histories();
    HistoryMember *all = index_take_all(&journal->members);
    ref__unlock_histories();
    for (HistoryMember *member = all; member; member = member->next_in_bucket) {
        member_retire(journal, member);
    }
    Tally linkers;
    for (size_t cursor = 0; ref__table_next(journal->linkers, &cursor, NULL, &linkers);) {
        ref__table_clear(&linkers.others);
    }
    ref__table_clear(&journal->linkers);
    ref__table_clear(&journal->by_id);
    journal->root = journal->touched = journal->crossed = journal->loose = NULL;
}

/* Releases the first of a list of retired members, and takes it off the list. */
static void release_first_retired(HistoryMember **list) {
    HistoryMember *member = *list;
    Ref *object = member->object;
    *list = member->via;
    ref__free(member, sizeof *member);
    ref__release(object);
}

/* An array that holds itself, so that it is still there if ref_release_cyclic() lacks memory. */
static RefArray *garbage_array(Journal *journal) {
    RefArray *array = (RefArray *)ref__retain(ref_weak_get(&journal->garbage));
    if (array) {
        return array;
    }
    array = ref_array_new();
    if (array && ref_array_append(array, REF(array))) {
        ref_weak_set(&journal->garbage, array);
        return array;
    }
    ref_release(array);
    return NULL;
}

/*
 * Releases the retired members, which may run users' code. Those with another holder may be in
 * cycles, so they are released together. If memory runs out for that, they wait for the next call.
 */
static void release_retired(Journal *journal) {
    HistoryMember *oldest_first = NULL;
    for (HistoryMember *member; (member = journal->retired); oldest_first = member) {
        journal->retired = member->via;
        member->via = oldest_first;
    }
    RefError error = ref_last_error();
    RefArray *held = journal->garbage.ref__target ? garbage_array(journal) : NULL;
    while (oldest_first) {
        HistoryMember *member = oldest_first;
        bool is_simple = ref__count(member->object) == 1 || ref__is_recorded(member->object) ||
                         !(member->object->ref__class->flags & REF__NESTS);
        if (is_simple ||
            ((held || (held = garbage_array(journal))) && ref_array_append(held, member->object))) {
            release_first_retired(&oldest_first);
        } else {
            oldest_first = member->via;
            member->via = journal->retired;
            journal->retired = member;
        }
    }
    if (ref_release_cyclic(held)) {
        ref_weak_clear(&journal->garbage);
    }
    ref__fail(error);
}

/* For a history that is dying, and so cannot wait for memory. Only cycles can leak. */
static void release_without_cycles(Journal *journal) {
    RefArray *held = journal->garbage.ref__target ? garbage_array(journal) : NULL;
    if (held) {
        ref_array_clear(held);
        ref_release(held);
    }
    ref_weak_clear(&journal->garbage);
    while (journal->retired) {
        release_first_retired(&journal->retired);
    }
}
