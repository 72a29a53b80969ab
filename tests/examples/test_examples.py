"""The scene and expressions examples: plain, under the sanitizers, and with REF_DEBUG."""

import functools
import re
import shlex
from pathlib import Path

import pytest

from docs.markdown_pages import blocks, transcript
from harness import CMOCKA, ROOT, Project, run
from support.generated_tests import assert_all_pass

HERE = Path(__file__).parent
SCENE, EXPRESSIONS = (ROOT / "examples" / name for name in ("scene", "expressions"))

# Each example's schema, sources apart from main.c, and add-ons.
PARTS = {
    SCENE: (SCENE / "scene.yaml", [*SCENE.glob("scene_*.c")], []),
    EXPRESSIONS: (
        EXPRESSIONS / "syntax.yaml",
        [EXPRESSIONS / "notation.c", EXPRESSIONS / "passes.c"],
        ["reflect"],
    ),
}


def each(*examples):
    return pytest.mark.parametrize("example", examples, ids=lambda example: example.name)


@pytest.fixture(scope="module")
def build(tmp_path_factory, runtime, flavour):
    """Links an example with its own main.c, or with a cmocka program in its place.

    A relative path is in the project, where the generated tests are.
    """

    @functools.cache
    def program(example, test=None):
        schema, sources, addons = PARTS[example]
        project = Project(tmp_path_factory.mktemp(example.name), runtime)
        project.generate(schema, tests=True)
        return project.build(
            *[test or example / "main.c", *sources],
            flavour=flavour,
            libs=CMOCKA if test else (),
            addons=addons,
            flags=[f"-I{example}"],
        )

    return program


def run_both_ways(*command, cwd=None, status=0):
    """Runs with the checks off and on. They would abort, or list what ref_shutdown finds alive."""
    plain, checked = (
        run(*command, cwd=cwd, env={"REF_DEBUG": debug}, check=status == 0) for debug in "01"
    )
    assert (plain.returncode, checked.returncode) == (status, status)
    assert (plain.stdout, plain.stderr) == (checked.stdout, checked.stderr)
    return plain


@each(SCENE, EXPRESSIONS)
def test_it_prints_what_its_readme_shows(example, build):
    [console] = blocks(example / "README.md")
    command, shown = transcript(console)[-1]
    result = run_both_ways(build(example), *shlex.split(command)[1:], cwd=example)
    assert (result.stdout, result.stderr) == (shown, "")


@each(SCENE, EXPRESSIONS)
def test_its_generated_tests_pass(example, build):
    program = build(example, f"gen/tests/{PARTS[example][0].stem}_test.c")
    for debug in "01":
        assert_all_pass(program, REF_DEBUG=debug)


def test_the_scene_stays_a_tree(build):
    run_both_ways(build(SCENE, HERE / "scene_tree_test.c"))


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (["8 - 4 - 2 * 3 / 6", "fold"], "3"),
        (["1 * (a + b) / (3 - 2)", "fold"], "(a + b)"),
        (["x * x", "x=x+1"], "((x + 1) * (x + 1))"),
        (["1 + 2", "fold", "fold", "y=1", "undo"], "(1 + 2)"),  # idle steps are not undone
    ],
)
def test_an_expression_is_edited(build, arguments, result):
    lines = run_both_ways(build(EXPRESSIONS), *arguments).stdout.splitlines()
    last_line = lines[len(arguments) - 1]
    assert last_line.split(maxsplit=1) == [arguments[-1], result]


@pytest.mark.parametrize(
    "arguments",
    [[""], ["1 +"], ["(a * 2"], ["a b"], ["(" * 1001], ["a", "undo"], ["a", "a=*"], ["a", "sum"]],
    ids=lambda arguments: " ".join(arguments)[:10],
)
def test_a_bad_expression_or_step_is_refused_with_no_leak(build, arguments):
    message = run_both_ways(build(EXPRESSIONS), *arguments, status=1).stderr
    assert message == f"cannot {'do' if arguments[1:] else 'read'} '{arguments[-1]}'\n"


@each(SCENE, EXPRESSIONS)
def test_it_uses_nothing_private(example):
    text = "".join(source.read_text() for source in example.glob("*.[ch]"))
    assert re.findall(r'\bref__\w+|->(?:m|has)_\w+|"ref/.*', text, re.I) == []
