/* What classes say of themselves, and ref_call() and ref_create(). */
#include "checks.h"

#define ARGUMENTS(...) ((RefArray *)ARRAY(__VA_ARGS__))
#define FIELDS(...) ((RefDictionary *)DICTIONARY(__VA_ARGS__))

static const RefField *field_named(const RefClass *cls, const char *name) {
    size_t index = 0;
    while (strcmp(ref_field_name(ref_class_field(cls, index)), name) != 0) {
        index++;
    }
    return ref_class_field(cls, index);
}

static const struct Described {
    const char *name, *type;
    RefKind kind;
    RefShape shape;
} described[] = {
    {"name", "string", REF_KIND_STRING, REF_SHAPE_SINGLE},
    {"weight", "double", REF_KIND_REAL, REF_SHAPE_SINGLE},
    {"op", "Op", REF_KIND_ENUM, REF_SHAPE_SINGLE},
    {"parent", "weak<Thing>", REF_KIND_WEAK, REF_SHAPE_SINGLE},
    {"sides", "optional<Side>", REF_KIND_FLAGS, REF_SHAPE_OPTIONAL},
    {"data", "optional<bytes>", REF_KIND_BYTES, REF_SHAPE_OPTIONAL},
    {"handle", "optional<Handle>", REF_KIND_EXTERN, REF_SHAPE_OPTIONAL},
    {"children", "list<Thing>", REF_KIND_OBJECT, REF_SHAPE_LIST},
    {"corners", "array<Vec2, 2>", REF_KIND_STRUCT, REF_SHAPE_ARRAY},
    {"scores", "map<string, int32>", REF_KIND_INTEGER, REF_SHAPE_MAP},
    {"tags", "set<string>", REF_KIND_STRING, REF_SHAPE_SET},
    {"hit", "signal<OnHit>", REF_KIND_OBJECT, REF_SHAPE_SIGNAL},
};

TEST_EACH(a_field_is_described, described) {
    const struct Described *expected = test_case;
    const RefField *field = field_named(rock_class(), expected->name);
    assert_string_equal(ref_field_type(field), expected->type);
    assert_int_equal(ref_field_kind(field), expected->kind);
    assert_int_equal(ref_field_shape(field), expected->shape);
    assert_false(ref_field_is_readonly(field));
}

TEST(fields_have_more_to_say) {
    const RefClass *cls = ref_class_find("Rock");
    size_t inherited = ref_class_field_count(thing_class());
    assert_ptr_equal(cls, rock_class());
    assert_ptr_equal(ref_class_find("RefArray"), ref_array_class());
    assert_says(ref_class_find("Vec2"), "Vec2: no module that is loaded has such a class");
    assert_string_equal(ref_field_name(ref_class_field(cls, inherited)), "weight");
    assert_null(ref_class_field(cls, inherited + 1));

    const RefField *position = field_named(cls, "position");
    assert_string_equal(ref_field_meta(position, "max"), "99");
    assert_string_equal(ref_field_meta(position, "hint"), "a \"b\"");
    assert_null(ref_field_meta(position, "m/s"));
    assert_string_equal(ref_field_name(ref_field_member(position, 1)), "y");
    assert_true(!ref_field_member(position, 2) && !ref_field_choice(position, 0));
    assert_string_equal(ref_field_choice(field_named(cls, "op"), 1), "-");
    assert_null(ref_field_choice(field_named(cls, "op"), 2));
    assert_ptr_equal(ref_field_class(field_named(cls, "solid")), solid_class());
    assert_null(ref_field_class(field_named(cls, "any")));
    assert_true(ref_field_is_readonly(field_named(cls, "history")));
    assert_int_equal(ref_field_shape(field_named(id_class(), "none")), REF_SHAPE_CASE);
    assert_int_equal(ref_field_kind(field_named(id_class(), "none")), REF_KIND_NOTHING);
    assert_int_equal(ref_field_kind(field_named(numbers_class(), "on")), REF_KIND_BOOL);
    assert_int_equal(ref_class_field_count(on_hit_class()), 0);
    assert_true(ref_class_is_immutable(money_class()));
    assert_false(ref_class_is_immutable(cls) || ref_class_is_immutable(NULL));
    assert_true(!ref_class_field(NULL, 0) && !ref_field_name(NULL) && !ref_method_result(NULL));
}

TEST(methods_are_described_inherited_first) {
    const RefMethod *method;
    for (size_t i = 0; (method = ref_class_method(rock_class(), i)); i++) {
        note("%s", ref_method_name(method));
    }
    assert_notes("grow describe spread spawn following rename radius");
    method = ref_class_method(thing_class(), 1);
    assert_string_equal(ref_field_name(ref_method_param(method, 0)), "word");
    assert_int_equal(ref_field_shape(ref_method_param(method, 0)), REF_SHAPE_OPTIONAL);
    assert_null(ref_method_param(method, 5));
    assert_string_equal(ref_field_type(ref_method_result(method)), "string");
    assert_null(ref_method_result(ref_class_method(thing_class(), 5)));
}

static void note_hit(int32_t damage, void *context) {
    (void)context;
    note("hit %d", damage);
}

TEST(a_call_is_virtual_and_takes_and_gives_every_kind) {
    Thing *root = thing_create("root");
    Rock *rock = rock_create("rock", 2);
    assert_shown(ref_call(root, "grow", ARGUMENTS(INTEGER(8))), "4");
    assert_shown(ref_call(rock, "grow", ARGUMENTS(INTEGER(8))), "2");
    assert_shown(ref_call(rock, "radius", NULL), "2f");
    assert_shown(ref_call(root, "describe",
                          ARGUMENTS(TEXT("w"), TEXT("-"), VEC2(1, 2), DATA("abc"), REF(rock))),
                 "'root w - 2 3 rock'");
    assert_shown(
        ref_call(root, "describe", ARGUMENTS(NOTHING, TEXT("+"), VEC2(1, 2), DATA(""), NOTHING)),
        "'root (none) + 2 0 (none)'");
    assert_gets(ref_call(root, "spread", ARGUMENTS(grid_value())), "[\"cells\"][0]", "11d");
    assert_shown(ref_call(root, "spawn", ARGUMENTS(TEXT("child"))), "child");
    assert_shown(ref_call(root, "following", NULL), "null");
    assert_shown(ref_call(root, "rename", ARGUMENTS(TEXT("new"))), "null");
    assert_gets(root, "name", "'new'");
    assert_shown(ref_call(on_hit_create(note_hit, NULL, NULL), "call", ARGUMENTS(INTEGER(3))),
                 "null");
    assert_notes("hit 3");
}

TEST(a_wrong_call_does_not_run) {
    Thing *root = thing_create("root");
    assert_says(ref_call(root, "radius", NULL), "radius: Thing has no such method");
    assert_says(ref_call(root, "grow", NULL), "grow: expected 1 argument, not 0");
    assert_says(ref_call(root, "grow", ARGUMENTS(REAL(0.5))), "grow.by: 0.5 does not fit int32");
    assert_keeps(root, ref_call(root, "rename", ARGUMENTS(TEXT("a\0b"))),
                 "rename.name: the string holds a NUL, which would cut it short here");
    assert_says(ref_call(root, NULL, NULL), "the method's name is NULL");
    assert_fails(ref_call(root, "spawn", ARGUMENTS(TEXT("refused"))), REF_ERROR_HOOK);
}

TEST(create_takes_any_field_and_hooks_see_them_all) {
    Ref *made = ref_create(rock_class(), FIELDS("weight", INTEGER(2), "name", TEXT("rock")));
    assert_count(made, 1);
    assert_true(ref_is_in_pools(made) && ref_equal(made, rock_create("rock", 2)));
    made = ref_create(thing_class(), FIELDS("name", TEXT("a"), "history", ARRAY(INTEGER(5))));
    assert_gets(made, "history", "[5]");
    assert_true(ref_equal(ref_create(numbers_class(), NULL), numbers_create()));
    assert_true(ref_equal(ref_create(id_class(), FIELDS("text", TEXT("x"))), id_create_text("x")));
    assert_fails(
        ref_create(thing_class(), FIELDS("name", TEXT("a"), "tags", ARRAY(TEXT("refused")))),
        REF_ERROR_HOOK);
    assert_string_equal(ref_reflect_message(), "Thing: an init hook refused it");
}

TEST(create_refuses_what_c_could_not_make) {
    assert_says(ref_create(rock_class(), FIELDS("name", TEXT("a"))),
                "Rock.weight: a value is required");
    assert_says(ref_create(thing_class(), FIELDS("nme", TEXT("a"))),
                "Thing.nme: there is no such field");
    assert_says(ref_create(id_class(), NULL), "Id: expected one case, not 0");
    assert_says(ref_create(shape_class(), NULL),
                "Shape: an abstract type cannot be created by name");
    assert_says(ref_create(solid_class(), NULL), "Solid: an interface cannot be created by name");
    assert_says(ref_create(on_hit_class(), NULL), "OnHit: a callback cannot be created by name");
    assert_says(ref_create(window_class(), NULL),
                "Window.handle: Handle is an extern, which only C can reach");
    assert_says(ref_create(NULL, NULL), "the class is NULL");
    assert_refused(ref_create(probe_class(), FIELDS("name", TEXT("unborn"), "next", REAL(1))));
    assert_notes(""); /* no destroy hook for what was never set up */
}
