"""What implicit upcasts and ref.hpp take and refuse. upcasts_test.c runs what they take."""

import re

import pytest

from harness import STRICT, Project
from support.compiling import COMPILERS, compile_file, pairs, refused

SCHEMA = """
    structs:
      Vec2: {fields: {x: float, y: float}}
    interfaces:
      Solid: {methods: {radius: {const: true}, push: {params: {by: Node}}}}
    callbacks:
      OnHit: {params: {by: Node}}
    types:
      Node:
        fields:
          position: {type: Vec2, default: {}}
          children: list<Node>
          parent: weak<Node>
          named: map<string, Node>
          members: set<Node>
          solid: optional<Solid>
          any: optional<Ref>
          hit: signal<OnHit>
        methods:
          look: {const: true, params: {at: Node}}
          place: {params: {first: Node, at: Vec2, second: Node}}
      Rock: {extends: Node, implements: [Solid]}
      Label: {extends: Node}
      Device:
      Link: {fields: {weight: int, target: Node}}
      Choice: {one_of: {node: Node, none: }}
"""

PROLOGUE = """\
#include "ref_values.h"
#include "scene.h"
#ifdef __cplusplus
#include "ref.hpp"
#define VEC(x, y) Vec2{x, y}
#else
#define VEC(x, y) (Vec2){x, y}
#endif
struct Embeds { Rock first; };
extern Ref *any; extern Node *node; extern Rock *rock; extern Label *label; extern Solid *solid;
extern const Rock *constant; extern Rock *const fixed; extern Device *device; extern OnHit *on_hit;
extern struct Embeds *embeds; extern struct Opaque *opaque; extern void *untyped; extern Vec2 vec;
extern const void *readonly; extern RefPool pool; extern RefString *text;
extern bool (*append)(Node *, Node *);
void listen(Node *, void *);
"""

READERS = [
    *["node_get_position(@)", "node_children_count(@)", "node_children_at(@, 0)"],
    *['node_named_get(@, "a")', "node_hit_count(@)", "node_look(@, node)", "node_clone(@)"],
]
MUTATORS = [
    *["node_set_position(@, vec)", "node_children_clear(@)", "node_children_append(@, node)"],
    *["node_hit_emit(@, node)", "node_hit_connect(@, on_hit)", "node_place(@, node, vec, node)"],
]
TAKE_A_NODE = [
    *["node_children_append(node, @)", "node_children_insert(node, 0, @)", "link_create(1, @)"],
    *['node_named_put(node, "a", @)', "node_members_has(node, @)", "node_set_parent(node, @)"],
    *["node_look(node, @)", "node_place(node, @, VEC(1, 2), node)", "solid_push(solid, @)"],
    *["on_hit_call(on_hit, @)", "node_hit_emit(node, @)", "choice_create_node(@)"],
]
TAKE_A_SOLID = ["solid_radius(@)", "solid_push(@, node)", "node_set_solid(node, @)", "as_solid(@)"]
TAKE_ANYTHING = ["node_set_any(node, @)", "on_hit_create_bound(listen, @)", "scene_accept(@, 0, 0)"]
OF_STRINGS = [
    *["ref_string_get_value(@)", 'ref_string_append(@, "a")', 'ref_string_split(@, "a")'],
    *['ref_string_append_format(@, "a")', "ref_string_compare(text, @)"],
    *[f"ref_string_to_{kind}(@, NULL)" for kind in ("integer", "double", "bool")],
]

NOT_OBJECTS = ['"text"', "&vec", "&rock", "*rock", "embeds", "opaque", "1"]
NOT_NODES = ["device", "any", "solid", *NOT_OBJECTS]

# Each is right, beside a twin that is an error whatever the flags.
CASES = [
    *pairs(READERS, "constant", *NOT_NODES),
    *pairs(READERS, "readonly", "device"),
    *pairs(MUTATORS, "rock", "constant", "readonly", *NOT_NODES),
    *pairs(TAKE_A_NODE, "rock", "constant", "readonly", *NOT_NODES),
    *pairs(TAKE_A_NODE, "NULL", "device"),
    *pairs(READERS + MUTATORS + TAKE_A_NODE, "untyped", "device"),
    *pairs(MUTATORS + TAKE_A_NODE, "fixed", "device"),
    *pairs(TAKE_A_SOLID, "rock", "node", "label", "any"),
    *pairs(["solid_radius(@)"], "constant", "label"),
    *pairs(["solid_push(@, node)"], "solid", "constant"),
    *pairs(TAKE_ANYTHING, "solid", "constant", *NOT_OBJECTS),
    *pairs(TAKE_ANYTHING, "NULL", "&vec"),
    *pairs(["rock_clone(@)"], "rock", "node", "label"),
    *pairs(["node_hit_connect(node, @)", "on_hit_call(@, node)"], "on_hit", "node"),
    ("node_set_position(rock, VEC(1, 2))", "node_set_position(device, VEC(1, 2))"),
    *pairs(["append = @"], "&node_children_append", "&rock_children_append"),
    *pairs(OF_STRINGS, "text", "node", "any"),
    *pairs(
        ["ref_clear(@)", "rock = ref_steal(@)"], "&rock", "rock", "&fixed", "&untyped", "&opaque"
    ),
    # What a nested call returns is checked like any other pointer.
    *pairs(["node_set_parent(node, @)"], "rock_clone(rock)", "device_clone(device)"),
    *pairs(["rock_clone(@)"], "ref_retain(rock_cast(any))", "ref_retain(as_node(rock))"),
    *pairs(["node_children_clear(@)"], "as_node(rock)", "as_node(constant)"),
    *pairs(["rock_clone(@)"], "node_get_parent(node) ? rock : rock", "node_get_parent(rock)"),
    *pairs(["rock_clone(@)"], "rock_clone(rock)->ref__type", "node_clone(node)->ref__type"),
    *pairs(["rock_clone(@)"], "(rock_clone)(rock)", "(node_clone)(node)", "((void)rock, node)"),
    *pairs(["__extension__({ REF_EACH(child, node_children, @) {} })"], "constant", "any"),
]

# Only C++ has a Ptr.
OF_POINTERS = [
    *pairs([*READERS, *MUTATORS, *TAKE_A_NODE], "rock_ptr", "device_ptr"),
    *pairs([*MUTATORS, *TAKE_A_NODE, "ref_retain(@)"], "rock_ptr", "constant_ptr"),
    *pairs(READERS, "constant_ptr", "weak"),
    *pairs(TAKE_A_SOLID, "rock_ptr", "node_ptr"),
    *pairs(["@ == nullptr", "NULL != @", "@ == any", "solid != @", "!@"], "rock_ptr", "weak"),
    *pairs(["@ == node_ptr", "@ < node_ptr", "untyped = @", "readonly = @"], "rock_ptr", "weak"),
    *pairs(["@ > node_ptr", "@ <= node_ptr", "node >= @", "@ < solid"], "rock_ptr", "weak"),
    *pairs(["ref_clear(@)"], "&rock", "&rock_ptr"),
    *pairs(["node_ptr = @", "node = @", "weak = @"], "rock_ptr", "device_ptr", "constant_ptr"),
    *pairs(["node_ptr = @", "weak = @"], "rock", "device", "constant", "untyped", "any"),
    *pairs(["rock_ptr = @", "rock = @"], "refgen::cast<Rock>(node_ptr)", "node_ptr"),
    *pairs(["rock = refgen::cast<Rock>(@)"], "solid", "constant", "constant_ptr"),
    *pairs(["refgen::Ptr<Solid>(@)", "solid = @"], "rock_ptr", "node_ptr"),
    *pairs(["refgen::Pool(@)"], '"name"', "scope"),
]
POINTERS = """
extern refgen::Ptr<Node> node_ptr; extern refgen::Ptr<Rock> rock_ptr;
extern refgen::Ptr<const Rock> constant_ptr; extern refgen::Ptr<Device> device_ptr;
extern refgen::Weak<Node> weak; extern refgen::Pool scope;
"""


@pytest.fixture(scope="module")
def scene(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("upcasts"), runtime)
    project.generate(project.write("scene.yaml", SCHEMA))
    return project


def sides(cases):
    return ({case[side] for case in cases} for side in (0, 1))


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_wrong_pointer_is_an_error_with_warnings_off(scene, compiler):
    _, wrong = sides(CASES)
    assert wrong - refused(scene, compiler, PROLOGUE, sorted(wrong), "-w") == set()


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_right_one_draws_no_warning(scene, compiler):
    right, _ = sides(CASES)
    assert refused(scene, compiler, PROLOGUE, sorted(right), *STRICT, "-Wno-nonnull") == set()


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_what_a_ptr_converts_to(scene, compiler):
    right, wrong = sides(OF_POINTERS)
    prologue = PROLOGUE + POINTERS
    assert refused(scene, compiler, prologue, sorted(right), *STRICT) == set()
    assert wrong - refused(scene, compiler, prologue, sorted(wrong), "-w") == set()


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_nothing_takes_a_ptrs_own_reference(scene, compiler):
    calls = [
        *["ref_release(rock_ptr)", "ref_autorelease(node_ptr)"],
        *["ref_release_cyclic(device_ptr)", "ref_pool_add(pool, refgen::adopt(label))"],
    ]
    source = scene.write("takes.c", f"{PROLOGUE}{POINTERS}void f() {{ {'; '.join(calls)}; }}")
    errors = re.findall(r"error: .*", compile_file(scene, compiler, source).stderr)
    assert ["releases its own reference" in error for error in errors] == [True] * len(calls)


@pytest.mark.parametrize("compiler", COMPILERS)
def test_in_c_an_object_after_a_struct_needs_its_cast(scene, compiler):
    bare, cast = (f"node_place(rock, rock, vec, {last})" for last in ("rock", "as_node(rock)"))
    found = refused(scene, compiler, PROLOGUE, [bare, cast], "-pedantic-errors")
    assert found == (set() if compiler.endswith("++") else {bare})


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_with_explicit_upcasts_one_flag_makes_a_wrong_pointer_an_error(project, compiler):
    project.generate(project.write("scene.yaml", f"    upcasts: explicit{SCHEMA}"))
    right, wrong = sides(pairs(["node_children_append(node, @)"], "node", "rock", "device"))
    flag = "-Werror=incompatible-pointer-types"
    assert refused(project, compiler, PROLOGUE, sorted(right | wrong), flag) == wrong


@pytest.mark.parametrize(
    "nesting",
    [
        *["node_get_parent(@)", "node_clone(@)", "node_cast(link_create(1, @))"],
        *["ref_autorelease(ref_retain(@))", "as_node(@)", "node_children_at(ref_clone(@), 0)"],
    ],
)
def test_nested_calls_do_not_double_in_length_at_each_level(scene, nesting):
    def length(depth):
        before, after = nesting.split("@")
        call = before * depth + "rock" + after * depth
        source = scene.write("nested.c", f"{PROLOGUE}void *nested(void) {{ return {call}; }}")
        return len(compile_file(scene, "gcc", source, "-E", "-P").stdout.splitlines()[-1])

    assert length(10) < 5 * length(5)
