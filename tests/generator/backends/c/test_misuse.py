"""Code that must not compile. Each mistake sits beside a twin that differs only in being right."""

import re

import pytest

from harness import Project, refgen, run
from support.compiling import COMPILERS, compile_file, pairs, refused

SCHEMA = """
    externs:
      Unique: {c: void *, include: <stdlib.h>, free: free}
    structs:
      Vec2: {fields: {x: float}}
    types:
      Node:
        abstract: true
        fields:
          children: list<Node>
          names: list<string>
          watchers: list<weak<Node>>
        methods: {update: {abstract: true}}
      Sprite: {extends: Node, fields: {size: {type: int, readonly: true}}, overrides: [update]}
      Label: {extends: Node, overrides: [update]}
      Device: {clonable: false, fields: {handle: optional<Unique>}}
      SubDevice: {extends: Device}
"""

PROLOGUE = """\
#include "scene.h"
#include "ref_values.h"
struct Embeds { Sprite first; };
struct Opaque;
extern Ref *any; extern Node *node; extern Sprite *sprite; extern Label *label;
extern const Sprite *constant; extern Device *device; extern RefWeak weak; extern RefPool pool;
extern struct Embeds *embeds; extern struct Opaque *opaque; extern void *untyped; extern Vec2 vec;
void callback(Ref *, void *);
int by_node(Node *, Node *, void *);
int by_pointer(const void *, const void *, void *);
"""

READERS = """
    REF(@) ref_count(@) ref_clone(@) ref_equal(@,node) ref_equal(node,@) ref_hash(@)
    ref_print(@,stdout) ref_class_of(@) ref_is_a(@,node_class()) ref_pool_contains(pool,@)
    ref_is_in_pools(@) as_node(@) sprite_cast(@)
""".split()  # noqa: SIM905
CHANGERS = """
    ref_retain(@) ref_release(@) ref_autorelease(@) ref_each_child(@,callback,NULL) ref_id(@)
    ref_watch(@,callback,NULL) ref_unwatch(@,callback,NULL) !ref_share(@) ref_weak_set(&weak,@)
    ref_pool_pop_keeping(pool,@) ref_pool_add(pool,@)
""".split()  # noqa: SIM905
NOT_OBJECTS = ["untyped", '"text"', "&vec", "&sprite", "*sprite", "embeds", "opaque", "&weak", "1"]

# Errors whatever the flags.
IMPOSSIBLE = [
    *pairs(READERS + CHANGERS, "sprite", *NOT_OBJECTS),
    *pairs(["as_sprite(@)"], "sprite", "node", "label", "any", "device", "as_node(sprite)"),
    *pairs(["as_node(@)"], "label", "any", "device", "ref_null_create()"),
    *pairs(["&@"], "sprite_create", "node_create", "node_new", "sprite_destroy"),
    *pairs(["@"], "sprite_clone(sprite)", "(device_clone)(device)", "(device_new_clone)(device)"),
    *pairs(["&@"], "sub_device_create", "sub_device_clone"),
    *pairs(["(@)(sprite, 1)"], "sprite_priv_set_size", "sprite_set_size"),
    *pairs(["(@)(device, NULL)"], "device_take_handle", "device_set_handle"),
    *pairs(["(@)(node)"], "node_children_items", "node_names_items", "node_watchers_items"),
    *pairs(["&@"], "sprite_update_impl", "node_update_impl", "sprite_update_super"),
    ("node = node_children_items(node)[0]", "node_children_items(node)[0] = node"),
]

# Errors in C++. C requires a diagnostic, which compilers may make a warning unless told otherwise.
ILL_TYPED = [
    *pairs(CHANGERS, "sprite", "constant"),
    *pairs(
        ["any = REF(@)", "node = as_node(@)", "sprite_priv_set_size(@, 1)"], "sprite", "constant"
    ),
    *pairs(["node_children_clear(as_node(@))", "node_update(as_node(@))"], "sprite", "constant"),
    *pairs(["sprite = ref_retain(@)", "sprite = ref_clone(@)"], "sprite", "node", "any"),
    *pairs(["node_children_append(node, @)"], "sprite", "any", "device"),
    *pairs(["node_children_sort(node, @, NULL)"], "by_node", "by_pointer"),
]


@pytest.fixture(scope="module")
def scene(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("misuse"), runtime)
    project.generate(project.write("scene.yaml", SCHEMA))
    return project


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("cases", "flag"), [(IMPOSSIBLE, "-w"), (ILL_TYPED, "-pedantic-errors")], ids=["never", "typed"]
)
def test_mistakes_do_not_compile_and_their_twins_do(scene, compiler, cases, flag):
    right, wrong = ({case[side] for case in cases} for side in (0, 1))
    assert refused(scene, compiler, PROLOGUE, sorted(right | wrong), flag) == wrong


@pytest.mark.parametrize("compiler", COMPILERS)
def test_what_only_reads_takes_const(scene, compiler):
    calls = [call.replace("@", "constant") for call in [*READERS, "sprite_get_size(@)"]]
    assert refused(scene, compiler, PROLOGUE, calls, "-pedantic-errors") == set()


@pytest.mark.parametrize("compiler", ["gcc", "clang", "g++", "clang++"])
def test_ignoring_the_result_of_sharing_draws_a_warning(scene, compiler):
    source = scene.write("ignores.c", '#include "ref.h"\nvoid f(Ref *any) { ref_share(any); }\n')
    options = ["-xc++" if "++" in compiler else "-xc", f"-I{scene.runtime.sources()}"]
    result = run(compiler, *options, "-c", source, "-o", source.with_suffix(".o"))
    assert "-Wunused-result" in result.stderr


@pytest.mark.parametrize("step", [1, -1])
def test_a_runtime_that_does_not_fit_is_refused(project, step):
    project.generate(project.write("scene.yaml", SCHEMA))
    refgen("runtime", "-o", project.gen)
    (header,) = [path for path in project.gen.rglob("*.h") if "define REF__ABI" in path.read_text()]
    assert compile_file(project, "gcc", project.gen / "scene.c").returncode == 0
    header.write_text(re.sub(r"(define REF__ABI) (\d+)", rf"\1 (\2 + {step})", header.read_text()))
    for name in ("scene.c", "scene.h", "ref_values.c"):
        result = compile_file(project, "gcc", project.gen / name)
        assert result.returncode
        assert "does not fit the runtime" in result.stderr


@pytest.mark.parametrize(
    ("extern", "message"),
    [
        ("{c: uint8_t, free: drop, include: mine.h}", "must be a pointer"),
        ("{c: size_t, free: drop, include: mine.h}", "must be a pointer"),
        ("{c: Aligned, include: mine.h}", "alignment"),
    ],
)
def test_an_extern_that_cannot_be_stored_is_refused(project, extern, message):
    project.write("gen/mine.h", "void drop(char); typedef struct { _Alignas(64) int x; } Aligned;")
    schema = f"externs: {{Mine: {extern}}}\ntypes: {{Box: {{wraps: optional<Mine>, clonable: no}}}}"
    project.generate(project.write("scene.yaml", schema))
    result = compile_file(project, "gcc", project.gen / "scene.c")
    assert result.returncode
    assert message in result.stderr
