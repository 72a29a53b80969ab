/* RefString's hand-written functions. */
#include "testing.h"

#include <locale.h>
#include <math.h>

#define assert_text(string, expected) assert_string_equal(ref_string_get_value(string), expected)

static RefString *with_length(const char *text, size_t length) {
    RefString *string = ref_string_create("");
    assert_true(ref_string_set_value_n(string, text, length));
    return string;
}

static void check_format(int width) {
    RefString *made = ref_string_create_format("%*s|", width, "");
    assert_int_equal(ref_string_get_value_length(made), width + 1);
    assert_string_equal(ref_string_get_value(made) + width, "|");
    assert_true(ref_string_append_format(made, "%*s!", width, ""));
    assert_int_equal(ref_string_get_value_length(made), 2 * width + 2);
    assert_string_equal(ref_string_get_value(made) + width + width + 1, "!");
    assert_count(made, 1);
    assert_true(ref_is_in_pools(made));
    end_frame();
}

TEST(a_formatted_string_is_never_cut_short) {
    for (int width = 0; width < 1100; width++) {
        check_format(width);
    }
    for (int width = 2048; width <= 1 << 21; width *= 2) {
        check_format(width - 2);
        check_format(width - 1);
    }
}

TEST(a_format_may_give_nothing_or_a_nul) {
    assert_text(ref_string_create_format("%s", ""), "");
    RefString *string = ref_string_create_format("a%cb", 0);
    assert_true(ref_string_append(string, "c"));
    assert_true(ref_equal(string, with_length("a\0bc", 4)));
}

TEST(a_string_may_be_appended_to_itself) {
    RefString *plain = ref_string_create("ab");
    RefString *formatted = ref_string_create("ab");
    for (size_t length = 4; length < 10000; length *= 2) {
        assert_true(ref_string_append(plain, ref_string_get_value(plain)));
        const char *own = ref_string_get_value(formatted);
        assert_true(ref_string_append_format(formatted, "%.1s%s", own, own + 1));
        assert_int_equal(ref_string_get_value_length(plain), length);
        assert_int_equal(strspn(ref_string_get_value(plain), "ab"), length);
        assert_true(ref_equal(plain, formatted));
    }
}

TEST(null_is_refused) {
    RefString *string = ref_string_create("kept");
    RefString *none = NULL;
    int64_t integer;
    double real;
    bool flag;
    assert_refused(ref_string_append(string, NULL));
    assert_refused(ref_string_split(string, NULL));
    assert_refused(ref_string_split(string, ""));
    assert_refused(ref_string_split(none, ","));
    assert_refused(ref_string_to_integer(none, &integer));
    assert_refused(ref_string_to_double(none, &real));
    assert_refused(ref_string_to_bool(none, &flag));
    assert_text(string, "kept");
}

TEST(compare_orders_unsigned_bytes) {
    RefString *ordered[] = {NULL,
                            ref_string_create(""),
                            ref_string_create("Z"),
                            ref_string_create("a"),
                            with_length("a\0a", 3),
                            with_length("a\0b", 3),
                            ref_string_create("aa"),
                            ref_string_create("\xc3\xa4")};
    use_german_locale();
    for (size_t i = 0; i < LENGTH(ordered); i++) {
        for (size_t j = 0; j < LENGTH(ordered); j++) {
            int order = ref_string_compare(ordered[i], ref_clone(ordered[j]));
            assert_int_equal(order < 0, i < j);
            assert_int_equal(order > 0, i > j);
        }
    }
}

static const char *split(const char *text, const char *separator) {
    RefArray *pieces = ref_string_split(ref_string_create(text), separator);
    for (size_t i = 0; i < ref_array_count(pieces); i++) {
        note("[%s]", ref_string_get_value(ref_string_cast(ref_array_at(pieces, i))));
    }
    return take_notes();
}

TEST(split_keeps_empty_pieces) {
    assert_string_equal(split("", ","), "[]");
    assert_string_equal(split(",", ","), "[] []");
    assert_string_equal(split(",a,,b,", ","), "[] [a] [] [b] []");
    assert_string_equal(split("a", "long"), "[a]");
    assert_string_equal(split("a--b-c---d", "--"), "[a] [b-c] [-d]");
    assert_string_equal(split("aaab", "aab"), "[a] []");
    RefArray *pieces = ref_string_split(with_length("a\0b,c", 5), ",");
    assert_int_equal(ref_array_count(pieces), 2);
    assert_true(ref_equal(ref_array_at(pieces, 0), with_length("a\0b", 3)));
}

TEST(to_integer_reads_all_of_the_text_or_nothing) {
    const struct {
        const char *text;
        int64_t value;
    } good[] = {{"0", 0},
                {"+7", 7},
                {" -12\r\n", -12},
                {"010", 10},
                {"9223372036854775807", INT64_MAX},
                {"-9223372036854775808", INT64_MIN}};
    const char *bad[] = {"",
                         " ",
                         "-",
                         "--1",
                         "- 1",
                         "1 2",
                         "1x",
                         "0x10",
                         "1.0",
                         "1e3",
                         "9223372036854775808",
                         "-9223372036854775809",
                         "18446744073709551617"};
    int64_t value = 0;
    for (size_t i = 0; i < LENGTH(good); i++) {
        assert_true(ref_string_to_integer(ref_string_create(good[i].text), &value));
        assert_true(value == good[i].value);
    }
    value = 42;
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(ref_string_to_integer(ref_string_create(bad[i]), &value));
    }
    assert_false(ref_string_to_integer(with_length("1\0002", 3), &value));
    assert_int_equal(value, 42);
}

static double to_double(RefString *string) {
    double value = -99;
    assert_true(ref_string_to_double(string, &value));
    return value;
}

static void check_doubles(void) {
    assert_true(to_double(ref_string_create(" 0.1 ")) == 0.1);
    assert_true(to_double(ref_string_create("-1.5e3")) == -1500);
    assert_true(to_double(ref_string_create("5e-324")) == 5e-324);
    assert_true(to_double(ref_string_create_format("%05000d.5", 1)) == 1.5);
    assert_true(__builtin_isnan(to_double(ref_string_create("nan"))));
    assert_true(__builtin_isinf(to_double(ref_string_create("-inf"))));
    const char *bad[] = {"", ".", "1,5", "1.5x", "1e", "1e999", "-1e999"};
    double value = 42;
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(ref_string_to_double(ref_string_create(bad[i]), &value));
    }
    assert_false(ref_string_to_double(with_length("1\0002", 3), &value));
    assert_true(value == 42);
    RefString *string = ref_string_create_format("%.2f", 1234.5);
    ref_string_append_format(string, " %g", 0.25);
    assert_text(string, "1234.50 0.25");
}

TEST(doubles_read_and_format_alike_in_any_locale) {
    check_doubles();
    use_german_locale();
    char point = *localeconv()->decimal_point;
    check_doubles();
    assert_int_equal(*localeconv()->decimal_point, point);
}

TEST(to_bool_knows_four_pairs_of_words) {
    const char *words[] = {"false", "true", "No", "YES", " off", "oN\n", "0", "1"};
    for (size_t i = 0; i < LENGTH(words); i++) {
        bool value = i % 2 == 0;
        assert_true(ref_string_to_bool(ref_string_create(words[i]), &value));
        assert_int_equal(value, i % 2);
    }
    const char *bad[] = {"", "t", "tru", "truer", "2", "yes no", "\x11", "\x10"};
    bool value = true;
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(ref_string_to_bool(ref_string_create(bad[i]), &value));
    }
    assert_false(ref_string_to_bool(with_length("no\0", 3), &value));
    assert_true(value);
}
