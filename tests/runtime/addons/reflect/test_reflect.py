"""The reflection add-on. The *_test.c files make one cmocka program."""

import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import ASAN, CMOCKA, PLAIN, Project, run
from support.programs import SUPPORT

HERE = Path(__file__).parent
HELPERS = [HERE / "shorthand.c", HERE / "things_code.c"]


def test_calls(project, flavour):
    project.generate(HERE / "things.yaml", SUPPORT / "probe.yaml")
    sources = [*sorted(HERE.glob("*_test.c")), SUPPORT / "testing.c", SUPPORT / "probe_hooks.c"]
    program = project.build(
        *sources, *HELPERS, flavour=flavour, libs=CMOCKA, flags=["-O0"], addons=["reflect"]
    )
    small_stack = ["sh", "-c", 'ulimit -s 256 && exec "$@"', "sh"]
    result = run(*small_stack, program, env={"REF_DEBUG": "1" if flavour == PLAIN else "0"})
    assert "SKIPPED" not in result.stdout
    assert "refgen" not in result.stderr


@pytest.fixture(scope="module")
def draw(tmp_path_factory, runtime):
    """Gives what Graphviz shows: the lines in each box, and each arrow's label and style."""
    project = Project(tmp_path_factory.mktemp("drawing"), runtime)
    project.generate(HERE / "things.yaml")
    program = project.build(HERE / "drawing.c", *HELPERS, flavour=ASAN, addons=["reflect"])

    def draw(*names):
        rendered = run("dot", "-Tsvg", stdin=run(program, *names).stdout)
        assert rendered.stderr == ""
        shapes = {}
        for group in ElementTree.fromstring(rendered.stdout).iterfind(".//{*}g[@class]/{*}g"):
            lines = [text.text.replace("\xa0", " ").strip() for text in group.iterfind("{*}text")]
            lines += ["dashed"] * (group.find("*[@stroke-dasharray]") is not None)
            shapes.setdefault(group.find("{*}title").text, []).extend(lines)
        return shapes

    return draw


def test_a_picture_has_counts_values_and_links(draw):
    shapes = draw()
    assert shapes["n0"][:3] == ["Thing, count 1", 'name: "root"', "position: {x: 1, y: 2}"]
    assert shapes["n1"][:2] == ["Thing, count 4", 'name: "a"']
    assert shapes["n0->n1"] == ["next", "children[0]", "friends[0]"]
    assert shapes["n1->n0"] == ["parent", "dashed"]
    assert ["Thing", "dashed"] in shapes.values()  # outside the graph, so it is only named


def test_any_string_stays_text(draw):
    shown_as = {
        '"]; a -> b [label="': r"\"]; a -> b [label=\"",
        "end\\": r"end\\",
        r"\N\G\l": r"\\N\\G\\l",
        "<b>&lt;&#65;</b>": "<b>&lt;&#65;</b>",
        "{a|<b>}": "{a|<b>}",
        "a\nb\x01\x7f": r"a\nb\u0001\u007f",
        "é😀": "é😀",
        "\uffff": r"\xef\xbf\xbf",
        os.fsdecode(b"\xff\xc3\xed\xa0\x80"): r"\xff\xc3\xed\xa0\x80",
    }
    shapes = draw(*shown_as)
    for shown in shown_as.values():
        assert [f'["{shown}"]'] in shapes.values()
        assert ["RefString, count 2", f'value: "{shown}"'] in shapes.values()
    assert len(shapes) == len(draw()) + 2 * len(shown_as)


def test_a_long_string_is_cut_between_characters(draw):
    assert ["RefString, count 2", f'value: "{"€" * 11}..."'] in draw("€" * 20000).values()


def test_a_class_is_found_only_while_its_module_is_loaded(project):
    project.generate(project.write("guest.yaml", "types: {Guest: {fields: {age: int}}}"))
    module = (project.gen / "guest.c").rename(project.folder / "guest.c")
    folders = [f"-I{project.gen}", f"-I{project.runtime.sources()}"]
    run("gcc", "-shared", "-fPIC", *folders, module, "-o", project.folder / "guest.so")
    source = """
        #include "ref_reflect.h"
        #include <dlfcn.h>

        static void look(void) {
            const char *name = ref_field_name(ref_class_field(ref_class_find("Guest"), 0));
            printf("%s ", name ? name : "none");
        }

        int main(void) {
            for (int i = 0; i < 2; i++) {
                void *module = dlopen("./guest.so", RTLD_NOW);
                look();
                dlclose(module);
                look();
            }
            return !ref_class_find("RefString");
        }
        """
    options = {"flavour": ASAN, "flags": ["-rdynamic"], "addons": ["reflect"]}
    assert project.run(project.write("main.c", source), **options).stdout == "age none age none "
