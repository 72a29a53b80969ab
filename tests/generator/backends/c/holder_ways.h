/* Each field of a Holder behind the same two functions. */
#ifndef HOLDER_WAYS_H
#define HOLDER_WAYS_H

#include "testing.h"

#include "holders.h"

typedef enum Policy { DEEP, DETACH, SHARE, RESET } Policy;

typedef struct Way {
    const char *name;
    Policy policy;
    bool compared;
    bool (*store)(Holder *, Ref *); /* replaces a single object, and adds to a container */
    Ref *(*last)(const Holder *);
    void (*clear)(Holder *);
} Way;

/* clang-format off */
#define ONE(f) \
    static inline bool f##_store(Holder *h, Ref *r) { return holder_set_##f(h, r); } \
    static inline Ref *f##_last(const Holder *h) { return holder_get_##f(h); } \
    static inline void f##_clear(Holder *h) { holder_set_##f(h, NULL); }
#define CONTAINER(f, store, last) \
    static inline bool f##_store(Holder *h, Ref *r) { return store; } \
    static inline Ref *f##_last(const Holder *h) { return last; } \
    static inline void f##_clear(Holder *h) { holder_##f##_clear(h); }
#define LIST(f) \
    CONTAINER(f, holder_##f##_append(h, r), holder_##f##_at(h, holder_##f##_count(h) - 1))
#define MAP(f) \
    CONTAINER(f, holder_##f##_put(h, (int)holder_##f##_count(h) + 1, r), \
              holder_##f##_get(h, (int)holder_##f##_count(h)))
#define SET(f) CONTAINER(f, holder_##f##_add(h, r), last_member(h, holder_##f##_next))
#define WAY(f, policy, compared) {#f, policy, compared, f##_store, f##_last, f##_clear}

static inline Ref *last_member(const Holder *h, bool (*next)(const Holder *, size_t *, Ref **)) {
    Ref *member = NULL;
    for (size_t cursor = 0; next(h, &cursor, &member);) {}
    return member;
}

ONE(one) LIST(list) LIST(holes) MAP(map) SET(set)
CONTAINER(map_holes, holder_map_holes_put(h, "key", r), holder_map_holes_get(h, "key"))
ONE(shared_one) LIST(shared_list) MAP(shared_map) SET(shared_set)
ONE(reset_one) LIST(reset_list) MAP(reset_map) SET(reset_set)
ONE(ignored_one) LIST(ignored_list) MAP(ignored_map) SET(ignored_set)
ONE(weak_one) LIST(weak_list) MAP(weak_map)
ONE(detached_one) LIST(detached_list) MAP(detached_map)
ONE(weak_shared_one) LIST(weak_shared_list) MAP(weak_shared_map)
ONE(weak_reset_one) LIST(weak_reset_list) MAP(weak_reset_map)

#define THREE_WAYS(p, policy, compared) \
    WAY(p##one, policy, compared), WAY(p##list, policy, compared), WAY(p##map, policy, compared)
#define FOUR_WAYS(p, policy, compared) THREE_WAYS(p, policy, compared), WAY(p##set, policy, compared)

static const Way strong_ways[] = {
    FOUR_WAYS(, DEEP, true), WAY(holes, DEEP, true), WAY(map_holes, DEEP, true),
    FOUR_WAYS(shared_, SHARE, true), FOUR_WAYS(reset_, RESET, false),
    FOUR_WAYS(ignored_, DEEP, false),
};
static const Way weak_ways[] = {
    THREE_WAYS(weak_, DEEP, false), THREE_WAYS(detached_, DETACH, false),
    THREE_WAYS(weak_shared_, SHARE, false), THREE_WAYS(weak_reset_, RESET, false),
};
/* clang-format on */

#define way ((const Way *)test_case)

static inline Holder *holder(void) {
    return as_holder(sub_holder_create());
}

/* An autoreleased holder that refers to the object in the way under test. */
static inline Holder *holder_of(Ref *object) {
    Holder *made = holder();
    assert_true(way->store(made, object));
    return made;
}

#endif
