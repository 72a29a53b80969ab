"""The headers leave alone the C++ around them, and compile after other libraries' macros."""

import re

import pytest

from harness import ADDONS, STRICT, Project, libraries_of, library_flags, run

SCHEMA = """
    callbacks:
      OnHit: {params: {emit: int, slots: int}}
    types:
      String: string
      Node: {fields: {signals: string, near: int, hit: signal<OnHit>, children: list<Node>}}
"""
QT_AND_WINDOWS = """
    #define emit
    #define slots
    #define signals public
    #define foreach(variable, container) for (variable : container)
    #define forever for (;;)
    #define near
    #define far
    #define small char
    #define interface struct
"""
HEADERS = ["scene.h", "ref.hpp", "ref_values.h", *(f"ref_{name}.h" for name in ADDONS)]
INCLUDES = "".join(f'#include "{header}"\n' for header in HEADERS)


@pytest.fixture(scope="module")
def scene(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("neighbours"), runtime)
    project.generate(project.write("scene.yaml", SCHEMA))
    return project


def compiled(scene, compiler, text, *flags):
    libraries = [flag for flag in library_flags(*libraries_of(ADDONS)) if "-isystem" in flag]
    folders = [f"-I{scene.gen}", f"-I{scene.runtime.sources(ADDONS)}", *libraries]
    return run(compiler, "-std=c++17", *STRICT, *folders, *flags, scene.write("user.cpp", text))


def test_cpp_gets_no_macro_in_lower_case(scene):
    """A new one needs REF__TEMPLATE and an #undef at the end of its header."""
    macros = compiled(scene, "g++", INCLUDES, "-E", "-dM").stdout
    assert re.findall(r"^#define ((?:ref|as|node|string|on_hit)_(?!_)\w+)", macros, re.M) == []


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_members_and_overloads_keep_their_names(scene, compiler):
    uses = """
        struct Value {
            int ref_count;
            Value() : ref_count(2) {}
            int as_string() const { return ref_count; }
            int node_get_near(int a, int b) const { return a + b; }
        };
        static int ref_id(Value *value) { return value->as_string() + value->node_get_near(1, 2); }
        bool use(Value *value, Node *node) {
            node_hit_emit(node, ref_id(value), 0);
            return ref_id(node) && ref_watch(node, [](Ref *, void *) {}, NULL) &&
                   ref_set(node, "a", NULL) && ref_set(node, "b", node_cast(node));
        }
    """
    compiled(scene, compiler, QT_AND_WINDOWS + INCLUDES + uses, "-fsyntax-only")
