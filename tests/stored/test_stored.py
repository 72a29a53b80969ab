"""What earlier releases stored opens whole. The files here are never written again.

plain/ has texts from the first release, at 9a76ffa, and what they mean. graph/ has what graph.c
saved at 98bdd5d.
"""

from pathlib import Path

from harness import ASAN, run

HERE = Path(__file__).parent


def test_plain_json_means_what_it_did(project):
    project.generate(HERE / "world.yaml", HERE / "base-parts.yaml")
    program = project.build(HERE / "plain.c", HERE / "hooks.c", flavour=ASAN, addons=["json"])
    names = sorted(path.name for path in HERE.glob("plain/*.json"))
    expected = (HERE / "plain/rewritten.txt").read_text(encoding="utf-8")
    assert run(program, *names, cwd=HERE / "plain").stdout == expected


def test_graphs_come_back_whole(project):
    project.generate(HERE / "shapes.yaml")
    run(project.build(HERE / "graph.c", flavour=ASAN, addons=["json"]), cwd=HERE / "graph")
