/* Strings and bytes, at every length around the one at which they stop being inline. */
#include "testing.h"

#include "singles.h"

enum { LONGEST = 60 };

/* One field's functions, all by pointer and length. */
typedef struct TextKind {
    const char *name;
    Ref *(*create)(void);
    RefBytes (*get)(void *);
    bool (*set)(void *, const uint8_t *, size_t);
} TextKind;

/* clang-format off */
static Ref *make_string(void) { return REF(ref_string_create("")); }
static Ref *make_data(void) { return REF(ref_data_create((RefBytes){0})); }
static Ref *make_optionals(void) { return REF(optionals_create()); }
static RefBytes get_string(void *self) {
    return (RefBytes){(const uint8_t *)ref_string_get_value(self), ref_string_get_value_length(self)};
}
static RefBytes get_optional_string(void *self) {
    return (RefBytes){(const uint8_t *)optionals_get_brief(self), optionals_get_brief_length(self)};
}
static RefBytes get_data(void *self) { return ref_data_get_value(self); }
static RefBytes get_optional_data(void *self) { return optionals_get_bytes(self); }
static bool set_string(void *self, const uint8_t *data, size_t size) {
    return ref_string_set_value_n(self, (const char *)data, size);
}
static bool set_optional_string(void *self, const uint8_t *data, size_t size) {
    return optionals_set_brief_n(self, (const char *)data, size);
}
static bool set_data(void *self, const uint8_t *data, size_t size) {
    return ref_data_set_value(self, (RefBytes){data, size});
}
static bool set_optional_data(void *self, const uint8_t *data, size_t size) {
    return optionals_set_bytes(self, (RefBytes){data, size});
}
/* clang-format on */

static const TextKind kinds[] = {
    {"string", make_string, get_string, set_string},
    {"optional string", make_optionals, get_optional_string, set_optional_string},
    {"bytes", make_data, get_data, set_data},
    {"optional bytes", make_optionals, get_optional_data, set_optional_data},
};

#define kind ((const TextKind *)test_case)

static const uint8_t pattern[LONGEST + 1] =
    "ab\0defghijklmnopqrstuv\xff\xffyz0123456789\0BCDEFGHIJKLMNOPQRSTUVWX";

static void check(Ref *object, const uint8_t *expected, size_t size) {
    RefBytes found = kind->get(object);
    assert_int_equal(found.size, size);
    assert_memory_equal(found.data, expected, size);
    assert_true(!strstr(kind->name, "string") || found.data[size] == '\0');
}

TEST_EACH(any_length_may_follow_any_other, kinds) {
    Ref *object = kind->create();
    for (size_t first = 0; first <= LONGEST; first++) {
        uint8_t *exact = memcpy(malloc(first + !first), pattern, first); /* with no NUL after it */
        for (size_t second = 0; second < LONGEST; second++) {
            assert_true(kind->set(object, pattern + 1, second));
            assert_true(kind->set(object, exact, first));
            check(object, pattern, first);
        }
        free(exact);
        Ref *copy = ref_clone(object);
        assert_alike(object, copy);
        kind->set(object, pattern, first ? first - 1 : 1);
        assert_unlike(object, copy);
        check(copy, pattern, first);
    }
}

TEST_EACH(a_setter_may_be_handed_any_part_of_its_own_buffer, kinds) {
    Ref *object = kind->create();
    for (size_t size = 0; size <= LONGEST; size++) {
        for (size_t start = 0; start <= size; start++) {
            for (size_t end = start; end <= size; end++) {
                kind->set(object, pattern, size);
                assert_true(kind->set(object, kind->get(object).data + start, end - start));
                check(object, pattern + start, end - start);
            }
        }
    }
}

TEST_EACH(an_impossible_length_fails_and_changes_nothing, kinds) {
    Ref *object = kind->create();
    kind->set(object, pattern, LONGEST);
    assert_fails(kind->set(object, pattern, SIZE_MAX), REF_ERROR_MEMORY);
    assert_fails(kind->set(object, pattern, SIZE_MAX / 2 + 1), REF_ERROR_MEMORY);
    check(object, pattern, LONGEST);
}

TEST_EACH(what_follows_a_nul_counts, kinds) {
    Ref *a = kind->create();
    Ref *b = kind->create();
    kind->set(a, (const uint8_t *)"\0a", 2);
    kind->set(b, (const uint8_t *)"\0b", 2);
    assert_unlike(a, b);
}

TEST(a_string_may_be_set_to_its_own_end) {
    RefString *string = ref_string_create(LONG_TEXT);
    for (size_t skipped = 1; skipped < sizeof LONG_TEXT; skipped++) {
        assert_true(ref_string_set_value(string, ref_string_get_value(string) + 1));
        assert_string_equal(ref_string_get_value(string), &LONG_TEXT[skipped]);
    }
}

TEST(empty_is_not_absent) {
    Optionals *object = optionals_create();
    assert_int_equal(optionals_get_brief_length(object), 0);
    assert_null(optionals_get_bytes(object).data);
    assert_true(optionals_set_brief(object, "") && set_optional_data(object, pattern, 0));
    assert_true(optionals_set_bytes(object, optionals_get_bytes(object)));
    assert_true(optionals_has_brief(object) && optionals_has_bytes(object));
    assert_unlike(object, optionals_create());
}

TEST(null_with_a_length_is_refused) {
    assert_refused(set_string(make_string(), NULL, 3));
    assert_refused(set_data(make_data(), NULL, 3));
    assert_refused(ref_data_create((RefBytes){NULL, 3}));
}
