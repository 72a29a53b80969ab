/* ref_release_cyclic() */
#include "testing.h"

#include "tangles.h"

#define MOST_KNOTS 24

static Probe *pair_of_probes(void) {
    Probe *first = probe_new("first");
    Probe *second = probe_new("second");
    probe_set_next(first, second);
    probe_set_next(second, first);
    ref_release(second);
    return first;
}

TEST(null_is_nothing_to_release) {
    assert_true(ref_release_cyclic((Probe *)NULL));
}

TEST(a_cycle_dies_with_its_last_outside_reference) {
    Probe *first = pair_of_probes();
    assert_true(ref_release_cyclic(ref_retain(first)));
    assert_notes("");
    assert_count(first, 2);
    assert_true(ref_release_cyclic(first));
    assert_notes("first second");
}

TEST(a_cycle_below_the_object_dies_too) {
    Probe *top = probe_new("top");
    Probe *first = pair_of_probes();
    probe_set_next(top, first);
    ref_release(first);
    assert_true(ref_release_cyclic(top));
    assert_notes("top first second");
}

TEST(a_pool_is_an_outside_holder) {
    Probe *first = pair_of_probes();
    ref_autorelease(ref_retain(probe_get_next(first)));
    assert_true(ref_release_cyclic(first));
    assert_notes("");
    ref_retain(first);
    end_frame();
    assert_true(ref_release_cyclic(first));
    assert_notes("first second");
}

TEST(a_shared_cycle_lives_on) {
    Probe *first = pair_of_probes();
    Probe *top = probe_new("top");
    probe_set_next(top, first);
    assert_true(ref_share(first) && ref_release_cyclic(first) && ref_release_cyclic(top));
    assert_notes("top");
    assert_count(first, 1);
    probe_clear_next(probe_get_next(first));
    assert_notes("first second");
}

static RefWeak weak_links[2];

static void look_around(Probe *self) {
    assert_null(ref_weak_get(&weak_links[0]));
    assert_null(ref_weak_get(&weak_links[1]));
    assert_ptr_equal(probe_get_next(probe_get_next(self)), self);
    assert_refused(probe_set_next(probe_create("bystander"), probe_get_next(self)));
    assert_true(ref_release_cyclic(self));
}

static void note_watcher(Ref *object, void *context) {
    (void)context;
    note("watched:%s", probe_get_name(probe_get_next(probe_cast(object))));
}

TEST(hooks_find_weak_references_null_and_every_field_intact) {
    Probe *first = dying_does(pair_of_probes(), look_around);
    Probe *second = dying_does(probe_get_next(first), look_around);
    ref_weak_set(&weak_links[0], first);
    ref_weak_set(&weak_links[1], second);
    ref_watch(second, note_watcher, NULL);
    assert_true(ref_release_cyclic(first));
    assert_notes("first watched:first second");
    ref_weak_clear(&weak_links[0]);
    ref_weak_clear(&weak_links[1]);
}

static void replace_next(Probe *self) {
    Probe *fresh = probe_new("fresh");
    probe_set_next(self, fresh);
    ref_release(fresh);
}

TEST(a_hook_may_change_fields) {
    assert_true(ref_release_cyclic(dying_does(pair_of_probes(), replace_next)));
    assert_notes("first second fresh");
}

static Probe *kept;

static void keep_next(Probe *self) {
    kept = ref_retain(probe_get_next(self));
}

TEST(a_hook_may_keep_what_is_on_no_cycle) {
    Probe *top = dying_does(probe_new("top"), keep_next);
    probe_set_next(top, probe_create("below"));
    end_frame();
    assert_true(ref_release_cyclic(top));
    assert_notes("top");
    assert_count(kept, 1);
    ref_release(kept);
    assert_notes("below");
}

TEST(a_hook_may_keep_a_cycle_below_its_own) {
    Probe *top = dying_does(probe_new("top"), keep_next);
    Probe *first = pair_of_probes();
    probe_set_next(top, first);
    ref_release(first);
    assert_true(ref_release_cyclic(top));
    assert_notes("top");
    assert_true(ref_release_cyclic(kept));
    assert_notes("first second");
}

TEST(what_a_hook_keeps_of_its_own_cycle_is_not_freed_and_no_hook_runs_twice) {
    assert_true(ref_release_cyclic(dying_does(pair_of_probes(), keep_next)));
    assert_notes("first second");
    assert_count(kept, 2);
    assert_string_equal(probe_get_name(probe_get_next(kept)), "first");
    assert_true(ref_release_cyclic(kept));
    assert_notes("");
}

static void keep_next_for_a_while(Probe *self) {
    ref_release(ref_retain(probe_get_next(self)));
    assert_null(ref_autorelease(ref_retain(probe_get_next(self))));
}

TEST(a_reference_that_a_hook_gives_back_keeps_nothing) {
    Probe *first = dying_does(pair_of_probes(), keep_next_for_a_while);
    assert_true(ref_weak_set(&weak_links[0], first) && ref_release_cyclic(first));
    assert_notes("first second");
    assert_null(ref_weak_get(&weak_links[0]));
    ref_weak_clear(&weak_links[0]);
}

static void clone_knot(Ref *dying, void *copy) {
    *(Knot **)copy = knot_new_clone(knot_cast(dying));
}

TEST(a_watchers_clone_keeps_its_links_and_what_it_shares) {
    Knot *ring = knot_new();
    Knot *leaf = knot_create();
    Knot *copy = NULL;
    assert_true(knot_set_one(ring, ring) && knot_list_append(ring, leaf));
    assert_true(knot_set_seen(ring, leaf) && knot_set_common(ring, ring));
    end_frame();
    assert_true(ref_watch(ring, clone_knot, (void *)&copy) && ref_release_cyclic(ring));
    assert_ptr_equal(knot_get_one(copy), copy);
    assert_ptr_equal(knot_get_seen(copy), knot_list_at(copy, 0));
    assert_ptr_equal(knot_list_at(knot_get_common(copy), 0), leaf);
    assert_true(ref_release_cyclic(copy));
}

TEST(a_watchers_clone_keeps_the_weak_links_within_a_dying_cycle) {
    Knot *first = knot_new();
    Knot *second = knot_create();
    Knot *third = knot_create();
    Knot *copy = NULL;
    assert_true(knot_set_one(first, second) && knot_set_one(second, third));
    assert_true(knot_set_one(third, first));
    assert_true(knot_set_seen(first, third) && knot_set_seen(third, first));
    end_frame();
    assert_true(ref_watch(first, clone_knot, (void *)&copy) && ref_release_cyclic(first));
    Knot *last = knot_get_one(knot_get_one(copy));
    assert_ptr_equal(knot_get_seen(copy), last);
    assert_ptr_equal(knot_get_seen(last), copy);
    assert_true(ref_release_cyclic(copy));
}

/* A random graph, beside a model of it. Knot 0 is the one that is released. */
typedef struct Tangle {
    size_t size;
    Knot *knots[MOST_KNOTS];
    bool holds[MOST_KNOTS][MOST_KNOTS];
    bool kept[MOST_KNOTS];
    int deaths[MOST_KNOTS];
} Tangle;

static uint64_t seed;

static size_t random_below(size_t limit) {
    seed = (seed * 6364136223846793005U) + 1442695040888963407U;
    return (size_t)(seed >> 33) % limit;
}

static void count_death(Ref *object, void *deaths) {
    (void)object;
    ++*(int *)deaths;
}

/* Whether the new link is a strong one. */
static bool link_somehow(Knot *from, Knot *to) {
    switch (random_below(5)) {
    case 0:
        return !knot_get_one(from) && knot_set_one(from, to);
    case 1:
        return knot_list_append(from, to);
    case 2:
        return knot_set_add(from, to);
    case 3:
        return knot_map_put(from, (int32_t)knot_map_count(from), to);
    default:
        return !knot_set_seen(from, to);
    }
}

static void tangle_make(Tangle *tangle) {
    size_t size = 1 + random_below(MOST_KNOTS);
    *tangle = (Tangle){.size = size};
    for (size_t i = 0; i < size; i++) {
        tangle->knots[i] = knot_new();
        ref_watch(tangle->knots[i], count_death, &tangle->deaths[i]);
    }
    for (size_t i = 1; i < size; i++) {
        size_t holder = random_below(i);
        tangle->holds[holder][i] = knot_list_append(tangle->knots[holder], tangle->knots[i]);
        tangle->kept[i] = !random_below(8);
        ref_release(tangle->kept[i] ? NULL : tangle->knots[i]);
    }
    for (size_t links = random_below(2 * size); links; links--) {
        size_t from = random_below(size);
        size_t to = random_below(size);
        tangle->holds[from][to] |= link_somehow(tangle->knots[from], tangle->knots[to]);
    }
}

static void mark(const Tangle *tangle, size_t from, bool *reached) {
    reached[from] = true;
    for (size_t to = 0; to < tangle->size; to++) {
        if (tangle->holds[from][to] && !reached[to]) {
            mark(tangle, to, reached);
        }
    }
}

static void assert_only_what_is_kept_lives(const Tangle *tangle) {
    bool lives[MOST_KNOTS] = {0};
    for (size_t i = 0; i < tangle->size; i++) {
        if (tangle->kept[i]) {
            mark(tangle, i, lives);
        }
    }
    for (size_t i = 0; i < tangle->size; i++) {
        assert_int_equal(tangle->deaths[i], !lives[i]);
    }
}

TEST(random_graphs_agree_with_the_model) {
    for (int round = 0; round < 2000; round++) {
        Tangle tangle;
        tangle_make(&tangle);
        tangle.kept[0] = true;
        for (size_t i = 0; i < tangle.size; i++) {
            if (tangle.kept[i]) {
                tangle.kept[i] = false;
                assert_true(ref_release_cyclic(tangle.knots[i]));
                assert_only_what_is_kept_lives(&tangle);
            }
        }
    }
}

static size_t allocations_left;

static void *rationed(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (!new_size) {
        free(block);
        return NULL;
    }
    return allocations_left && allocations_left-- ? realloc(block, new_size) : NULL;
}

TEST(without_memory_it_is_a_plain_release) {
    allocations_left = SIZE_MAX;
    assert_true(ref_use_allocator(rationed, NULL));
    Knot *hub = knot_new();
    for (int i = 0; i < 100; i++) {
        Knot *spoke = knot_create();
        assert_true(knot_list_append(hub, spoke) && knot_set_one(spoke, hub));
    }
    end_frame();
    size_t allowed = 0;
    for (; allocations_left = allowed, !ref_release_cyclic(hub); allowed++) {
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_count(hub, 100);
        assert_count(knot_list_at(ref_retain(hub), 99), 1);
    }
    assert_true(allowed > 3);
}
