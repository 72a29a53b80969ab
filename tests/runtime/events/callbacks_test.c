/* Callbacks on their own: calls, and the lives of their contexts and targets. */
#include "listening.h"

TEST(a_call_passes_the_context_last) {
    ev_on_hit_call(ev_on_hit_create(hear, "a", NULL), 3);
    assert_notes("a3");
}

static EvExtent measure(bool twice, const char *text, RefBytes bytes, EvExtent extent, double real,
                        void *name) {
    note("%s:%s,%zu,%g", (const char *)name, text, bytes.size, real);
    return (EvExtent){extent.height, extent.width * (twice ? 2 : 1)};
}

TEST(every_kind_of_argument_arrives_and_the_result_returns) {
    EvMeasure *callback = ev_measure_create(measure, "m", NULL);
    RefBytes bytes = {(const uint8_t *)"xyz", 3};
    EvExtent result = ev_measure_call(callback, true, "t", bytes, (EvExtent){1, 5}, 0.5);
    assert_true(result.width == 5 && result.height == 2);
    assert_notes("m:t,3,0.5");
}

static const char *name_of(void *probe) {
    return probe_get_name(probe);
}

TEST(null_or_a_dead_target_does_nothing_and_gives_zero) {
    ev_on_hit_call(NULL, 1);
    assert_null(ev_finder_call(NULL));
    EvExtent none = ev_measure_call(NULL, true, "", (RefBytes){0}, (EvExtent){1, 1}, 0);
    assert_true(none.width == 0 && none.height == 0);

    Probe *target = probe_new("target");
    EvNamer *namer = ev_namer_create_bound(name_of, target);
    assert_string_equal(ev_namer_call(namer), "target");
    assert_count(target, 1);
    ref_release(target);
    assert_notes("target");
    assert_null(ev_namer_call(namer));
    assert_null(ev_namer_call(ev_namer_clone(namer)));
}

TEST(it_needs_a_function_and_a_target) {
    assert_refused(ev_on_hit_create(NULL, "a", note_freed));
    assert_refused(ev_on_hit_new_bound(NULL, actor_create()));
    assert_refused(ev_on_hit_create_bound(wound, NULL));
    assert_notes("");
}

TEST(the_context_is_freed_once_by_the_last_copy) {
    EvOnHit *first = ev_on_hit_new(hear, "a", note_freed);
    EvOnHit *second = ev_on_hit_new_clone(first);
    EvOnHit *third = ev_on_hit_new_clone(second);
    ref_release(first);
    ref_release(third);
    ev_on_hit_call(second, 1);
    assert_notes("a1");
    ref_release(second);
    assert_notes("~a");
}

static void count_a_free(void *context) {
    note(context ? "context" : "null");
}

TEST(a_null_context_is_freed_too) {
    ref_release(ev_on_hit_new(hear, NULL, count_a_free));
    assert_notes("null");
}

static EvOnHit *current;

static void drop_the_callback(int32_t damage, void *name) {
    ref_release(current);
    hear(damage, name);
}

TEST(a_call_keeps_its_callback_alive) {
    current = ev_on_hit_new(drop_the_callback, "a", note_freed);
    ev_on_hit_call(current, 1);
    assert_notes("a1 ~a");
}

static void drop_the_target(void *target) {
    ref_release((Probe *)target);
    note("still-%s", probe_get_name(target));
}

TEST(a_call_keeps_its_target_alive) {
    ev_on_tick_call(ev_on_tick_create_bound(drop_the_target, probe_new("target")));
    assert_notes("still-target target");
}

static const char *drop_and_name(void *target) {
    ref_release((Probe *)target);
    return probe_get_name(target);
}

TEST(a_borrowed_result_outlives_a_call_that_held_its_owner_last) {
    const char *name = ev_namer_call(ev_namer_create_bound(drop_and_name, probe_new(LONG_TEXT)));
    assert_string_equal(name, LONG_TEXT);
    assert_notes("");
    end_frame();
    assert_notes(LONG_TEXT);
}

TEST(the_pool_keeps_a_shared_target_that_lends_a_result) {
    Probe *target = probe_new(LONG_TEXT);
    EvNamer *namer = ev_namer_create_bound(name_of, target);
    assert_true(ref_share(namer));
    const char *name = ev_namer_call(namer);
    ref_release(target); /* as another thread might */
    assert_string_equal(name, LONG_TEXT);
}

static void lend_with_no_room_in_the_pool(void) {
    EvNamer *namer = ev_namer_new_bound(drop_and_name, probe_new(LONG_TEXT));
    sweep_begin();
    const char *name = ev_namer_call(namer);
    bool starved = sweep_end();
    assert_true(name ? strcmp(name, LONG_TEXT) == 0 : starved);
    ref_release(namer);
}

TEST(a_result_that_the_pool_cannot_keep_is_zero) {
    assert_true(sweep(lend_with_no_room_in_the_pool) > 0);
}

static void call_it_again(void *name) {
    ev_on_hit_call(current, 2);
    note_freed(name);
}

TEST(a_call_from_free_context_does_nothing) {
    current = ev_on_hit_new(hear, "a", call_it_again);
    ref_release(current);
    assert_notes("~a");
}

static void release_context(void *object) {
    ref_release((Ref *)object);
}

static void ignore(void *context) {
    (void)context;
}

TEST(a_long_chain_through_contexts_dies_without_recursion) {
    EvOnTick *chain = NULL;
    for (int i = 0; i < 30000; i++) {
        chain = ev_on_tick_new(ignore, chain, release_context);
    }
    ref_release(chain);
}

TEST(a_cycle_that_is_collected_frees_its_contexts_once) {
    Actor *actor = actor_new();
    actor_parts_append(actor, actor);
    actor_set_on_death(actor, listener("a"));
    actor_hit_connect(actor, actor_get_on_death(actor));
    actor_hit_connect(actor, wounding(actor));
    end_frame();
    assert_true(ref_release_cyclic(actor));
    assert_notes("~a");
}

TEST(callbacks_take_no_part_in_equality) {
    Actor *plain = actor_create();
    Actor *wired = actor_create();
    actor_set_on_death(wired, listener("a"));
    actor_handlers_put(wired, "key", listener("b"));
    actor_hit_connect(wired, wounding(wired));
    assert_alike(plain, wired);
    assert_alike(trap_create(listener("a")), trap_create(wounding(plain)));
    assert_alike(reaction_create_call(listener("a")), reaction_create_call(wounding(plain)));
    assert_unlike(reaction_create_call(listener("a")), reaction_create_none());
}

TEST(print_shows_the_target) {
    Lever *lever = lever_create();
    EvButton *button = ev_as_button(lever);
    ev_button_clicked_connect(button, ev_on_tick_create_bound(ignore, lever));
    ev_button_clicked_connect(button, ev_on_tick_create(ignore, NULL, NULL));
    assert_string_equal(printed(lever), "Lever #1 {\n"
                                        "  clicked: [\n"
                                        "    EvOnTick #2 {\n"
                                        "      target: weak Lever #1\n"
                                        "    }\n"
                                        "    EvOnTick #3 {\n"
                                        "      target: null\n"
                                        "    }\n"
                                        "  ]\n"
                                        "  door: null\n"
                                        "}\n");
}

TEST(sharing_reaches_callbacks_and_their_targets) {
    Actor *sender = actor_create();
    Actor *early = actor_create();
    Actor *late = actor_create();
    actor_hit_connect(sender, wounding(early));
    assert_true(ref_share(sender));
    assert_true(is_atomic(early) && !is_atomic(late));
    EvOnHit *callback = wounding(late);
    actor_hit_connect(sender, callback);
    assert_true(is_atomic(callback) && is_atomic(late));
    actor_hit_emit(sender, 1);
    assert_true(actor_get_health(early) == 9 && actor_get_health(late) == 9);
    assert_count(early, 1);
}

static void create_with_a_context(void) {
    take_notes();
    sweep_begin();
    EvOnHit *pooled = listener("a");
    EvOnHit *owned = ev_on_hit_new(hear, "b", note_freed);
    assert_int_equal(sweep_end(), !pooled || !owned);
    assert_notes("");
    end_frame();
    assert_notes(pooled ? "~a" : "");
    ref_release(owned);
    assert_notes(owned ? "~b" : "");
}

static void create_bound(void) {
    Actor *target = actor_new();
    sweep_begin();
    EvOnHit *callback = wounding(target);
    assert_int_equal(sweep_end(), !callback);
    ref_release(target);
}

TEST(a_failed_create_leaves_the_context_alone) {
    assert_true(sweep(create_with_a_context) >= 4);
    assert_true(sweep(create_bound) >= 1);
}
