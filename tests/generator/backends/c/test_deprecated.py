"""`deprecated` warns at each use of a C name, with its advice, and generated code is no user."""

import re

import pytest

from harness import STRICT, Project, run

PARTS = """
    enums:
      Mode: {values: {fast: , slow: {deprecated: value}}}
      Era: {values: [past], deprecated: enum}
      Side: {flags: true, values: {left: , top: {deprecated: flag}}}
      Edge: {flags: true, values: [near], deprecated: flags}
    structs:
      Vec: {fields: {x: int, w: {type: int, deprecated: member}}}
      Spot: {fields: {x: int}, deprecated: struct}
    interfaces:
      Solid: {deprecated: interface, methods: {mass: {returns: int}}}
    callbacks:
      OnHit: {deprecated: callback}
    types:
      Id: {one_of: {number: int, text: {type: string, deprecated: case}}}
      Key: {one_of: {code: int}, deprecated: union}
      Row: {wraps: {type: list<int>, deprecated: wrapped}}
      Relic: {deprecated: type, fields: {age: {type: int, default: 1}}}
      Node:
        implements: [Solid]
        fields:
          name: {type: string, deprecated: 'say "hi" \\ %s'}
          kids: {type: list<Node>, deprecated: list}
          mode: {type: Mode, default: slow}
          era: {type: Era, default: past}
          sides: {type: Side, default: [top]}
          at: {type: Vec, default: {w: 1}}
          relics: list<Relic>
          hit: signal<OnHit>
          fresh: {type: int, default: 0, deprecated: false}
        methods: {grow: {deprecated: method}}
    """
GAME = """
    imports: [parts.yaml]
    types:
      Heir: {extends: Relic, fields: {spot: Spot, key: Key, edge: Edge, solid: optional<Solid>}}
      Leaf: {extends: Node, overrides: [grow]}
    """
# An expression, and the advice that it must get.
USES = {
    "MODE_SLOW": "value",
    "ERA_PAST": "enum",
    "sizeof(Era)": "enum",
    "era_name(node_get_era(node))": "enum",
    "SIDE_LEFT | SIDE_TOP": "flag",
    "EDGE_NEAR": "flags",
    "node_get_at(node).w": "member",
    "sizeof(Spot)": "struct",
    "solid_cast(node)": "interface",
    "solid_class()": "interface",
    "node_hit_connect(node, on_hit_create(NULL, NULL, NULL))": "callback",
    'id_create_text("a")': "case",
    "id_get_text(id_create_number(1))": "case",
    "ID_CASE_TEXT": "case",
    "KEY_CASE_CODE": "union",
    "sizeof(KeyCase)": "union",
    "row_count(row_create())": "wrapped",
    "relic_create()": "type",
    "relic_get_age(node_relics_at(node, 0))": "type",
    "relic_cast(node)": "type",
    "node_get_name(node)": "%s",
    "node_kids_append(node, node)": "list",
    "node_grow(node)": "method",
    'node_create("a")': None,
    "node_get_mode(node) == MODE_FAST": None,
    "node_get_sides(node) & SIDE_LEFT": None,
    "node_get_at(node).x": None,
    "node_get_fresh(node) + (int)node_relics_count(node)": None,
    "id_case(id_create_number(1)) == ID_CASE_NUMBER": None,
    'node_clone(leaf_create("a"))': None,
}


@pytest.fixture(scope="module")
def game(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("game"), runtime)
    schemas = project.write("parts.yaml", PARTS), project.write("game.yaml", GAME)
    project.generate(*schemas, tests=True)
    return project


def test_generated_code_and_tests_get_no_warning(game):
    game.check_strict()
    game.check_strict(*game.gen.glob("tests/*.c"))


@pytest.mark.parametrize("compiler", ["gcc -xc", "clang -xc", "g++ -xc++", "clang++ -xc++"])
def test_each_use_gets_its_advice(game, compiler):
    body = "".join(f"(void)({use});\n" for use in USES)
    source = f'#include "game.h"\nvoid use(Node *node) {{\n#line 1 "uses"\n{body}}}\n'
    folders = [f"-I{game.gen}", f"-I{game.runtime.sources()}"]
    options = [*STRICT, "-Wno-error=deprecated-declarations", "-fsyntax-only", *folders]
    if compiler.startswith("g"):  # or it gives a macro's line, and not its user's
        options.append("-ftrack-macro-expansion=0")
    said = run(*compiler.split(), *options, "-", stdin=source).stderr
    advice = re.findall(r"^uses:(\d+):\d+: warning: .* is deprecated: .*?(\S+) \[", said, re.M)
    found = {
        use: {word for line, word in advice if int(line) == n} for n, use in enumerate(USES, 1)
    }
    assert found == {use: {word} - {None} for use, word in USES.items()}
