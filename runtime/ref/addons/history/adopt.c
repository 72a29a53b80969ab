/* Making members of an object and of all that it reaches. */
#include "history.h"

/* A breadth-first walk, whose queue is the new members, linked by `via`. */
typedef struct Adoption {
    Journal *journal;
    bool is_in_graph;
    HistoryMember *owner; /* whose links are being followed */
    HistoryMember *last;
    HistoryMember *unindexed; /* the first of those that the index lacks, and their number */
    size_t unindexed_count;
} Adoption;

static inline bool may_be_adopted(const Ref *object) {
    uint32_t flags = object->ref__class->flags;
    uint32_t count = ref__load_count(object);
    bool is_alive = count & ~(REF__SHARED | REF__CHECKED);
    return is_alive && (flags & REF__IMMUTABLE || (flags & REF__TRACKED && !(count & REF__SHARED) &&
                                                   !ref__is_recorded(object)));
}

/* Returns one that is all zero. Starting a history makes one for each object. */
REF__ALWAYS_INLINE HistoryMember *member_allocate(void) {
    const size_t size = sizeof(HistoryMember);
    char *block = ref__cache_take(size);
    block = REF__LIKELY(block) ? block : ref__allocate(size);
    if (block) {
        ref__fetch_next_page(block);
        /* In halves, since GCC would zero the whole with x86's slow `rep stos`. */
        memset(block, 0, size / 2);
        memset(block + (size / 2), 0, size - (size / 2));
    }
    return (HistoryMember *)(void *)block;
}

REF__ALWAYS_INLINE HistoryMember *adoption_add(Adoption *adoption, Ref *object) {
    Journal *journal = adoption->journal;
    HistoryMember *member = ref__require(may_be_adopted(object)) ? member_allocate() : NULL;
    if (!member) {
        return NULL;
    }
    member->object = ref__retain(object);
    member->id = ++journal->last_id;
    member->is_in_graph = member->was_in_graph = adoption->is_in_graph;
    if (!(object->ref__class->flags & REF__IMMUTABLE)) {
        object->ref__extra |= REF__RECORDED;
    }
    if (adoption->last) {
        adoption->last->via = member;
    }
    if (!adoption->unindexed_count++) {
        adoption->unindexed = member;
    }
    return adoption->last = member;
}

/* A tree needs no lookup until its walk has ended, and then the index can grow in one step. */
static void adoption_update_index(Adoption *adoption) {
    if (adoption->unindexed_count) {
        index_add(&adoption->journal->members, adoption->unindexed, adoption->unindexed_count);
        adoption->unindexed_count = 0;
    }
}

static inline bool adopt_link(Ref *target, bool is_weak, void *context) {
    Adoption *adoption = context;
    if (is_weak) {
        return count_weak_link(adoption->journal, adoption->owner, target);
    }
    HistoryMember *member = NULL;
    if (ref__is_recorded(target) || target->ref__class->flags & REF__IMMUTABLE) {
        adoption_update_index(adoption);
        member = member_for(adoption->journal, target);
    }
    return (member || (member = adoption_add(adoption, target))) &&
           tally_add(&member->holders, adoption->owner);
}

/*
 * Makes members of the object and of all that it reaches, or on failure of none. Returns the
 * object's. The root and what it reaches start in the graph; others enter at the next survey.
 */
static HistoryMember *adopt(Journal *journal, Ref *object, bool is_root) {
    HistoryMember *first = member_for(journal, object);
    if (first) {
        return first;
    }
    ref__lock_histories();
    Adoption adoption = {.journal = journal, .is_in_graph = is_root};
    adoption.owner = first = adoption_add(&adoption, object);
    while (adoption.owner && each_link_of_inline(adoption.owner->object, adopt_link, &adoption)) {
        adoption.owner = adoption.owner->via;
    }
    adoption_update_index(&adoption);
    if (adoption.owner) {
        HistoryMember *earlier = journal->retired;
        members_remove(journal, first);
        while (journal->retired != earlier) {
            release_first_retired(&journal->retired); /* none dies: the caller holds them */
        }
        first = NULL;
    }
    ref__unlock_histories();
    for (HistoryMember *member = is_root ? NULL : first; member; member = member->via) {
        member_loosen(journal, member);
    }
    return first;
}
