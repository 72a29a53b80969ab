/* Chains of CHAIN_LENGTH objects, for a small stack. */
#include "testing.h"

#include "links.h"

#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

static size_t deaths;

static size_t length(void) {
    return strtoul(getenv("CHAIN_LENGTH"), NULL, 10);
}

static void count_death(Ref *object, void *context) {
    (void)object;
    (void)context;
    deaths++;
}

/* `link` makes an owned object that holds its argument, which may be NULL. */
static Ref *build(Ref *(*link)(Ref *next), Ref *tail) {
    Ref *head = tail;
    for (size_t i = length(); i > 1; i--) {
        Ref *next = head;
        head = link(next);
        ref_release(next);
    }
    return head;
}

static void exercise(Ref *(*link)(Ref *next), void (*change)(Ref *tail)) {
    Ref *tail = link(NULL);
    ref_watch(tail, count_death, NULL);
    Ref *head = build(link, tail);

    RefPool pool = ref_pool_push("copy");
    Ref *copy = ref_clone(head);
    assert_true(ref_equal(head, copy));
    assert_int_equal(ref_hash(head), ref_hash(copy));
    if (change) {
        change(tail);
        assert_false(ref_equal(head, copy));
    }
    ref_pool_pop(pool);

    FILE *sink = fopen(NULL_DEVICE, "w");
    ref__fail(REF_ERROR_NONE);
    ref_print(head, sink);
    assert_int_equal(ref_last_error(), REF_ERROR_NONE);
    fclose(sink);
    assert_true(ref_share(head));
    assert_true(tail->ref__count & REF__SHARED);
    deaths = 0;
    ref_release(head);
    assert_true(deaths > 0);
}

static Ref *field_link(Ref *next) {
    Chain *link = chain_new();
    chain_set_next(link, chain_cast(next));
    return REF(link);
}

static void lengthen(Ref *tail) {
    chain_set_next(chain_cast(tail), chain_create());
}

TEST(through_a_field) {
    exercise(field_link, lengthen);
}

static Ref *twin_link(Ref *next) {
    Twin *link = twin_new();
    twin_set_left(link, twin_cast(next));
    twin_set_right(link, twin_cast(next));
    if (next) {
        twin_set_back(twin_cast(next), link);
    }
    return REF(link);
}

TEST(through_diamonds_with_weak_links_back) {
    exercise(twin_link, NULL);
}

static Ref *list_link(Ref *next) {
    RefArray *link = ref_array_new();
    ref_array_append(link, next);
    return REF(link);
}

static void append(Ref *tail) {
    ref_array_append(ref_array_cast(tail), REF(ref_null_create()));
}

TEST(through_lists) {
    exercise(list_link, append);
}

static Ref *map_link(Ref *next) {
    RefDictionary *link = ref_dictionary_new();
    ref_dictionary_put(link, "next", next);
    return REF(link);
}

static void put(Ref *tail) {
    ref_dictionary_put(ref_dictionary_cast(tail), "next", REF(ref_null_create()));
}

TEST(through_maps) {
    exercise(map_link, put);
}

static Ref *set_link(Ref *next) {
    RefSet *link = ref_set_new();
    ref_set_add(link, next);
    return REF(link);
}

TEST(through_sets) {
    exercise(set_link, NULL);
}

bool hooked_on_clone(Hooked *copy, const Hooked *source) {
    return copy != source;
}

void hooked_on_destroy(Hooked *self) {
    deaths++;
    ref_release(hooked_get_hidden(self));
    hooked_clear_next(self);
}

static Ref *hooked_link(Ref *next) {
    Hooked *link = hooked_new();
    hooked_set_next(link, hooked_cast(next));
    return REF(link);
}

TEST(through_fields_that_hooks_clear) {
    exercise(hooked_link, NULL);
    assert_int_equal(deaths, length() + 1);
}

static void destroy_all(Ref *(*link)(Ref *next)) {
    Ref *head = build(link, link(NULL));
    deaths = 0;
    ref_release(head);
    assert_int_equal(deaths, length());
}

TEST(round_a_ring) {
    Ref *tail = hooked_link(NULL);
    Ref *head = build(hooked_link, tail);
    hooked_set_next(hooked_cast(tail), hooked_cast(head));
    deaths = 0;
    assert_true(ref_release_cyclic(ref_retain(head)) && !deaths);
    assert_true(ref_release_cyclic(head));
    assert_int_equal(deaths, length());
}

static Ref *hidden_link(Ref *next) {
    Hooked *link = hooked_new();
    hooked_set_hidden(link, ref_retain(hooked_cast(next)));
    return REF(link);
}

TEST(through_releases_in_destroy_hooks) {
    destroy_all(hidden_link);
}

static void release_context(Ref *object, void *context) {
    count_death(object, NULL);
    ref_release((Ref *)context);
}

static Ref *watched_link(Ref *next) {
    RefBool *link = ref_bool_new(true);
    ref_watch(link, release_context, ref_retain(next));
    return REF(link);
}

TEST(through_releases_in_watchers) {
    destroy_all(watched_link);
}

static void release_through_a_pool(Ref *object, void *context) {
    REF_POOL_SCOPE("watcher");
    count_death(object, NULL);
    ref_autorelease((Ref *)context);
}

static Ref *pooled_link(Ref *next) {
    RefBool *link = ref_bool_new(true);
    ref_watch(link, release_through_a_pool, ref_retain(next));
    return REF(link);
}

TEST(through_pools_in_watchers) {
    destroy_all(pooled_link);
}
