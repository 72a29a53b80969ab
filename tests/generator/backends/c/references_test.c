/* Strong and weak references as objects die, in every kind of field. */
#include "holder_ways.h"

static Holder *subject;

/* A probe that only the subject will hold. */
static void store_alone(const char *name, ProbeAction action) {
    Probe *probe = dying_does(probe_new(name), action);
    assert_true(way->store(subject, REF(probe)));
    ref_release(probe);
}

TEST_EACH(a_holder_keeps_its_object_until_it_dies_or_lets_go, strong_ways) {
    subject = holder();
    store_alone("a", NULL);
    assert_count(way->last(subject), 1);
    assert_notes("");
    way->clear(subject);
    assert_notes("a");
    store_alone("b", NULL);
    end_frame();
    assert_notes("b");
}

static void store_self(Probe *self) {
    Ref *before = way->last(subject);
    assert_refused(way->store(subject, REF(self)));
    assert_ptr_equal(way->last(subject), before);
    assert_refused(box_create(REF(self)));
    assert_count(self, 0);
}

static void check_refuses_the_dying(void) {
    subject = holder_of(REF(ref_null_create()));
    ref_release(dying_does(probe_new("a"), store_self));
    assert_notes("a");
}

TEST_EACH(a_dying_object_cannot_be_stored, strong_ways) {
    check_refuses_the_dying();
}

TEST_EACH(a_dying_object_cannot_be_referred_to, weak_ways) {
    check_refuses_the_dying();
}

static void store_a_late_one(Probe *self) {
    assert_ptr_not_equal(way->last(subject), self);
    store_alone("late", NULL);
}

TEST_EACH(a_destroy_hook_may_refill_the_field_that_is_being_cleared, strong_ways) {
    subject = holder();
    store_alone("a", store_a_late_one);
    way->clear(subject);
    assert_notes("a");
    assert_string_equal(probe_get_name(probe_cast(way->last(subject))), "late");
}

static const Way containers[] = {WAY(list, DEEP, true), WAY(map, DEEP, true), WAY(set, DEEP, true)};

TEST_EACH(a_destroy_hook_may_refill_the_container_of_a_dying_holder, containers) {
    subject = holder();
    store_alone("a", store_a_late_one);
    end_frame();
    assert_notes("a late");
}

TEST_EACH(clearing_a_field_may_destroy_its_own_holder, strong_ways) {
    subject = holder_new();
    RefWeak witness = {0};
    assert_true(way->store(subject, REF(subject)) && ref_weak_set(&witness, subject));
    way->clear(let_go(subject));
    assert_null(ref_weak_get(&witness));
    ref_weak_clear(&witness);
}

TEST_EACH(a_weak_field_takes_no_count_and_reads_null_after_a_death, weak_ways) {
    Probe *target = probe_new("a");
    Holder *holder = holder_of(REF(target));
    assert_ptr_equal(way->last(holder), target);
    assert_count(target, 1);
    ref_release(target);
    assert_notes("a");
    Probe *successor = probe_create("may take its place");
    assert_null(way->last(holder));
    assert_true(way->store(holder, REF(successor)));
    assert_ptr_equal(way->last(holder), successor);
    assert_true(way->store(holder, way->last(holder)) && way->store(holder, NULL));
    assert_null(way->last(holder));
}

TEST_EACH(a_weak_holder_may_die_before_its_target, weak_ways) {
    Probe *target = probe_new("a");
    Holder *survivor = ref_retain(holder_of(REF(target)));
    holder_clone(holder_of(REF(target)));
    end_frame();
    assert_ptr_equal(way->last(survivor), target);
    ref_release(survivor);
    assert_count(target, 1);
    ref_release(target);
    assert_notes("a");
}

static void expect_null(Probe *self) {
    (void)self;
    assert_null(way->last(subject));
    assert_null(way->last(holder_clone(subject)));
    way->clear(subject);
}

TEST_EACH(a_weak_read_never_sees_a_dying_target, weak_ways) {
    for (int shared = 0; shared < 2; shared++) {
        Probe *target = dying_does(probe_new("itself"), expect_null);
        subject = holder_of(REF(target));
        assert_true(!shared || ref_share(subject));
        ref_release(target);

        target = probe_new("parent");
        probe_set_next(target, dying_does(probe_new("child"), expect_null));
        ref_release(probe_get_next(target));
        way->store(subject, REF(target));
        ref_release(target);
        assert_notes("itself parent child");
    }
}

TEST_EACH(a_weak_holder_may_die_with_its_target, weak_ways) {
    Holder *parent = holder();
    way->store(parent, REF(parent));
    holder_set_one(parent, REF(holder_of(REF(parent))));
    holder_list_append(parent, REF(probe_create("child")));
    way->store(parent, holder_list_at(parent, 0));
    ref_retain(parent);
    end_frame();
    ref_release(parent);
    assert_notes("child");
}
