/*
 * Finding an object's member. The runtime's own table would scatter neighbours, and starting a
 * history would spend most of its time there. This one keeps the objects of one page of memory
 * together, and chains members through themselves, so adding one cannot fail.
 */
#include "history.h"

static inline HistoryMember **index_bucket(const MemberIndex *index, const Ref *object) {
    uint64_t address = (uintptr_t)object;
    uint64_t start_of_page = (address >> 12) * UINT64_C(0x9E3779B97F4A7C15) >> 32;
    return &index->buckets[(start_of_page + (address >> 4)) & (index->size - 1)];
}

static inline HistoryMember *member_for(const Journal *journal, const Ref *object) {
    HistoryMember *member = *index_bucket(&journal->members, object);
    while (member && member->object != object) {
        member = member->next_in_bucket;
    }
    return member;
}

static void index_init(MemberIndex *index) {
    *index = (MemberIndex){.buckets = &index->only_bucket, .size = 1};
}

static inline void index_link(MemberIndex *index, HistoryMember *member) {
    HistoryMember **bucket = index_bucket(index, member->object);
    member->next_in_bucket = *bucket;
    *bucket = member;
    index->count++;
}

/* Empties the index, and returns its members, linked by `next_in_bucket`. */
static HistoryMember *index_take_all(MemberIndex *index) {
    HistoryMember *all = NULL;
    for (size_t i = 0; i < index->size; i++) {
        for (HistoryMember *member; (member = index->buckets[i]); all = member) {
            index->buckets[i] = member->next_in_bucket;
            member->next_in_bucket = all;
        }
    }
    if (index->size > 1) {
        ref__free((void *)index->buckets, index->size * sizeof(HistoryMember *));
    }
    index_init(index);
    return all;
}

/* If there is no memory for this, the chains only get longer. */
static void index_reserve(MemberIndex *index, size_t count) {
    size_t size = index->size;
    while (size < count) {
        size *= 2;
    }
    void *buckets = size > index->size ? ref__allocate(size * sizeof(HistoryMember *)) : NULL;
    if (!buckets) {
        return;
    }
    HistoryMember *all = index_take_all(index);
    index->buckets = (HistoryMember **)memset(buckets, 0, size * sizeof(HistoryMember *));
    index->size = size;
    for (HistoryMember *member; (member = all);) {
        all = member->next_in_bucket;
        index_link(index, member);
    }
}

/* Adds `count` members, which are linked by `via`. */
static void index_add(MemberIndex *index, HistoryMember *first, size_t count) {
    RefError error = ref_last_error();
    index_reserve(index, index->count + count);
    ref__fail(error);
    for (HistoryMember *member = first; member; member = member->via) {
        index_link(index, member);
    }
}

static void index_remove(MemberIndex *index, const HistoryMember *member) {
    HistoryMember **place = index_bucket(index, member->object);
    while (*place != member) {
        place = &(*place)->next_in_bucket;
    }
    *place = member->next_in_bucket;
    index->count--;
}
