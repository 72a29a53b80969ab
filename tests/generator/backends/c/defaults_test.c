/* Defaults, `clone: reset` on values, enums and structs. */
#include "testing.h"

#include <float.h>
#include <math.h>

#include "defaults.h"

TEST(numbers_start_exactly_at_their_defaults) {
    Extremes *n = extremes_create();
    assert_true(extremes_get_low8(n) == INT8_MIN && extremes_get_high8(n) == UINT8_MAX);
    assert_true(extremes_get_low16(n) == INT16_MIN && extremes_get_high16(n) == UINT16_MAX);
    assert_true(extremes_get_low32(n) == INT32_MIN && extremes_get_high32(n) == UINT32_MAX);
    assert_true(extremes_get_low64(n) == INT64_MIN && extremes_get_high64(n) == UINT64_MAX);
    assert_true(extremes_get_tenth(n) == 0.1F && extremes_get_rounded(n) == 16777216.0F);
    assert_true(extremes_get_largest(n) == FLT_MAX && extremes_get_smallest(n) == FLT_TRUE_MIN);
    assert_true(extremes_get_thousand(n) == 1000 && extremes_get_tiny(n) == DBL_TRUE_MIN);
    assert_true(extremes_get_whole(n) == 0x1p72);
    assert_true(extremes_get_negative_zero(n) == 0 &&
                __builtin_signbit(extremes_get_negative_zero(n)));
    assert_true(__builtin_isnan(extremes_get_unknown(n)) && extremes_get_below_all(n) == -INFINITY);
    assert_true(extremes_get_shown(n) && !extremes_get_hidden(n));
    assert_alike(n, extremes_clone(n));
}

#define ASSERT_DEFAULTS(t, object)                                                                 \
    assert_true(t##_get_size(object) == 7 && t##_get_zero(object) == 0);                           \
    assert_int_equal(t##_get_mode(object), MODE_TRIANGLES);                                        \
    check_style(t##_get_style(object));                                                            \
    assert_string_equal(t##_get_title(object), "a title that is too long to be stored inline");    \
    assert_string_equal(t##_get_blank(object), "");                                                \
    assert_true(!t##_has_limit(object) && t##_get_limit(object) == 4);                             \
    assert_true(!t##_has_blend(object) && t##_get_blend(object) == BLEND_ADD);                     \
    assert_true(!t##_has_pivot(object) && t##_get_pivot(object).y == -1);                          \
    assert_true(!t##_has_nickname(object) && t##_get_nickname_length(object) == 3);                \
    assert_memory_equal(t##_get_nickname(object), "a\0b", 4);                                      \
    assert_true(t##_scale_at(object, 0) == 1 && t##_scale_at(object, 2) == 2);                     \
    assert_true(t##_sides_at(object, 0) == SIDE_RIGHT && t##_counts_at(object, 1) == 0);           \
    assert_true(t##_flags_count(object) == 2 && t##_flags_index_of(object, false) == 1);           \
    assert_true(t##_path_count(object) == 2 && t##_path_at(object, 1).y == 2);                     \
    assert_true(t##_words_count(object) == 2 && strlen(t##_words_at(object, 1)) == 43);            \
    assert_true(!t##_has_data(object) && !t##_ids_count(object) && !t##_ages_count(object))

#define CHANGE_ALL(t, object)                                                                      \
    t##_set_size(object, 1);                                                                       \
    t##_set_zero(object, 1);                                                                       \
    t##_set_mode(object, MODE_LINES);                                                              \
    t##_set_style(object, (Style){0});                                                             \
    t##_set_title(object, LONG_TEXT);                                                              \
    t##_set_blank(object, LONG_TEXT);                                                              \
    t##_set_limit(object, 0);                                                                      \
    t##_set_blend(object, BLEND_NORMAL);                                                           \
    t##_set_pivot(object, (Vec2){0});                                                              \
    t##_set_nickname(object, LONG_TEXT);                                                           \
    t##_scale_set(object, 0, 9);                                                                   \
    t##_sides_set(object, 0, SIDE_LEFT);                                                           \
    t##_counts_set(object, 1, 9);                                                                  \
    t##_flags_clear(object);                                                                       \
    t##_path_set(object, 1, (Vec2){0});                                                            \
    t##_words_append(object, LONG_TEXT);                                                           \
    t##_set_data(object, (RefBytes){(const uint8_t *)LONG_TEXT, 40});                              \
    t##_ids_add(object, 1);                                                                        \
    t##_ages_put(object, LONG_TEXT, 1)

/* What the default leaves out takes the member's default, else zero, else an enum's first value. */
static void check_style(Style style) {
    assert_true(style.side == SIDE_LEFT && style.alpha == 255 && style.cached == 3);
    assert_true(style.corners[0].x == 1 && style.corners[0].y == 0 && style.corners[1].y == 2);
}

TEST(each_object_has_its_own_defaults_and_those_that_it_inherits) {
    Kept *first = kept_create();
    CHANGE_ALL(kept, first);
    KeptHeir *heir = kept_heir_create("name");
    Kept *second = as_kept(heir);
    ASSERT_DEFAULTS(kept, second);
    assert_int_equal(kept_heir_get_rank(heir), 2);
    assert_refused(kept_heir_create(NULL));
}

TEST(a_clone_does_not_go_back_to_the_defaults) {
    Kept *source = kept_create();
    CHANGE_ALL(kept, source);
    Kept *copy = kept_clone(source);
    assert_alike(source, copy);
    assert_true(kept_flags_count(copy) == 0 && kept_words_count(copy) == 3);
    assert_true(kept_has_limit(copy) && kept_get_limit(copy) == 0);
}

TEST(reset_gives_a_clone_the_defaults_and_takes_no_part_in_equality) {
    Reset *source = as_reset(reset_heir_create());
    CHANGE_ALL(reset, source);
    Reset *copy = reset_clone(source);
    ASSERT_DEFAULTS(reset, copy);
    assert_alike(source, copy);
    assert_string_equal(reset_get_title(source), LONG_TEXT);
}

TEST(an_optional_goes_back_to_its_default_which_is_not_the_same_as_holding_it) {
    Kept *kept = kept_create();
    kept_set_limit(kept, 4);
    assert_unlike(kept, kept_create());
    kept_set_limit(kept, 5);
    kept_clear_limit(kept);
    assert_true(kept_set_nickname(kept, kept_get_nickname(kept)));
    assert_true(kept_has_nickname(kept) && kept_get_nickname_length(kept) == 1);
    assert_true(kept_set_nickname(kept, NULL));
    ASSERT_DEFAULTS(kept, kept);
    assert_alike(kept, kept_create());
}

TEST(enums_have_their_numbers_and_names) {
    assert_true(BLEND_NORMAL == 0 && BLEND_PRE_MULTIPLIED == 2);
    assert_string_equal(blend_name(BLEND_PRE_MULTIPLIED), "pre-multiplied");
    const char *names[] = {"triangles", "points", "lowest", "highest", "lines"};
    const int32_t numbers[] = {4, 0, INT32_MIN, INT32_MAX, 1};
    for (size_t i = 0; i < LENGTH(names); i++) {
        Mode mode = (Mode)99;
        assert_true(mode_parse(names[i], &mode) && (int32_t)mode == numbers[i]);
        assert_string_equal(mode_name(mode), names[i]);
    }
}

TEST(what_is_not_of_an_enum_has_no_name_or_value) {
    assert_null(blend_name((Blend)3));
    assert_null(blend_name((Blend)-1));
    assert_null(mode_name((Mode)2));
    const char *texts[] = {NULL, "", "ad", "add ", "ADD", "pre_multiplied", "1"};
    Blend blend = BLEND_PRE_MULTIPLIED;
    for (size_t i = 0; i < LENGTH(texts); i++) {
        assert_refused(blend_parse(texts[i], &blend));
    }
    assert_int_equal(blend, BLEND_PRE_MULTIPLIED);
}

static Kept *with_style(float x, int cached) {
    Kept *kept = kept_create();
    kept_set_style(kept, (Style){.corners = {[1] = {.x = x}}, .cached = cached});
    return kept;
}

TEST(structs_compare_member_by_member) {
    assert_unlike(with_style(1, 0), with_style(2, 0));
    assert_alike(with_style(1, 0), with_style(1, 5));
    assert_alike(with_style(0.0F, 0), with_style(-0.0F, 0));
    assert_alike(with_style(NAN, 0), with_style(-NAN, 0));
}
