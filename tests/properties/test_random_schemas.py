"""Whatever `check` accepts compiles cleanly, and passes the tests that are generated for it."""

import re
from pathlib import Path
from random import Random

import pytest
from random_schemas import Drawing
from seeds import seeds

from harness import ASAN, CMOCKA, refgen, run
from tools.list_system_names import STANDARD_HEADERS, includes

HERE = Path(__file__).parent
NAME_COLLISION = re.compile(r"C name|C member|JSON key")
USERS_FUNCTION = re.compile(
    r"^(?!static|typedef)(\w[\w *]*?)(\w+_(?:impl|on_init|on_clone|on_destroy))(\([^;{]*\));", re.M
)


def draw_schemas(project, seed):
    """Draws again while names collide. Any other refusal is a fault."""
    random = Random(seed)
    for attempt in range(100):
        folder = project.folder / f"draw{attempt}"
        folder.mkdir()
        paths = []
        for name, text in Drawing(random).files().items():
            paths.append(folder / name)
            paths[-1].write_text(text, encoding="utf-8")
        result = refgen("check", *paths, check=False)
        if result.returncode == 0:
            return paths
        errors = re.findall(r"^\S.*: error: .*", result.stderr, re.M)
        assert errors
        assert all(NAME_COLLISION.search(error) for error in errors), result.stderr
    raise AssertionError(f"every draw was refused, the last with\n{result.stderr}")


def users_functions(headers):
    """A source file in which every hook agrees and every method gives zero."""
    lines = ['#pragma GCC diagnostic ignored "-Wunused-parameter"']
    for header in headers:
        lines.append(f'#include "{header.name}"')
        for result, name, parameters in USERS_FUNCTION.findall(header.read_text(encoding="utf-8")):
            bodies = {"void ": "", "bool ": "return true;"}
            body = bodies.get(result, f"static {result}all_zero; return all_zero;")
            lines.append(f"{result}{name}{parameters} {{ {body} }}")
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", seeds(6))
def test_the_code_compiles_under_the_strict_flags(project, seed):
    project.generate(*draw_schemas(project, seed))
    project.check_strict(flags=[f"-I{HERE}"])
    system = project.write("system.h", "#pragma GCC system_header\n" + includes(STANDARD_HEADERS))
    project.check_strict(flags=[f"-I{HERE}", "-D_GNU_SOURCE", "-include", system])


@pytest.mark.parametrize("seed", seeds(4))
def test_the_generated_tests_pass(project, seed):
    project.generate(*draw_schemas(project, seed), tests=True)
    functions = project.write("functions.c", users_functions(sorted(project.gen.glob("*.h"))))
    tests = sorted(project.gen.glob("tests/*_test.c"))
    assert tests
    for test in tests:
        run(project.build(test, functions, flavour=ASAN, libs=CMOCKA, flags=[f"-I{HERE}"]))
