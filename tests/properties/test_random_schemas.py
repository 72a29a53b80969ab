"""Whatever `check` accepts compiles cleanly, and passes the tests that are generated for it."""

import pytest
from seeds import seeds

from harness import ASAN, CMOCKA, run
from properties.random_projects import FIND_EXTERNS, draw_schemas, write_users_functions
from tools.list_system_names import STANDARD_HEADERS, includes


@pytest.mark.parametrize("seed", seeds(4))
def test_the_code_compiles_under_the_strict_flags(project, seed):
    project.generate(*draw_schemas(project, seed))
    project.check_strict(flags=[FIND_EXTERNS])
    system = project.write("system.h", "#pragma GCC system_header\n" + includes(STANDARD_HEADERS))
    project.check_strict(flags=[FIND_EXTERNS, "-D_GNU_SOURCE", "-include", system])


@pytest.mark.parametrize("seed", seeds(4))
def test_the_generated_tests_pass(project, seed):
    project.generate(*draw_schemas(project, seed), tests=True)
    functions = write_users_functions(project)
    tests = sorted(project.gen.glob("tests/*_test.c"))
    assert tests
    for test in tests:
        options = {"libs": CMOCKA, "flags": [FIND_EXTERNS], "addons": ["history"]}
        run(project.build(test, functions, flavour=ASAN, **options))
