"""Plain clang-tidy reports each counting mistake in the user's own line, and nothing else."""

import re

from harness import run

SCHEMA = """
    callbacks:
      Make: {returns: Node}
    types:
      Point: {fields: {x: int}}
      Node:
        fields:
          name: string
          next: optional<Node>
          seen: weak<Node>
          children: list<Node>
          named: map<string, Node>
        methods:
          pick: {returns: Node}
      Leaf: {extends: Node}
"""
PROLOGUE = """\
#include "ref_json.h"
#include "ref_reflect.h"
#include "scene.h"
extern Node *root, *global; extern Make *make; extern RefPool pool; extern RefWeak weak;
void send(Node *owned);
#define NEW Node *node = node_new("a");
"""
OWNED = ['node_new("a")', "point_new(1)", "node_new_clone(root)", "ref_retain(node_get_next(root))"]
NOT_OWNED = [
    *['node_create("a")', "point_create(1)", "node_clone(root)", "ref_clone(root)"],
    *["node_get_next(root)", "node_get_seen(root)", "node_children_at(root, 0)"],
    *['node_named_get(root, "a")', "node_pick(root)", "make_call(make)", "ref_weak_get(&weak)"],
    *['ref_autorelease(node_new("a"))', 'ref_pool_add(pool, node_new("a"))'],
    *["ref_copy(root)", "ref_pool_pop_keeping(pool, root)", "leaf_cast(node_get_next(root))"],
    *["ref_integer_create(1)", 'ref_string_create_format("a")', 'ref_get(root, "next")'],
    *['ref_json_read(NULL, "1", 1, 0, NULL)', "ref_json_write(root, 0, NULL)"],
]
WRONG = [
    *(f"ref_count({call});" for call in OWNED),
    *(f"ref_release({call});" for call in NOT_OWNED),
    "ref_autorelease(node_clone(root));",
    "ref_release_cyclic(node_get_next(root));",
    "Node *next = node_get_next(root); ref_clear(&next);",
    "NEW node_children_append(root, node);",
    "NEW if (node_set_next(root, node)) { ref_release(node); }",
    "NEW ref_release(node); ref_release(node);",
    "NEW ref_release(node); node_clone(node);",
    "NEW ref_release(node); node_set_next(root, node);",
    'NEW node_set_name(node, "b"); node_get_next(node); ref_release(node); node_get_name(node);',
]
RIGHT = [
    *(f"ref_release({call});" for call in OWNED),
    *(f"ref_release(ref_retain({call}));" for call in NOT_OWNED),
    "NEW node_children_append(root, node); ref_release(node); node_get_name(node);",
    "NEW if (!node) { return; } ref_release_cyclic(node);",
    "NEW ref_pool_add(pool, node); node_get_name(node);",
    "NEW ref_clear(&node); ref_release(node);",
    "NEW send(ref_steal(&node));",
    "NEW global = node;",
    "NEW ref_retain(node); ref_autorelease(node); ref_steal(&global); ref_release(node);",
    "NEW Leaf *leaf = leaf_cast(node); ref_release(leaf ? as_node(leaf) : node);",
    "REF_AUTO NEW node_set_next(root, node);",
    "REF_EACH(child, node_children, root) { ref_release(ref_retain(child)); }",
]


def reports(project, name, bodies):
    """The file and the line of each report, where each body is a function on a line of its own."""
    project.generate(project.write("scene.yaml", SCHEMA))
    functions = (f"void f{index}(void) {{ {body} }}\n" for index, body in enumerate(bodies))
    source = project.write(name, PROLOGUE + "".join(functions))
    folders = [f"-I{project.gen}", f"-I{project.runtime.sources(['json', 'reflect'])}"]
    said = run("clang-tidy", "--config={}", source, "--", *folders).stdout
    places = re.findall(r"^\S*/([^/]+?):(\d+):\d+: warning", said, re.M)
    return {(file, int(line) - 1 - PROLOGUE.count("\n")) for file, line in places}


def test_it_reports_the_wrong_lines_alone(project):
    expected = {("uses.c", index) for index in range(len(WRONG))}
    assert reports(project, "uses.c", WRONG + RIGHT) == expected


def test_in_cpp_it_reports_a_leak_and_nothing_that_is_right(project):
    assert reports(project, "uses.cpp", WRONG[:1] + RIGHT) == {("uses.cpp", 0)}
