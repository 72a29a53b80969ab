"""The expressions example: plain, under the sanitizers, and with REF_DEBUG."""

import shlex

import pytest

from docs.markdown_pages import blocks, transcript
from harness import CMOCKA, ROOT, Project, run
from support.generated_tests import assert_all_pass

EXAMPLE = ROOT / "examples/expressions"


@pytest.fixture(scope="module")
def program(tmp_path_factory, runtime, flavour):
    project = Project(tmp_path_factory.mktemp("expressions"), runtime)
    project.generate(EXAMPLE / "syntax.yaml")
    return project.build(*sorted(EXAMPLE.glob("*.c")), flavour=flavour)


def run_both_ways(*command, status=0):
    """Runs with the checks off and on. They would abort, or list what ref_shutdown finds alive."""
    plain, checked = (run(*command, env={"REF_DEBUG": debug}, check=status == 0) for debug in "01")
    assert (plain.returncode, checked.returncode) == (status, status)
    assert (plain.stdout, plain.stderr) == (checked.stdout, checked.stderr)
    return plain


def test_it_prints_what_its_readme_shows(program):
    [console] = blocks(EXAMPLE / "README.md")
    command, shown = transcript(console)[-1]
    result = run_both_ways(program, *shlex.split(command)[1:])
    assert (result.stdout, result.stderr) == (shown, "")


def test_its_generated_tests_pass(project, flavour):
    project.generate(EXAMPLE / "syntax.yaml", tests=True)
    tests = project.build("gen/tests/syntax_test.c", flavour=flavour, libs=CMOCKA)
    for debug in "01":
        assert_all_pass(tests, REF_DEBUG=debug)


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        (["8 - 4 - 2 * 3 / 6", "fold"], "3"),
        (["1 * (a + b) / (3 - 2)", "fold"], "(a + b)"),
        (["x * x", "x=x+1"], "((x + 1) * (x + 1))"),
        (["(a + b) * (a + b)", "a+b=c"], "(c * c)"),
        (["1 + 2", "fold", "fold", "y=1", "undo"], "(1 + 2)"),  # idle steps are not undone
    ],
)
def test_an_expression_is_edited(program, arguments, result):
    lines = run_both_ways(program, *arguments).stdout.splitlines()
    last_line = lines[len(arguments) - 1]
    assert last_line.split(maxsplit=1) == [arguments[-1], result]


@pytest.mark.parametrize(
    "arguments",
    [[""], ["1 +"], ["(a * 2"], ["a b"], ["(" * 1001], ["a", "undo"], ["a", "a=*"], ["a", "sum"]],
    ids=lambda arguments: " ".join(arguments)[:10],
)
def test_a_bad_expression_or_step_is_refused_with_no_leak(program, arguments):
    message = run_both_ways(program, *arguments, status=1).stderr
    assert message == f"cannot {'do' if arguments[1:] else 'read'} '{arguments[-1]}'\n"
