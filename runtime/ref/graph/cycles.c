/*
 * Releasing a graph that may have cycles.
 *
 * The objects that the root reaches are the *members*. A *component* is a set of members that all
 * reach each other, or a single member that is on no cycle. Components die one at a time, holders
 * first. So a destroy hook finds whatever lies below its own cycle alive, as after a plain release.
 *
 * A member whose count is more than the references from its own component is held from outside,
 * and lives on with all that it reaches. The rest are *condemned*: their counts are set to 0 while
 * their hooks run. Their true counts are kept here meanwhile, so that one that a hook has retained
 * is not freed.
 */
#include "graph.h"

#define NO_MEMBER UINT32_MAX

typedef struct Member {
    Ref *object;
    uint32_t low;       /* the lowest index that it is known to reach, among those still open */
    uint32_t component; /* the index of its component's first member; NO_MEMBER while it is open */
    uint32_t next;      /* among the open members, and later in the order of death */
    uint32_t inside;    /* references from its component, and the one that is held here */
    int32_t count;      /* the true one, while it is condemned */
    bool is_condemned;
    bool lives;
    struct Member *next_to_mark;
} Member;

static const Ref__Type member_type = {.kind = REF__STRUCT, .size = sizeof(Member)};

typedef struct Collection {
    DyingCounts counts; /* first, so that its function can find the rest */
    DyingCounts *outer; /* that of the collection whose hook began this one, or NULL */
    Ref__Table *members;
    uint32_t open;  /* the newest member whose component is not known yet */
    uint32_t first; /* in the order of death */
    bool counts_changed;
} Collection;

static Member *member_at(const Collection *collection, uint32_t index) {
    const Ref__Table *members = collection->members;
    return index == NO_MEMBER ? NULL : entry_item(members, table_entry(members, index));
}

/* Another thread may hold a shared object, and a history holds one that it records. */
static bool can_be_collected(const Ref *object) {
    return !is_shared(object) && !ref__is_recorded(object);
}

/* Finding the components: Tarjan's algorithm, with a list in place of recursion. */

/* A reference to follow or, with no object, the end of the holder's references. */
typedef struct SearchStep {
    Ref *object;
    uint32_t holder;
    uint32_t ended; /* the member whose references have all been followed, if there is no object */
} SearchStep;

static void member_reaches(const Collection *collection, uint32_t holder, const Member *other) {
    Member *member = member_at(collection, holder);
    if (member && other->component == NO_MEMBER && other->low < member->low) {
        member->low = other->low;
    }
}

/* Returns false if memory ran out. */
static bool search_enter(Collection *collection, Ref__List *steps, SearchStep step) {
    Member *member = address_find(collection->members, step.object);
    if (member) {
        member_reaches(collection, step.holder, member);
        return true;
    }
    if (is_dying(step.object) || !can_be_collected(step.object)) {
        return true;
    }
    uint32_t index = (uint32_t)ref__table_count(collection->members);
    if (!(member = address_add(&collection->members, step.object, &member_type))) {
        return false;
    }
    *member = (Member){
        .object = step.object, .low = index, .component = NO_MEMBER, .next = collection->open};
    collection->open = index;
    bool pushed = ref__list_push(steps, &(SearchStep){NULL, step.holder, index}, sizeof step);
    Children children = {.object = step.object};
    for (Ref *child; pushed && (child = children_next(&children, false));) {
        pushed = ref__list_push(steps, &(SearchStep){child, index, NO_MEMBER}, sizeof step);
    }
    return pushed;
}

/* A component is found after all that it reaches, so it goes before those in the order of death. */
static void search_leave(Collection *collection, SearchStep step) {
    const Member *ended = member_at(collection, step.ended);
    member_reaches(collection, step.holder, ended);
    while (ended->low == step.ended && ended->component == NO_MEMBER) {
        uint32_t index = collection->open;
        Member *member = member_at(collection, index);
        collection->open = member->next;
        member->component = step.ended;
        member->next = collection->first;
        collection->first = index;
    }
}

static bool collection_gather(Collection *collection, Ref *root) {
    Ref__List steps = {0};
    bool gathered = search_enter(collection, &steps, (SearchStep){root, NO_MEMBER, NO_MEMBER});
    for (SearchStep step; gathered && list_pop(&steps, &step, sizeof step);) {
        if (step.object) {
            gathered = search_enter(collection, &steps, step);
        } else {
            search_leave(collection, step);
        }
    }
    list_free(&steps, sizeof(SearchStep));
    return gathered;
}

/* One component. It is named by its first member. */

static Member *component_next(const Collection *collection, const Member *member) {
    Member *next = member_at(collection, member->next);
    return next && next->component == member->component ? next : NULL;
}

/* The next child that is in the holder's component and is not known to live, or NULL. */
static Member *component_child(const Collection *collection, const Member *holder,
                               Children *children) {
    for (const Ref *object; (object = children_next(children, false));) {
        Member *child = address_find(collection->members, object);
        if (child && child->component == holder->component && !child->lives) {
            return child;
        }
    }
    return NULL;
}

static void component_mark(const Collection *collection, Member *held) {
    held->lives = true;
    for (Member *member = held; member; member = member->next_to_mark) {
        Children children = {.object = member->object};
        for (Member *child; (child = component_child(collection, member, &children));) {
            child->lives = true;
            child->next_to_mark = member->next_to_mark;
            member->next_to_mark = child;
        }
    }
}

/* Marks the members that something outside the component keeps alive. */
static void component_find_living(const Collection *collection, Member *first) {
    for (Member *member = first; member; member = component_next(collection, member)) {
        member->inside = 1;
    }
    for (Member *member = first; member; member = component_next(collection, member)) {
        Children children = {.object = member->object};
        for (Member *child; (child = component_child(collection, member, &children));) {
            child->inside++;
        }
    }
    for (Member *member = first; member; member = component_next(collection, member)) {
        /* A hook's release of a dying object that it did not own does nothing. */
        if (member->is_condemned && member->count < (int32_t)member->inside) {
            member->count = (int32_t)member->inside;
        }
        uint32_t count =
            member->is_condemned ? (uint32_t)member->count : ref__count(member->object);
        if (!member->lives && (count > member->inside || !can_be_collected(member->object))) {
            component_mark(collection, member);
        }
    }
}

static void component_each_dying(const Collection *collection, Member *first,
                                 void (*step)(Ref *object)) {
    for (Member *member = first; member; member = component_next(collection, member)) {
        if (!member->lives) {
            step(member->object);
        }
    }
}

static void count_replace_references(Ref *object, uint32_t references) {
    uint32_t count = ref__load_count(object);
    count_store(object, count - references_in(count) + references);
}

/* Ends the time in which the hooks run. Those that live on get their counts back. */
static void member_settle(Member *member) {
    if (member->is_condemned && member->lives) {
        count_replace_references(member->object, (uint32_t)member->count);
    } else if (member->is_condemned && is_checked(member->object)) {
        checks.cyclic_death(member->object);
    }
    member->is_condemned = false;
}

static void component_release(Collection *collection, Member *first) {
    component_find_living(collection, first);
    for (Member *member = first; member; member = component_next(collection, member)) {
        if (!member->lives) {
            member->is_condemned = true;
            member->count = (int32_t)member->inside;
            count_replace_references(member->object, 0);
        }
    }
    collection->counts_changed = false;
    component_each_dying(collection, first, object_announce_death);
    if (collection->counts_changed) {
        component_find_living(collection, first);
    }
    for (Member *member = first; member; member = component_next(collection, member)) {
        member_settle(member);
    }
    component_each_dying(collection, first, object_release_fields);
    component_each_dying(collection, first, object_destroy);
    for (Member *member = first; member; member = component_next(collection, member)) {
        ref__release(member->lives ? member->object : NULL);
    }
}

static void collection_count(DyingCounts *counts, const Ref *object, int change) {
    Collection *collection = (Collection *)counts;
    Member *member = address_find(collection->members, object);
    if (member && member->is_condemned) {
        member->count += change;
        collection->counts_changed = true;
    } else if (collection->outer) {
        collection_count(collection->outer, object, change);
    }
}

/* Each member is held until its turn, so that no hook can free it. The caller's holds the root. */
static void collection_release(Collection *collection) {
    for (uint32_t i = 1; i < collection->members->count; i++) {
        ref__retain(member_at(collection, i)->object);
    }
    collection->outer = dying_counts_exchange(&collection->counts);
    for (uint32_t i = collection->first; i != NO_MEMBER; i = member_at(collection, i)->next) {
        if (member_at(collection, i)->component == i) {
            component_release(collection, member_at(collection, i));
        }
    }
    dying_counts_exchange(collection->outer);
}

bool ref__release_cyclic(Ref *object) {
    if (!object) {
        return true;
    }
    if (is_checked(object)) {
        checks.cyclic_release(object);
    }
    Collection collection = {.counts = {collection_count}, .open = NO_MEMBER, .first = NO_MEMBER};
    bool gathered = collection_gather(&collection, object);
    if (gathered && collection.members) {
        collection_release(&collection);
    } else {
        ref__release(object);
    }
    table_free(collection.members);
    return gathered || ref__fail(REF_ERROR_MEMORY);
}
