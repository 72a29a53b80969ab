/* Required and optional fields, of every kind. */
#include "samples.h"

#include "singles.h"

/* One kind's two fields, with numbers for values. */
typedef struct SingleKind {
    const char *name;
    Holding holding;
    int (*get)(const Requireds *);
    bool (*set)(Requireds *, int);
    int (*get_optional)(const Optionals *);
    bool (*set_optional)(Optionals *, int);
    bool (*has)(const Optionals *);
    void (*clear)(Optionals *);
    bool (*set_to_itself)(Requireds *, Optionals *);
} SingleKind;

/* clang-format off */
/* A plain setter cannot fail, and gives nothing. */
#define PLAIN_RESULT(call) ((call), true)
#define TEXT_RESULT(call) (call)
#define STRONG_RESULT(call) (call)
#define PLAIN_SETTER void
#define TEXT_SETTER bool
#define STRONG_SETTER bool
#define ADAPT(K, holding) \
    assert_type(requireds_get_##K, K##_item(const Requireds *)); \
    assert_type(optionals_get_##K, K##_item(const Optionals *)); \
    assert_type(requireds_set_##K, holding##_SETTER(Requireds *, K##_item)); \
    assert_type(optionals_set_##K, holding##_SETTER(Optionals *, K##_item)); \
    static int K##_get(const Requireds *r) { return K##_number(requireds_get_##K(r)); } \
    static int K##_get_optional(const Optionals *o) { return K##_number(optionals_get_##K(o)); } \
    static bool K##_set(Requireds *r, int n) { \
        return holding##_RESULT(requireds_set_##K(r, K##_sample(n))); \
    } \
    static bool K##_set_optional(Optionals *o, int n) { \
        return holding##_RESULT(optionals_set_##K(o, K##_sample(n))); \
    } \
    static bool K##_set_to_itself(Requireds *r, Optionals *o) { \
        return holding##_RESULT(requireds_set_##K(r, requireds_get_##K(r))) && \
               holding##_RESULT(optionals_set_##K(o, optionals_get_##K(o))); \
    }
#define ROW(K, holding) \
    {#K, holding, K##_get, K##_set, K##_get_optional, K##_set_optional, optionals_has_##K, \
     optionals_clear_##K, K##_set_to_itself},
#define KINDS(X) PLAIN_KINDS(X) STRING_KINDS(X) X(bytes, TEXT) OBJECT_KINDS(X)

KINDS(ADAPT)
static const SingleKind kinds[] = {KINDS(ROW)};
/* clang-format on */

#define kind ((const SingleKind *)test_case)

static bool is_bytes(void) {
    return strcmp(kind->name, "bytes") == 0;
}

/* The field under test is given sample `n`, and the others sample 9. */
#define ARGUMENT(K, holding) K##_sample(strcmp(kind->name, #K) == 0 ? n : 9),

static Requireds *required(int n) {
    return as_requireds(more_requireds_create(KINDS(ARGUMENT) true));
}

static Optionals *optional(int n) {
    Optionals *made = as_optionals(more_optionals_create());
    assert_true(kind->set_optional(made, n));
    return made;
}

TEST_EACH(create_and_set_reach_one_field_each, kinds) {
    Requireds *object = required(1);
    assert_int_equal(kind->get(object), 1);
    assert_holders(kind->holding, 1, 1);
    assert_true(kind->set(object, 100));
    assert_holders(kind->holding, 1, 0);
    assert_holders(kind->holding, 100, 1);
    Optionals *sparse = optional(2);
    for (const SingleKind *other = kinds; other < kinds + LENGTH(kinds); other++) {
        assert_int_equal(other->get(object), other == kind ? 100 : 9);
        assert_int_equal(other->get_optional(sparse), other == kind ? 2 : 0);
        assert_int_equal(other->has(sparse), other == kind);
    }
    assert_true(more_requireds_get_flag(more_requireds_cast(object)));
}

TEST_EACH(null_is_refused_for_a_required_string_or_object, kinds) {
    Requireds *object = required(1);
    if (kind->holding == PLAIN || is_bytes()) {
        assert_true(kind->set(object, 0));
        assert_alike(object, required(0));
    } else {
        uint32_t before = ref_count(probe_sample(9));
        assert_refused(required(0));
        assert_count(probe_sample(9), before);
        assert_refused(kind->set(object, 0));
        assert_int_equal(kind->get(object), 1);
    }
}

TEST_EACH(an_optional_is_cleared_by_clear_or_null_but_not_by_zero, kinds) {
    Optionals *object = optional(100);
    for (int i = 0; i < 2; i++) {
        kind->clear(object);
        assert_false(kind->has(object));
        assert_int_equal(kind->get_optional(object), 0);
        assert_holders(kind->holding, 100, 0);
        assert_alike(object, more_optionals_create());
    }
    assert_true(kind->set_optional(object, 100) && kind->set_optional(object, 0));
    assert_holders(kind->holding, 100, 0);
    assert_int_equal(kind->has(optionals_clone(object)), kind->holding == PLAIN);
    assert_int_equal(ref_equal(object, more_optionals_create()), kind->holding != PLAIN);
}

TEST_EACH(a_field_may_be_set_to_what_only_it_holds, kinds) {
    RefPool pool = ref_pool_push("values");
    Requireds *object = ref_retain(required(99));
    Optionals *sparse = ref_pool_pop_keeping(pool, optional(100));
    assert_true(kind->set_to_itself(object, sparse));
    assert_notes("");
    assert_true(kind->get(object) == 99 && kind->get_optional(sparse) == 100);
    ref_release(object);
}

TEST_EACH(a_clone_has_the_value_and_shares_none, kinds) {
    Requireds *object = required(100);
    Requireds *copy = requireds_clone(object);
    assert_int_equal(kind->get(copy), 100);
    assert_holders(kind->holding, 100, 1);
    assert_alike(object, copy);
    kind->set(copy, 99);
    assert_unlike(object, copy);
    assert_int_equal(kind->get(object), 100);

    Optionals *sparse = optional(98);
    Optionals *sparse_copy = optionals_clone(sparse);
    assert_alike(sparse, sparse_copy);
    assert_unlike(sparse, optional(97));
    kind->clear(sparse);
    assert_unlike(sparse, sparse_copy);
    assert_true(kind->has(sparse_copy) && kind->get_optional(sparse_copy) == 98);
}

TEST(an_optional_bool_has_three_states) {
    Optionals *object = optionals_create();
    optionals_set_flag(object, false);
    assert_true(optionals_has_flag(object) && !optionals_get_flag(object));
    optionals_set_flag(object, true);
    assert_true(optionals_get_flag(object));
    optionals_clear_flag(object);
    assert_false(optionals_has_flag(object) || optionals_get_flag(object));
}
