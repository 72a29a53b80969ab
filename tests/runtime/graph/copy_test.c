/* `clone: link`, and ref_copy(). */
#include "testing.h"

#include "ledgers.h"

bool stamp_on_init(Stamp *self) {
    return self != NULL;
}

bool stamp_on_clone(Stamp *copy, const Stamp *source) {
    note("cloned");
    return copy != source;
}

/* It refers to the asset through each kind of field. */
static Prop *prop_using(Asset *asset) {
    Prop *prop = prop_create(asset);
    assert_true(prop_spares_append(prop, NULL) && prop_spares_append(prop, asset) &&
                prop_marked_add(prop, asset) && prop_named_put(prop, "it", asset) &&
                prop_set_choice(prop, pick_create_asset(asset)));
    return prop;
}

static void assert_uses(const Prop *prop, Asset *asset) {
    assert_ptr_equal(prop_get_asset(prop), asset);
    assert_null(prop_spares_at(prop, 0));
    assert_ptr_equal(prop_spares_at(prop, 1), asset);
    assert_true(prop_marked_has(prop, asset) && prop_marked_count(prop) == 1);
    assert_ptr_equal(prop_named_get(prop, "it"), asset);
    assert_ptr_equal(pick_get_asset(prop_get_choice(prop)), asset);
}

/* Its first prop uses an asset of its own, which is copied later, and its second another. */
static Stage *stage_using(Asset *own, Asset *outside) {
    Stage *stage = stage_create();
    assert_true(stage_props_append(stage, prop_using(own)) &&
                stage_props_append(stage, prop_using(outside)) && stage_assets_append(stage, own));
    return stage;
}

TEST(a_link_is_the_copy_if_there_is_one_and_else_the_same_object) {
    Asset *own = asset_create("own"), *outside = asset_create("outside");
    Stage *stage = stage_using(own, outside), *clone = stage_clone(stage);
    assert_ptr_not_equal(stage_assets_at(clone, 0), own);
    assert_uses(stage_props_at(clone, 0), stage_assets_at(clone, 0));
    assert_uses(stage_props_at(clone, 1), outside);
    assert_uses(prop_clone(stage_props_at(stage, 0)), own);
    assert_alike(stage, clone);
}

TEST(a_clone_that_fails_leaves_no_cycle_of_links_behind) {
    count_allocations();
    Asset *own = asset_create(LONG_TEXT), *outside = asset_create("outside");
    Stage *stage = stage_using(own, outside), *clone;
    assert_true(asset_set_user(own, prop_using(own)));
    uint32_t count = ref_count(outside);
    for (size_t nth = 1; fail_allocation(nth), !(clone = stage_new_clone(stage)); nth++) {
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_count(outside, count);
    }
    fail_allocation(0);
    assert_uses(asset_get_user(stage_assets_at(clone, 0)), stage_assets_at(clone, 0));
    assert_true(ref_release_cyclic(clone));
    asset_clear_user(own);
}

TEST(a_shallow_copy_has_new_containers_with_the_same_objects) {
    Asset *own = asset_create("own");
    Stage *stage = stage_using(own, own), *other = stage_create();
    stage_set_visits(stage, 3);
    assert_true(stage_set_title(stage, LONG_TEXT) && stage_set_outer(stage, other) &&
                stage_set_next(stage, other));
    assert_type(ref_copy((const Stage *)stage), Stage *);
    Stage *copy = ref_copy(stage);
    assert_true(ref_is_in_pools(copy));
    assert_count(copy, 1);
    assert_ptr_equal(stage_props_at(copy, 1), stage_props_at(stage, 1));
    assert_string_equal(stage_get_title(copy), LONG_TEXT);
    assert_int_equal(stage_get_visits(copy), 0);
    assert_null(stage_get_outer(copy));
    assert_ptr_equal(stage_get_next(copy), other);
    stage_assets_clear(copy);
    assert_ptr_equal(stage_assets_at(stage, 0), own);
    assert_uses(ref_copy(stage_props_at(stage, 0)), own);
    assert_null(ref_copy((Stage *)NULL));
}

TEST(only_the_copys_own_hook_runs) {
    Till *till = till_create();
    assert_true(till_stamps_append(till, stamp_create("paid")));
    assert_alike(till, ref_copy(till));
    assert_notes("");
    assert_non_null(ref_copy(till_stamps_at(till, 0)));
    assert_notes("cloned");
}

TEST(a_shallow_copy_that_fails_leaves_nothing_behind) {
    count_allocations();
    Asset *asset = asset_create("asset");
    Prop *prop = prop_using(asset);
    uint32_t count = ref_count(asset);
    for (size_t nth = 1; fail_allocation(nth), !ref_copy(prop); nth++) {
        assert_int_equal(ref_last_error(), REF_ERROR_MEMORY);
        assert_count(asset, count);
    }
    assert_false(fail_allocation(0));
}
