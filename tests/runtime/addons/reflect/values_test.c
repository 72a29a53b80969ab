/* Immutable types, keys by value, links back and `clone: link`. */
#include "checks.h"

#define MONEY(cents) REF(money_create(cents))

static Till *full_till(void) {
    Till *till = till_create();
    Ref *notes = ARRAY(ARRAY(MONEY(5), INTEGER(1)), ARRAY(MONEY(9), INTEGER(2)));
    assert_true(ref_set(till, "notes", notes));
    assert_true(ref_set(till, "seen", ARRAY(MONEY(5), MONEY(7))));
    return till;
}

TEST(a_map_with_objects_for_keys_is_pairs_and_its_entries_have_positions) {
    Till *till = full_till();
    assert_int_equal(till_notes_get(till, money_create(9)), 2);
    assert_gets(till, "notes", "[[Money 1] [Money 2]]");
    assert_sets(till, "notes[1]", INTEGER(3), "3");
    assert_refuses(till, "notes[2]", INTEGER(3), ": notes has no such item, as its count is 2");
    assert_refuses(till, "notes", ARRAY(ARRAY(THING("a"), INTEGER(1))),
                   "[0]: expected Money, not Thing");
    Ref *twice = ARRAY(ARRAY(MONEY(1), INTEGER(1)), ARRAY(MONEY(1), INTEGER(2)));
    assert_refuses(till, "notes", twice, "[1]: the map already has this key");
    assert_refuses(till, "seen[2]", MONEY(7), ": the set already has this member");
    assert_refuses(till, "seen[0].cents", INTEGER(1), ": cents is readonly");
    assert_true(ref_remove(till, "notes[0]") && !till_notes_has(till, money_create(5)));
}

TEST(a_key_that_is_an_object_is_printed_and_drawn) {
    Till *till = till_create();
    till_notes_put(till, money_create(5), 1);
    assert_string_equal(printed(till), "Till #1 {\n  notes: {\n    Money #2 {\n      cents: 5\n"
                                       "    }: 1\n  }\n  seen: {}\n  best: null\n}\n");
    FILE *file = tmpfile();
    ref_write_dot(till, file);
    assert_non_null(strstr(read_back(file), "n0 -> n1 [label=\" notes[0] key \"]"));
}

TEST(keys_are_matched_by_value_in_any_order) {
    Till *left = full_till();
    Till *right = till_create();
    ref_set(right, "notes", ARRAY(ARRAY(MONEY(9), INTEGER(2)), ARRAY(MONEY(5), INTEGER(1))));
    ref_set(right, "seen", ARRAY(MONEY(7), MONEY(5)));
    assert_string_equal(differences(left, right), "");
    ref_set(right, "notes[0]", INTEGER(3));
    ref_set(right, "seen[1]", MONEY(6));
    assert_string_equal(differences(left, right),
                        "notes[1] 2 3; seen[0] Money NULL; seen[1] NULL Money");
}

TEST(a_weak_reference_may_lead_to_a_key) {
    Till *till = full_till();
    assert_true(ref_set(till, "best", ref_get(ref_get(till, "notes"), "[1][0]")));
    assert_string_equal(differences(till, till_clone(till)), "");
}

TEST(storing_moves_an_object_and_keeps_its_link_back) {
    Branch *root = branch_create("root");
    Branch *a = branch_create("a");
    Branch *b = branch_create("b");
    assert_true(ref_set(root, "twigs", ARRAY(REF(a), REF(b))) && branch_get_stem(b) == root);
    assert_true(ref_set(a, "twigs[0]", b) && branch_get_stem(b) == a);
    assert_int_equal(branch_twigs_count(root), 1);
    assert_refuses(b, "stem", root, ": stem is readonly");
    assert_refuses(b, "twigs[0]", root, ": an object cannot be held twice, or be inside itself");
    assert_refused(ref_create(
        branch_class(), (RefDictionary *)DICTIONARY("twigs", ARRAY(REF(b)), "name", INTEGER(1))));
    assert_ptr_equal(branch_get_stem(b), a);
    assert_string_equal(differences(a, branch_clone(a)), ""); /* though only one has a stem */
    assert_true(ref_remove(a, "twigs[0]") && !branch_get_stem(b));
}

TEST(a_link_is_reported_whole) {
    Branch *left = branch_create("");
    branch_set_look(left, link_create());
    Branch *right = branch_clone(left);
    branch_set_look(right, link_create());
    assert_string_equal(differences(left, right), "");
    link_set_number(branch_get_look(right), 1);
    assert_string_equal(differences(left, right), "look Link Link");
}

static Ref *create_branch(Ref *name, Ref *twig, Ref *graft) {
    return ref_create(branch_class(),
                      (RefDictionary *)DICTIONARY("name", name, "twigs", ARRAY(twig), "grafts",
                                                  DICTIONARY("g", graft)));
}

TEST(a_create_that_fails_takes_no_object_from_its_holder) {
    Branch *root = branch_create("root");
    Branch *twig = branch_create("twig");
    assert_true(branch_twigs_append(root, twig));
    assert_null(create_branch(TEXT("refused"), REF(twig), REF(twig)));
    assert_says(create_branch(TEXT("new"), REF(twig), INTEGER(1)),
                "Branch.grafts[\"g\"]: expected Branch, not RefInteger");
    assert_ptr_equal(branch_get_stem(twig), root);
    Ref *made = create_branch(TEXT("new"), REF(twig), REF(twig));
    assert_true(REF(branch_get_stem(twig)) == made && REF(branch_get_stock(twig)) == made);
    assert_int_equal(branch_twigs_count(root), 0);
}

TEST(a_map_with_an_inverse_moves_its_objects) {
    Branch *root = branch_create("root");
    Branch *a = branch_create("a");
    Branch *b = branch_create("b");
    assert_true(ref_set(root, "grafts", DICTIONARY("a", a, "b", b)));
    assert_true(ref_set(root, "grafts[\"a\"]", b) && !branch_get_stock(a));
    assert_int_equal(branch_grafts_count(root), 1);
    assert_refuses(b, "grafts[\"r\"]", root,
                   ": an object cannot be held twice, or be inside itself");
    assert_refuses(a, "grafts", DICTIONARY("x", b, "y", b),
                   ": an object cannot be held twice, or be inside itself");
    assert_keeps(root, ref_remove(b, "stock"), "stock: stock is readonly");
    assert_true(ref_remove(root, "grafts[\"a\"]") && !branch_get_stock(b));
}

TEST(null_leaves_out_an_argument_of_any_class) {
    Branch *branch = branch_create("");
    assert_shown(ref_call(branch, "lacks", (RefArray *)ARRAY(NOTHING)), "true");
    assert_shown(ref_call(branch, "lacks", (RefArray *)ARRAY(INTEGER(1))), "false");
}
