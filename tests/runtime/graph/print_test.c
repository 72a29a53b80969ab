/* ref_print. */
#include "testing.h"

#include <math.h>

#include "pairs.h"

static void check_values(void) {
    Card *card = card_create();
    card_scores_put(card, SUIT_CLUBS, 0.1F);
    card_set_log(card, stderr);
    assert_string_equal(printed(card), "Card #1 {\n"
                                       "  suit: hearts\n"
                                       "  lowest: -9223372036854775808\n"
                                       "  highest: 18446744073709551615\n"
                                       "  small: -1\n"
                                       "  spot: {x: 1234.5, flags: [true, false]}\n"
                                       "  absent: null\n"
                                       "  names: [\"a\", \"b\"]\n"
                                       "  scores: {clubs: 0.1}\n"
                                       "  log: <Stream>\n"
                                       "}\n");
    const struct {
        double value;
        const char *text;
    } reals[] = {{0.1 + 0.2, "0.30000000000000004"},
                 {-1.5e300, "-1.5e+300"},
                 {1e21, "1e+21"},
                 {1234567, "1234567"},
                 {-INFINITY, "-inf"},
                 {-NAN, "nan"}};
    for (size_t i = 0; i < LENGTH(reals); i++) {
        RefString *expected = ref_string_create_format("RefDouble #1 = %s\n", reals[i].text);
        assert_string_equal(printed(ref_double_create(reals[i].value)),
                            ref_string_get_value(expected));
    }
}

TEST(values_print_exactly_and_alike_in_any_locale) {
    check_values();
    use_german_locale();
    check_values();
}

TEST(a_number_that_is_not_of_its_enum_prints_as_a_number) {
    Card *card = card_create();
    card_set_suit(card, (Suit)7);
    assert_non_null(strstr(printed(card), "suit: 7\n"));
}

TEST(text_stays_on_its_line) {
    RefString *text = ref_string_create("");
    ref_string_set_value_n(text, "%s\"\\\n\0\x1b\xc3\xa9", 9);
    assert_string_equal(printed(text), "RefString #1 = \"%s\\\"\\\\\\n\\u0000\\u001b\xc3\xa9\"\n");
    RefBytes bytes = {(const uint8_t *)"\0\xff", 2};
    assert_string_equal(printed(ref_data_create(bytes)), "RefData #1 = <00 ff>\n");
}

TEST(null_and_empty_objects_print) {
    assert_string_equal(printed((Ref *)NULL), "null\n");
    assert_string_equal(printed(ref_null_create()), "RefNull #1 {}\n");
    assert_string_equal(printed(ref_array_create()), "RefArray #1 = []\n");
}

TEST(repeats_and_cycles_are_marked_and_weak_fields_are_not_followed) {
    Triple *triple = triple_create();
    Ref *twice = REF(ref_bool_create(true));
    pair_set_left(as_pair(triple), REF(triple));
    triple_rest_append(triple, twice);
    triple_rest_append(triple, NULL);
    triple_by_name_put(triple, "key", twice);
    triple_set_owner(triple, REF(card_create()));
    triple_seen_append(triple, twice);
    assert_string_equal(printed(triple), "Triple #1 {\n"
                                         "  left: Triple #1 (cycle)\n"
                                         "  right: null\n"
                                         "  rest: [\n"
                                         "    RefBool #2 = true\n"
                                         "    null\n"
                                         "  ]\n"
                                         "  by_name: {\n"
                                         "    \"key\": RefBool #2 (repeat)\n"
                                         "  }\n"
                                         "  members: {}\n"
                                         "  kept: null\n"
                                         "  owner: weak Card\n"
                                         "  seen: [weak RefBool #2]\n"
                                         "}\n");
    pair_clear_left(as_pair(triple));
}

TEST(a_cycle_that_only_holds_itself_ends) {
    Pair *pair = pair_new();
    pair_set_left(pair, REF(pair));
    assert_non_null(strstr(printed(let_go(pair)), "(cycle)"));
    pair_clear_left(pair);
}

TEST(output_grows_in_step_with_the_graph) {
    enum { HEIGHT = 2000 };
    Pair *top = NULL;
    for (int i = 0; i < HEIGHT; i++) {
        Pair *rung = pair_create();
        pair_set_left(rung, REF(top));
        pair_set_right(rung, REF(top));
        top = rung;
    }
    size_t per_level = strlen(printed(top)) / HEIGHT;
    assert_true(per_level >= 20 && per_level < 300);
}

static void print_self(Probe *self) {
    assert_non_null(strstr(printed(self), "name: \"a\""));
}

TEST(a_dying_object_prints) {
    ref_release(dying_does(probe_new("a"), print_self));
    assert_notes("a");
}
