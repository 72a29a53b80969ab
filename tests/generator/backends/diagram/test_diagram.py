"""`refgen diagram`. What Graphviz draws is read back from its SVG."""

import re
from random import Random
from xml.etree import ElementTree

import pytest

from generator.base import graph
from harness import refgen, run
from properties.random_projects import draw_schemas

GAME = """
    imports: [parts.yaml]
    interfaces: {Solid: }
    types:
      Node: {abstract: true, fields: {name: string, children: list<Node>, parent: weak<Node>}}
      Rock: {extends: Node, implements: [Solid], fields: {skin: Skin, spare: optional<Skin>}}
    """


def diagram(project, schema, *options):
    project.write("parts.yaml", "types: {Skin: {one_of: {file: RefString, none: }}}")
    return refgen("diagram", project.write("game.yaml", schema), *options).stdout


def drawn(source):
    """The lines of text of each frame, box and arrow."""
    result = run("dot", "-Tsvg", stdin=source)
    assert not result.stderr
    found = {"cluster": [], "node": [], "edge": []}
    for group in ElementTree.fromstring(result.stdout).iterfind(".//{*}g/{*}g"):
        found[group.get("class")].append([text.text.strip() for text in group.iterfind("{*}text")])
    return {kind: sorted(each) for kind, each in found.items()}


def test_mermaid_is_the_default(project):
    assert diagram(project, GAME).splitlines() == [
        "flowchart TB",
        '    subgraph file0 ["parts.yaml"]',
        '        n0["<b>Skin (union)</b><br>none"]',
        "    end",
        '    subgraph file1 ["game.yaml"]',
        '        n2["<b>Solid (interface)</b>"]',
        '        n3["<b>Node (abstract)</b><br>name: string"]',
        '        n4["<b>Rock</b>"]',
        "    end",
        '    n1["<b>RefString</b>"]',
        '    n0 -->|"file: RefString"| n1',
        '    n3 ==>|"children: list#60;Node#62; (cycle)"| n3',
        "    n4 --o|extends| n3",
        "    n4 -.-o|implements| n2",
        '    n4 -->|"skin: Skin<br>spare: optional#60;Skin#62;"| n0',
        '    n3 -.- n3_weak(["parent: weak#60;Node#62;"]) -.-> n3',
        "    linkStyle 1 stroke:#c62828",
    ]


def test_graphviz_draws_every_type_and_link(project):
    source = diagram(project, GAME, "--format", "dot")
    assert drawn(source) == {
        "cluster": [["game.yaml"], ["parts.yaml"]],
        "node": [
            ["Node (abstract)", "name: string"],
            ["RefString"],
            ["Rock"],
            ["Skin (union)", "none"],
            ["Solid (interface)"],
        ],
        "edge": [
            *([], []),
            ["children: list<Node> (cycle)"],
            ["file: RefString"],
            ["parent: weak<Node>"],
            ["skin: Skin", "spare: optional<Skin>"],
        ],
    }
    assert re.search(r"parent: .*style=dashed", source)


def test_a_name_that_means_something_to_the_language_stays_text(project):
    schema = "types: {end: {fields: {__b__: int, graph: int, a_b: optional<node>}}, node: }"
    assert drawn(diagram(project, schema, "--format=dot"))["node"] == [
        ["end", "__b__: int32", "graph: int32"],
        ["node"],
    ]
    text = diagram(project, schema)
    assert '"<div><b>end</b><br>__b__: int32<br>graph: int32</div>"' in text
    assert '"a_b: optional#60;node#62;"' in text


def test_so_does_a_files_name(project):
    name = 'other.&lt;"`\\N<b>'
    schemas = [project.write("a.yaml", "types: {A: }"), project.write(name, "types: {B: }")]
    assert [name] in drawn(refgen("diagram", *schemas, "--format=dot").stdout)["cluster"]
    assert '["other.#38;lt#59;#34;#96;#92;N#60;b#62;"]' in refgen("diagram", *schemas).stdout


@pytest.mark.parametrize(
    ("types", "marked"),
    [
        ("A: {fields: {b: B}}, B: {fields: {a: weak<A>, c: list<weak<A>>}}", ""),
        ("A: {fields: {b: B, c: C}}, B: {fields: {a: 'map<int, A>'}}, C: ", "a b"),
        ("A: {fields: {b: B}}, B: , C: {extends: B, fields: {a: optional<A>}}", "a b"),
        ("A: {fields: {b: B}}, C: {fields: {a: list<A>}}, B: {extends: C}", "a b"),
        ("P: , A: {fields: {b: B}}, B: {extends: P}, C: {extends: P, fields: {a: A}}", ""),
        ("A: {fields: {i: J}}, B: {implements: [J]}, C: {extends: B, fields: {a: A}}", "a i"),
        ("A: {fields: {i: J}}, B: {fields: {a: A}}", ""),
        ("A: {fields: {r: Ref}}, B: {fields: {a: A, s: RefString}}", "a r"),
        ("A: {fields: {d: RefDictionary}}", "d"),
        ("U: {one_of: {n: int, l: L}}, L: list<U>", "l value"),
        ("A: {fields: {s: signal<OnHit>}}", ""),
    ],
)
def test_just_the_links_on_a_possible_cycle_are_marked(project, types, marked):
    others = "interfaces: {J: }, callbacks: {OnHit: {params: {x: Ref}}}"
    text = diagram(project, f"{{{others}, types: {{{types}}}}}")
    assert sorted(re.findall(r"(\w+): [^:]* \(cycle\)", text)) == marked.split()


def test_a_ring_may_be_longer_than_the_stack_is_deep(project):
    ring = ", ".join(f"T{n}: optional<T{(n + 1) % 1500}>" for n in range(1500))
    assert diagram(project, f"types: {{{ring}}}").count("(cycle)") == 1500


@pytest.mark.parametrize("seed", range(20))
def test_components_are_the_nodes_that_reach_each_other(seed):
    random = Random(seed)
    successors = {node: random.sample(range(12), random.randint(0, 2)) for node in range(12)}
    reach = {node: {node} for node in successors}
    for node in [*successors] * 12:
        reach[node].update(*(reach[other] for other in successors[node]))
    leaders = graph.components(successors)
    for a in successors:
        assert {b for b in leaders if leaders[b] == leaders[a]} == {
            b for b in reach[a] if a in reach[b]
        }


def test_graphviz_takes_a_random_schema(project):
    assert drawn(refgen("diagram", *draw_schemas(project, 1), "--format=dot").stdout)["node"]


def test_trees_and_immutable_types_make_no_cycle_by_themselves(project):
    schema = """
        types:
          Pair: {immutable: true, fields: {next: optional<Pair>}}
          Node:
            fields:
              children: list<Node>
              parent: {type: weak<Node>, inverse: children}
              prices: map<Pair, int>
              base: {type: Pair, clone: link}
        """
    found = drawn(diagram(project, schema, "--format=dot"))
    assert found["node"] == [["Node"], ["Pair (immutable)"]]
    assert found["edge"] == [
        ["children: list<Node>"],
        ["next: optional<Pair>"],
        ["parent: weak<Node> (inverse of children)"],
        ["prices: map<Pair, int32>", "base: Pair (link)"],
    ]
    closed = diagram(project, schema.replace("type: Pair,", "type: optional<Node>,"))
    assert closed.count("(cycle)") == 2
