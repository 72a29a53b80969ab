/* Every clone policy, in every kind of field that can have it. */
#include "holder_ways.h"

static Ref *probe(void) {
    return REF(probe_create("a"));
}

TEST_EACH(a_policy_copies_shares_or_drops_an_object, strong_ways) {
    Ref *child = probe();
    Holder *source = holder_of(child);
    Holder *copy = holder_clone(source);
    assert_ptr_equal(ref_class_of(copy), sub_holder_class());
    assert_alike(source, copy);
    assert_count(child, way->policy == SHARE ? 3 : 2);
    assert_ptr_equal(way->last(source), child);
    if (way->policy == DEEP) {
        assert_ptr_not_equal(way->last(copy), child);
        assert_alike(way->last(copy), child);
        assert_count(way->last(copy), 1);
    } else {
        assert_ptr_equal(way->last(copy), way->policy == SHARE ? child : NULL);
    }
}

TEST_EACH(only_compared_fields_tell_objects_apart, strong_ways) {
    Likeness expected = way->compared ? UNLIKE : ALIKE;
    Ref *source = REF(holder_of(probe()));
    assert_int_equal(likeness(source, REF(holder())), expected);
    assert_int_equal(likeness(source, REF(holder_of(REF(probe_create("b"))))), expected);
    assert_alike(source, holder_of(probe()));
}

TEST_EACH(a_diamond_stays_a_diamond_with_any_other_field, strong_ways) {
    for (const Way *other = strong_ways; other < strong_ways + LENGTH(strong_ways); other++) {
        RefPool pool = ref_pool_push("diamond");
        Ref *bottom = probe();
        Holder *side = holder();
        other->store(side, bottom);
        Holder *top = holder_of(bottom);
        sub_holder_set_before(sub_holder_cast(top), REF(side));
        Holder *copy = holder_clone(ref_pool_pop_keeping(pool, top));

        Ref *direct = way->last(copy);
        Ref *indirect = other->last(holder_cast(sub_holder_get_before(sub_holder_cast(copy))));
        assert_int_equal(direct == bottom, way->policy == SHARE);
        assert_int_equal(indirect == bottom, other->policy == SHARE);
        assert_int_equal(direct == indirect, way->policy == other->policy);
        if (way->policy == DEEP) {
            assert_count(direct, other->policy == DEEP ? 2 : 1);
        }
        assert_alike(top, copy);
    }
}

/* A ring that only holds itself. */
static Holder *ring(int length) {
    REF_POOL_SCOPE("ring");
    Holder *last = holder();
    Holder *first = last;
    for (int i = 1; i < length; i++) {
        first = holder_of(REF(first));
    }
    way->store(last, REF(first));
    return first;
}

TEST_EACH(a_cycle_that_only_holds_itself_stays_a_cycle, strong_ways) {
    const int lengths[] = {1, 2, 3, 31, 32, 33, 34, 64, 65, 100};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        Holder *source = ring(lengths[i]);
        Holder *copy = holder_new_clone(source);
        assert_alike(source, copy);
        if (way->policy == DEEP) {
            Holder *link = copy;
            for (int step = 1; step <= lengths[i]; step++) {
                link = holder_cast(way->last(link));
                assert_int_equal(link == copy, step == lengths[i]);
                assert_count(link, link == copy ? 2 : 1);
            }
            assert_count(source, 1);
        } else {
            assert_ptr_equal(way->last(copy), way->policy == SHARE ? way->last(source) : NULL);
        }
        way->clear(copy);
        ref_release(copy);
        way->clear(source);
    }
}

TEST_EACH(a_cycle_below_the_root_is_copied_once, strong_ways) {
    Holder *source = ring(2);
    Holder *copy = holder_cast(box_get_value(box_clone(box_create(REF(source)))));
    if (way->policy == DEEP) {
        assert_ptr_equal(way->last(holder_cast(way->last(copy))), copy);
    }
    assert_alike(source, copy);
    way->clear(copy);
    way->clear(source);
}

TEST_EACH(what_is_not_clonable_is_shared_with_all_that_it_holds, strong_ways) {
    Singleton *singleton = as_singleton(sub_singleton_create());
    singleton_set_inner(singleton, probe());
    assert_refused(ref_clone(singleton));
    Holder *source = holder_of(REF(singleton));
    holder_set_weak_one(source, singleton_get_inner(singleton));
    holder_set_detached_one(source, REF(singleton));
    Holder *copy = holder_clone(source);
    assert_ptr_equal(way->last(copy), way->policy == RESET ? NULL : singleton);
    assert_ptr_equal(holder_get_weak_one(copy), singleton_get_inner(singleton));
    assert_null(holder_get_detached_one(copy));
    assert_alike(source, copy);
}

TEST_EACH(a_weak_target_that_is_not_copied_stays_or_goes, weak_ways) {
    Ref *outside = probe();
    Holder *source = holder_of(outside);
    holder_set_shared_one(source, outside);
    Holder *copy = holder_clone(source);
    assert_ptr_equal(way->last(copy), way->policy == DEEP || way->policy == SHARE ? outside : NULL);
    assert_count(outside, 3);
    assert_alike(source, copy);
}

static void check_moved(const Holder *copy, const Ref *target, const Ref *copied_target) {
    assert_ptr_not_equal(copied_target, target);
    const Ref *expected = way->policy == SHARE ? target : copied_target;
    assert_ptr_equal(way->last(copy), way->policy == RESET ? NULL : expected);
}

static Ref *wrap(Ref *object, int depth) {
    return depth ? REF(box_create(wrap(object, depth - 1))) : object;
}

static Ref *unwrap(Ref *object) {
    return box_cast(object) ? unwrap(box_get_value(box_cast(object))) : object;
}

TEST_EACH(a_weak_field_moves_to_the_copy_wherever_the_two_are, weak_ways) {
    for (size_t layout = 0; layout < 8; layout++) {
        size_t first = layout & 1;
        RefPool pool = ref_pool_push("parts");
        Ref *target = probe();
        RefArray *root = ref_array_create();
        ref_array_append(root, wrap(target, layout & 2 ? 70 : 0));
        ref_array_insert(root, first, wrap(REF(holder_of(target)), layout & 4 ? 70 : 0));
        RefArray *copy = ref_array_clone(ref_pool_pop_keeping(pool, root));
        Ref *copied = unwrap(ref_array_at(copy, !first));
        check_moved(holder_cast(unwrap(ref_array_at(copy, first))), target, copied);
        assert_count(copied, 1);
    }
}

TEST_EACH(a_weak_field_may_point_at_its_own_object_or_at_the_root, weak_ways) {
    Holder *root = holder();
    way->store(root, REF(root));
    holder_set_one(root, REF(holder_of(REF(root))));
    Holder *copy = holder_clone(root);
    check_moved(copy, REF(root), REF(copy));
    check_moved(holder_cast(holder_get_one(copy)), REF(root), REF(copy));
    assert_count(copy, 1);
}

TEST_EACH(a_dead_weak_target_is_null_in_the_copy, weak_ways) {
    Probe *target = probe_new("a");
    Holder *source = holder_of(REF(target));
    ref_release(target);
    holder_set_one(source, probe());
    assert_null(way->last(holder_clone(source)));
}

TEST(a_list_keeps_repeats_and_holes) {
    Holder *source = holder();
    Ref *items[] = {probe(), NULL, probe()};
    for (size_t i = 0; i < 300; i++) {
        holder_holes_append(source, items[i % 3]);
    }
    Holder *copy = holder_clone(source);
    for (size_t i = 0; i < 300; i++) {
        assert_ptr_equal(holder_holes_at(copy, i), holder_holes_at(copy, i % 3));
    }
    assert_null(holder_holes_at(copy, 1));
    assert_count(holder_holes_at(copy, 2), 100);
}

TEST(a_required_field_may_be_shared) {
    Ref *child = probe();
    assert_ptr_equal(shared_box_get_value(shared_box_clone(shared_box_create(child))), child);
    assert_count(child, 3);
}

TEST(a_copy_is_not_marked_as_shared_between_threads) {
    Holder *source = holder();
    holder_set_one(source, probe());
    holder_set_weak_one(source, holder_get_one(source));
    assert_true(ref_share(source));
    size_t pooled = ref_pool_count(ref_pool_current());
    Holder *copy = holder_new_clone(source);
    assert_ptr_equal(holder_get_weak_one(copy), holder_get_one(copy));
    /* A weak read of a shared target would have put it in the pool. */
    assert_int_equal(ref_pool_count(ref_pool_current()), pooled);
    ref_release(copy);
}

static void clone_self(Probe *self) {
    probe_clear_action(self);
    assert_alike(probe_clone(self), self);
}

TEST(a_destroy_hook_may_clone_its_object) {
    Probe *dying = dying_does(probe_new("a"), clone_self);
    probe_set_next(dying, probe_create("b"));
    ref_release(dying);
    end_frame();
    assert_notes("a a b b");
}
