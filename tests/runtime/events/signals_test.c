/* Signals, whatever their listeners do to them, and in clones. */
#include "listening.h"

static Actor *sender;

/* A sender with the listeners a, b and c, which nothing else holds. b runs `mischief` first. */
static EvOnHit *a, *b, *c;
static void (*mischief)(int32_t damage);

static void misbehave(int32_t damage, void *name) {
    mischief(damage);
    hear(damage, name);
}

static void set_up(void (*action)(int32_t damage)) {
    mischief = action;
    sender = actor_new();
    assert_true(actor_hit_connect(sender, a = listener("a")));
    assert_true(actor_hit_connect(sender, b = ev_on_hit_create(misbehave, "b", note_freed)));
    assert_true(actor_hit_connect(sender, c = listener("c")));
    end_frame();
}

static void nothing(int32_t damage) {
    (void)damage;
}

static void disconnect_itself(int32_t damage) {
    assert_true(damage == 1 && actor_hit_disconnect(sender, b));
    assert_int_equal(actor_hit_count(sender), 2);
    assert_refused(actor_hit_disconnect(sender, b));
    assert_refused(actor_hit_disconnect(sender, NULL));
}

static void disconnect_an_earlier_one(int32_t damage) {
    assert_true(damage != 1 || actor_hit_disconnect(sender, a));
}

static void disconnect_a_later_one(int32_t damage) {
    assert_true(damage != 1 || actor_hit_disconnect(sender, c));
}

static void reconnect_a_later_one(int32_t damage) {
    assert_true(damage != 1 || (actor_hit_connect(sender, c) && actor_hit_disconnect(sender, c)));
}

static void connect_another(int32_t damage) {
    assert_true(damage != 1 || actor_hit_connect(sender, ev_on_hit_create(hear, "d", NULL)));
}

static void connect_enough_to_move_the_list(int32_t damage) {
    for (int i = 0; damage == 1 && i < 200; i++) {
        assert_true(actor_hit_connect(sender, wounding(sender)));
    }
    assert_int_equal(actor_get_health(sender), 10);
}

static void clear_all(int32_t damage) {
    actor_hit_clear(sender);
    assert_true(damage == 1 && actor_hit_count(sender) == 0);
}

static void clear_and_connect(int32_t damage) {
    clear_all(damage);
    connect_another(damage);
}

static void emit_again(int32_t damage) {
    if (damage == 1) {
        actor_hit_emit(sender, 9);
    }
}

static void disconnect_within_a_second_emit(int32_t damage) {
    emit_again(damage);
    assert_true(damage != 9 || actor_hit_disconnect(sender, c));
}

static void connect_and_emit_again(int32_t damage) {
    connect_another(damage);
    emit_again(damage);
}

static void look_at_the_gaps(int32_t damage) {
    disconnect_an_earlier_one(damage);
    assert_alike(sender, actor_clone(sender));
    assert_non_null(strstr(printed(sender), "hit: ["));
    assert_true(ref_share(sender));
}

static const struct Mischief {
    const char *name;
    void (*action)(int32_t damage);
    const char *first_emit;
    const char *second_emit;
    size_t count;
} MISCHIEFS[] = {
#define ACTION(function) #function, function
    {ACTION(nothing), "a1 b1 c1", "a2 b2 c2", 3},
    {ACTION(disconnect_itself), "a1 b1 ~b c1", "a2 c2", 2},
    {ACTION(disconnect_an_earlier_one), "a1 ~a b1 c1", "b2 c2", 2},
    {ACTION(disconnect_a_later_one), "a1 ~c b1", "a2 b2", 2},
    {ACTION(reconnect_a_later_one), "a1 b1", "a2 b2 c2", 3},
    {ACTION(connect_another), "a1 b1 c1", "a2 b2 c2 d2", 4},
    {ACTION(connect_enough_to_move_the_list), "a1 b1 c1", "a2 b2 c2", 203},
    {ACTION(clear_all), "a1 ~a ~c b1 ~b", "", 0},
    {ACTION(clear_and_connect), "a1 ~a ~c b1 ~b", "d2", 1},
    {ACTION(emit_again), "a1 a9 b9 c9 b1 c1", "a2 b2 c2", 3},
    {ACTION(disconnect_within_a_second_emit), "a1 a9 ~c b9 b1", "a2 b2", 2},
    {ACTION(connect_and_emit_again), "a1 a9 b9 c9 d9 b1 c1", "a2 b2 c2 d2", 4},
    {ACTION(look_at_the_gaps), "a1 ~a b1 c1", "b2 c2", 2},
};

TEST_EACH(a_listener_may, MISCHIEFS) {
    const struct Mischief *each = test_case;
    set_up(each->action);
    actor_hit_emit(sender, 1);
    assert_notes(each->first_emit);
    assert_int_equal(actor_hit_count(sender), each->count);
    actor_hit_emit(sender, 2);
    assert_notes(each->second_emit);
    ref_release(sender);
}

static void drop_the_sender(int32_t damage) {
    actor_set_health(sender, damage);
    ref_release(sender);
}

TEST(a_listener_may_drop_the_last_reference_to_the_sender) {
    set_up(drop_the_sender);
    actor_hit_emit(sender, 1);
    const char *notes = take_notes();
    assert_true(strncmp(notes, "a1 b1 c1 ~", 10) == 0 && strlen(notes) == 17);
}

static void drop_both(Ref *by, Probe *tool, void *context) {
    (void)context;
    ref_release(by);
    ref_release(tool);
}

static void name_both(Ref *by, Probe *tool, void *context) {
    (void)context;
    note("%s+%s", probe_get_name(probe_cast(by)), tool ? probe_get_name(tool) : "none");
}

TEST(a_listener_may_drop_the_last_reference_to_an_argument) {
    Actor *actor = actor_create();
    actor_touched_connect(actor, ev_on_touch_create(drop_both, NULL, NULL));
    actor_touched_connect(actor, ev_on_touch_create(name_both, NULL, NULL));
    actor_touched_emit(actor, probe_new("hand"), probe_new("stick"));
    assert_notes("hand+stick hand stick");
    actor_touched_emit(actor, probe_new("foot"), NULL);
    assert_notes("foot+none foot");
}

static void hear_anything(int32_t number, Ref *value, const char *text, EvExtent extent, void *to) {
    note("%d,%d,%s,%d", (int)number, value == to, text, (int)extent.height);
}

TEST(parameters_may_be_named_like_the_accessors_own) {
    Actor *actor = actor_create();
    actor_anything_connect(actor, ev_on_anything_create(hear_anything, actor, NULL));
    actor_anything_emit(actor, 7, actor, "text", (EvExtent){1, 2});
    assert_notes("7,1,text,2");
}

TEST(each_connection_is_called_and_disconnected_on_its_own) {
    set_up(nothing);
    assert_true(actor_hit_connect(sender, a));
    actor_hit_emit(sender, 1);
    assert_true(actor_hit_disconnect(sender, a));
    actor_hit_emit(sender, 2);
    assert_notes("a1 b1 c1 a1 b2 c2 a2");
    assert_refused(actor_hit_connect(sender, NULL));
    assert_refused(actor_hit_disconnect(sender, wounding(sender)));
    actor_hit_clear(sender);
    assert_int_equal(strlen(take_notes()), strlen("~a ~b ~c"));
    assert_int_equal(actor_hit_count(sender), 0);
    ref_release(sender);
}

static void emit_at_death(Ref *object, void *context) {
    (void)context;
    actor_hit_emit(actor_cast(object), 1);
    actor_touched_emit(actor_cast(object), object, NULL);
}

static void hear_a_touch(Ref *by, Probe *tool, void *context) {
    note("%s", !tool && !context ? ref_class_name(ref_class_of(by)) : "");
}

TEST(a_dying_object_may_emit_and_pass_itself) {
    Actor *actor = actor_new();
    actor_hit_connect(actor, wounding(actor));
    actor_hit_connect(actor, listener("a"));
    actor_touched_connect(actor, ev_on_touch_create(hear_a_touch, NULL, NULL));
    ref_watch(actor, emit_at_death, NULL);
    end_frame();
    ref_release(actor);
    assert_notes("a1 Actor ~a");
}

static void release_the_sender(void *name) {
    note_freed(name);
    ref_release(sender);
}

static void emit_and_connect(void *name) {
    note_freed(name);
    actor_hit_emit(sender, 5);
    actor_hit_connect(sender, ev_on_hit_create(hear, "d", NULL));
}

static void disconnect_c(void) {
    assert_true(actor_hit_disconnect(sender, c));
}

static void clear(void) {
    actor_hit_clear(sender);
}

static const struct Removal {
    const char *name;
    void (*remove)(void);
} REMOVALS[] = {{ACTION(disconnect_c)}, {ACTION(clear)}};

TEST_EACH(free_context_may_use_the_signal_or_drop_its_owner, REMOVALS) {
    const struct Removal *removal = test_case;
    sender = actor_new();
    actor_hit_connect(sender, c = ev_on_hit_create(hear, "c", emit_and_connect));
    end_frame();
    removal->remove();
    actor_hit_emit(sender, 1);
    assert_notes("~c d1");
    actor_hit_connect(sender, c = ev_on_hit_create(hear, "c", release_the_sender));
    end_frame();
    removal->remove();
    assert_notes("~c");
}

TEST(emit_and_connect_drop_the_callbacks_of_dead_targets) {
    Actor *actor = actor_create();
    Actor *targets[] = {actor_new(), actor_new(), actor_new()};
    for (size_t i = 0; i < LENGTH(targets); i++) {
        actor_hit_connect(actor, wounding(targets[i]));
    }
    ref_release(targets[0]);
    actor_hit_emit(actor, 1);
    assert_int_equal(actor_hit_count(actor), 2);
    ref_release(targets[1]);
    actor_hit_connect(actor, wounding(actor));
    assert_int_equal(actor_hit_count(actor), 2);
    assert_int_equal(actor_get_health(targets[2]), 9);
    ref_release(targets[2]);
}

TEST(a_signal_that_never_emits_does_not_pile_up_the_dead) {
    Actor *actor = actor_new();
    for (int i = 0; i < 5000; i++) {
        actor_hit_connect(actor, wounding(i < 100 ? actor : actor_create()));
        end_frame();
        assert_true(actor_hit_count(actor) <= 204);
    }
    ref_release(actor);
}

TEST(emit_never_allocates) {
    const Ledger *ledger = count_allocations();
    Actor *actor = actor_create();
    Actor *shared = actor_create();
    assert_true(ref_share(shared));
    for (int i = 0; i < 300; i++) {
        actor_hit_connect(actor, wounding(i % 2 ? actor : shared));
    }
    size_t calls = ledger->calls;
    size_t pooled = ref_pool_count(ref_pool_current());
    actor_hit_emit(actor, 1);
    assert_true(ledger->calls == calls && ref_pool_count(ref_pool_current()) == pooled);
    assert_int_equal(actor_get_health(shared), -140);
}

/* Prefabs */

/* Its parts listen to it and to each other, and `outsider` listens from outside. */
static Actor *prefab_with(Actor *outsider) {
    Actor *prefab = actor_create();
    Actor *first = actor_create();
    Actor *second = actor_create();
    actor_parts_append(prefab, first);
    actor_parts_append(prefab, second);
    actor_hit_connect(prefab, wounding(second)); /* a target that is copied after the signal */
    actor_hit_connect(prefab, wounding(outsider));
    actor_hit_connect(prefab, listener("a"));
    actor_hit_connect(second, wounding(first));
    actor_hit_connect(first, wounding(prefab));
    actor_set_on_death(first, wounding(second));
    actor_handlers_put(prefab, "own", wounding(first));
    actor_handlers_put(prefab, "other", wounding(outsider));
    actor_handlers_put(prefab, "context", listener("b"));
    actor_shouted_connect(prefab, wounding(prefab));
    actor_shouted_connect(prefab, listener("c"));
    actor_priv_whispered_connect(prefab, wounding(prefab));
    return prefab;
}

static void assert_health(const Actor *actor, int own, int first, int second) {
    assert_int_equal(actor_get_health(actor), own);
    assert_int_equal(actor_get_health(actor_parts_at(actor, 0)), first);
    assert_int_equal(actor_get_health(actor_parts_at(actor, 1)), second);
}

TEST(a_copys_signals_call_its_own_parts_and_no_one_else) {
    Actor *outsider = actor_create();
    Actor *prefab = prefab_with(outsider);
    Actor *copy = actor_clone(actor_clone(prefab));
    actor_hit_emit(copy, 1);
    actor_hit_emit(actor_parts_at(copy, 0), 2);
    actor_hit_emit(actor_parts_at(copy, 1), 3);
    assert_health(copy, 8, 7, 9);
    assert_health(prefab, 10, 10, 10);
    assert_true(actor_hit_count(copy) == 1 && actor_get_health(outsider) == 10);
    assert_notes("");
    actor_hit_emit(prefab, 4);
    assert_health(prefab, 10, 10, 6);
    assert_notes("a4");
}

TEST(a_copys_callbacks_move_as_weak_fields_do) {
    Actor *outsider = actor_create();
    Actor *prefab = prefab_with(outsider);
    Actor *copy = actor_clone(prefab);
    ev_on_hit_call(actor_get_on_death(actor_parts_at(copy, 0)), 1);
    ev_on_hit_call(actor_handlers_get(copy, "own"), 2);
    ev_on_hit_call(actor_handlers_get(copy, "other"), 3);
    ev_on_hit_call(actor_handlers_get(copy, "context"), 4);
    assert_health(copy, 10, 8, 9);
    assert_health(prefab, 10, 10, 10);
    assert_int_equal(actor_get_health(outsider), 7);
    assert_notes("b4");
}

TEST(share_keeps_every_connection_as_it_is_and_reset_none) {
    Actor *prefab = prefab_with(actor_create());
    Actor *copy = actor_clone(prefab);
    actor_shouted_emit(copy, 1);
    assert_notes("c1");
    assert_true(actor_get_health(prefab) == 9 && actor_get_health(copy) == 10);
    assert_true(actor_whispered_count(prefab) == 1 && actor_whispered_count(copy) == 0);
}

TEST(a_copy_can_disconnect_the_callback_that_it_also_holds_in_a_field) {
    Actor *prefab = actor_create();
    actor_set_on_death(prefab, wounding(prefab));
    actor_hit_connect(prefab, actor_get_on_death(prefab));
    Actor *copy = actor_clone(prefab);
    assert_refused(actor_hit_disconnect(copy, actor_get_on_death(prefab)));
    assert_true(actor_hit_disconnect(copy, actor_get_on_death(copy)));
}

static void open_door(void *door) {
    wound(1, door);
}

TEST(a_signal_that_is_inherited_from_another_file_is_rewired) {
    Lever *lever = lever_create();
    lever_set_door(lever, actor_create());
    EvOnTick *opening = ev_on_tick_create_bound(open_door, lever_get_door(lever));
    ev_button_clicked_connect(ev_as_button(lever), opening);
    Lever *copy = lever_clone(lever);
    ev_button_clicked_emit(ev_as_button(copy));
    assert_int_equal(actor_get_health(lever_get_door(copy)), 9);
    assert_int_equal(actor_get_health(lever_get_door(lever)), 10);
}

TEST(a_target_deeper_than_the_clone_recurses_is_found) {
    Actor *root = actor_create();
    Actor *leaf = root;
    for (int i = 0; i < 500; i++) {
        actor_parts_append(leaf, actor_create());
        leaf = actor_parts_at(leaf, 0);
        actor_hit_connect(leaf, wounding(root));
    }
    actor_hit_connect(root, wounding(leaf));
    Actor *copy = actor_clone(root);
    actor_hit_emit(copy, 1);
    for (leaf = copy; actor_parts_count(leaf);) {
        leaf = actor_parts_at(leaf, 0);
        actor_hit_emit(leaf, 1);
    }
    assert_true(actor_get_health(leaf) == 9 && actor_get_health(copy) == -490);
    assert_int_equal(actor_get_health(root), 10);
}

/* Failed allocations */

static void connect_ten(void) {
    Actor *actor = actor_create();
    assert_true(ref_share(actor));
    for (size_t connected = 0, i = 0; i < 10; i++) {
        EvOnHit *callback = wounding(actor_create());
        sweep_begin();
        bool done = actor_hit_connect(actor, callback);
        assert_true(sweep_end() || done);
        assert_int_equal(actor_hit_count(actor), connected += done);
        assert_int_equal(is_atomic(callback), done);
    }
}

static void clone_a_prefab_with_a_cycle(void) {
    Actor *prefab = prefab_with(actor_create());
    actor_parts_append(prefab, prefab);
    actor_set_probe(prefab, probe_create("hooked"));
    sweep_begin();
    Actor *copy = actor_clone(prefab);
    assert_int_equal(sweep_end(), !copy);
    if (copy) {
        actor_hit_emit(copy, 1);
        assert_health(copy, 10, 10, 9);
        actor_parts_clear(copy);
    }
    assert_null(strchr(take_notes(), '~'));
    actor_parts_clear(prefab);
    end_frame();
    const char *freed = strstr(take_notes(), "~b");
    assert_true(freed && !strstr(freed + 1, "~b"));
}

TEST(a_failed_connect_or_clone_changes_nothing) {
    assert_true(sweep(connect_ten) >= 2);
    assert_true(sweep(clone_a_prefab_with_a_cycle) >= 15);
}

TEST(a_connection_is_found_by_its_function_and_target_or_context) {
    static const char name[] = "n";
    Actor *prefab = actor_create();
    assert_true(actor_hit_connect(prefab, wounding(prefab)));
    Actor *copy = actor_clone(prefab);
    assert_true(actor_hit_connect(copy, ev_on_hit_create(hear, (void *)name, NULL)));
    assert_refused(actor_hit_disconnect(copy, wounding(prefab)));
    assert_refused(actor_hit_disconnect(copy, ev_on_hit_create(wound, copy, NULL)));
    assert_refused(actor_hit_disconnect(copy, ev_on_hit_create(hear, NULL, NULL)));
    assert_true(actor_hit_disconnect(copy, wounding(copy)));
    assert_true(actor_hit_disconnect(copy, ev_on_hit_create(hear, (void *)name, NULL)));
    assert_int_equal(actor_hit_count(copy), 0);
}

TEST(the_very_callback_goes_before_one_like_it) {
    Actor *actor = actor_create();
    EvOnHit *first = wounding(actor);
    EvOnHit *second = wounding(actor);
    assert_true(actor_hit_connect(actor, first) && actor_hit_connect(actor, second));
    assert_true(actor_hit_disconnect(actor, second));
    assert_count(first, 2);
    assert_true(actor_hit_connect(actor, second) && actor_hit_disconnect(actor, wounding(actor)));
    assert_count(first, 1);
}

static void leave_if_odd(int32_t damage, void *target) {
    (void)damage;
    size_t before = actor_hit_count(sender);
    if (actor_get_health(target) % 2) {
        assert_true(actor_hit_disconnect(sender, ev_on_hit_create_bound(leave_if_odd, target)));
        assert_int_equal(actor_hit_count(sender), before - 1);
    }
}

/* A search for each would take minutes under the sanitizers. */
TEST(many_listeners_disconnect_themselves) {
    sender = actor_create();
    for (int32_t i = 0; i < 50000; i++) {
        Actor *target = actor_create();
        actor_set_health(target, i);
        assert_true(actor_hit_connect(sender, ev_on_hit_create_bound(leave_if_odd, target)));
    }
    actor_hit_emit(sender, 0);
    assert_int_equal(actor_hit_count(sender), 25000);
}
