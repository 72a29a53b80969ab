/* What the parts of ref.c have in common. A part may also use anything in the parts before it. */
#ifndef REF__INTERNAL_H
#define REF__INTERNAL_H

#include "../addons/addon.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define OUT_OF_LINE __attribute__((__noinline__))

/* Walks over a graph recurse this far, which is fast, and put off what lies deeper. */
#define MAX_RECURSION 32

/*
 * `ref__extra` holds three flags under the number of weak references, and is changed atomically.
 * A weak reference points straight at its target, whose block stays allocated, with a count of 0,
 * until the last weak reference has gone.
 */
#define EXTRA_WATCHED UINT32_C(1)   /* has an id or watchers */
#define EXTRA_CHECKED UINT32_C(2)   /* has a record in front of it */
#define EXTRA_DESTROYED UINT32_C(4) /* only weak references keep the block */
#define EXTRA_ONE_WEAK UINT32_C(8)

static inline uint32_t load_extra(const Ref *object) {
    return __atomic_load_n(&object->ref__extra, __ATOMIC_ACQUIRE);
}

static inline uint32_t references_in(uint32_t count) {
    return count & ~(REF__SHARED | REF__CHECKED);
}

static inline bool is_dying(const Ref *object) {
    return !references_in(ref__load_count(object));
}

static inline bool is_shared(const Ref *object) {
    return ref__load_count(object) & REF__SHARED;
}

/* False if only one field can lead to the object, so that a walk need not remember it. */
static inline bool may_be_met_again(const Ref *object, const Ref *root) {
    return ref__load_count(object) != 1 || load_extra(object) || object == root;
}

/* The head of a member of a doubly linked list. */
typedef struct Link {
    struct Link *next;
    struct Link **previous_next;
} Link;

static inline void link_push(Link **list, Link *link) {
    *link = (Link){*list, list};
    if (*list) {
        (*list)->previous_next = &link->next;
    }
    *list = link;
}

static inline void link_remove(Link *link) {
    *link->previous_next = link->next;
    if (link->next) {
        link->next->previous_next = link->previous_next;
    }
}

/* Calls into later parts. */
static void runtime_start(void);
static bool thread_attach(void);
static inline void object_free(Ref *object);
static inline void object_destroy(Ref *object);
static bool item_equal_plain(const void *a, const void *b, const Ref__Type *type);
static bool shared_item_set(void *slot, const Ref__Type *type, const void *value);
static bool shared_list_insert(Ref__List *list, const Ref__Type *type, size_t index,
                               const void *value);
static bool shared_table_put(Ref__Table **place, const Ref__Type *key_type, const void *key,
                             const Ref__Type *item_type, const void *value);
static Ref *check_allocate(const RefClass *cls, void *caller);
static void check_copy_origin(Ref *copy, const Ref *root);
static void check_free(Ref *object);
static void check_not_destroyed(const Ref *object, const char *operation);
static bool check_release(Ref *object);
static void check_pool_entry(Ref *object);
static void check_pool_exit(Ref *object);

#endif
