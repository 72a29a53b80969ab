/* Implicit upcasts and REF_EACH at run time. test_upcasts.py has what must not compile. */
#include "testing.h"

#define CHECK assert_true
#include "upcast_uses.h"

TEST(what_c_and_cpp_have_in_common) {
    use_upcasts_and_loops();
}

static Chest *first_of(Chest *const *chests) {
    return chests[0];
}

TEST(a_compound_literal_in_an_argument_lasts_to_the_end_of_its_block) {
    Chest *chest = chest_create();
    Chest **kept = NULL;
    assert_true(crate_set_lid(chest, first_of(kept = (Chest *[]){chest_create(), chest})));
    assert_ptr_equal(kept[1], chest);
}
