/*
 * Releasing a graph that may have cycles. An object whose count is more than the references to it
 * from within the graph is held from outside, and lives on with all that it reaches. The rest die.
 */
#include "graph.h"

typedef struct Member {
    Ref *object;
    uint32_t inside; /* references from other members, and the one that is being released */
    bool lives;
    struct Member *next; /* among those that live, and whose children are yet to be marked */
} Member;

static const Ref__Type member_type = {.kind = REF__STRUCT, .size = sizeof(Member)};

/* The table keeps its order, so it is also the queue of a breadth-first walk. */
static Member *member_at(const Ref__Table *members, size_t index) {
    return entry_item(members, table_entry(members, index));
}

/*
 * Counts a reference to the object. Another thread may hold a shared one, and a history holds one
 * that it records, so those are no members.
 */
static bool members_count(Ref__Table **members, Ref *object) {
    if (is_shared(object) || is_dying(object) || ref__is_recorded(object)) {
        return true;
    }
    Member *member = address_find(*members, object);
    if (member) {
        member->inside++;
    } else if ((member = address_add(members, object, &member_type))) {
        *member = (Member){.object = object, .inside = 1};
    }
    return member != NULL;
}

static bool members_gather(Ref__Table **members, Ref *root) {
    bool gathered = members_count(members, root);
    for (size_t i = 0; gathered && i < ref__table_count(*members); i++) {
        Children children = {.object = member_at(*members, i)->object};
        for (Ref *child; gathered && (child = children_next(&children, false));) {
            gathered = members_count(members, child);
        }
    }
    return gathered;
}

static void members_keep(const Ref__Table *members, Member *held) {
    held->lives = true;
    for (Member *member = held; member; member = member->next) {
        Children children = {.object = member->object};
        for (const Ref *object; (object = children_next(&children, false));) {
            Member *child = address_find(members, object);
            if (child && !child->lives) {
                child->lives = true;
                child->next = member->next;
                member->next = child;
            }
        }
    }
}

static void members_each_dead(const Ref__Table *members, void (*step)(Ref *object)) {
    for (size_t i = 0; i < members->count; i++) {
        const Member *member = member_at(members, i);
        if (!member->lives) {
            step(member->object);
        }
    }
}

/* From now on its weak references read NULL, and the fields that hold it release nothing. */
static void member_condemn(Ref *object) {
    count_store(object, ref__load_count(object) & REF__CHECKED);
    if (is_checked(object)) {
        checks.cyclic_death(object);
    }
}

/* False if the root lives on, and so all the others do. */
static bool members_destroy_unheld(const Ref__Table *members) {
    for (size_t i = 0; i < members->count; i++) {
        Member *member = member_at(members, i);
        if (!member->lives && ref__count(member->object) > member->inside) {
            members_keep(members, member);
        }
    }
    if (member_at(members, 0)->lives) {
        return false;
    }
    members_each_dead(members, member_condemn);
    members_each_dead(members, object_announce_death);
    members_each_dead(members, object_release_fields);
    members_each_dead(members, object_destroy);
    return true;
}

bool ref__release_cyclic(Ref *object) {
    if (!object) {
        return true;
    }
    if (is_checked(object)) {
        checks.cyclic_release(object);
    }
    Ref__Table *members = NULL;
    bool gathered = members_gather(&members, object);
    bool destroyed = gathered && members && members_destroy_unheld(members);
    table_free(members);
    if (!destroyed) {
        ref__release(object);
    }
    return gathered || ref__fail(REF_ERROR_MEMORY);
}
