"""The behaviour of generated code, one cmocka program for each subject."""

from pathlib import Path

import pytest

from harness import PLAIN, STRICT, run
from support.programs import Programs, names_in

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def programs(runtime):
    return Programs(runtime)


@pytest.mark.parametrize("name", names_in(HERE))
def test_program(programs, name, flavour):
    programs.check(HERE / f"{name}_test.c", flavour)


def test_use_from_cpp(programs, flavour):
    run(programs.build(HERE / "cpp/from_cpp.cpp", flavour))


def test_ref_hpp(programs, flavour):
    flags = ["-fno-exceptions", "-fno-rtti"] if flavour == PLAIN else []
    run(programs.build(HERE / "cpp/counted_pointers.cpp", flavour, flags))


def test_all_of_it_is_clean_under_the_other_compilers(programs, project):
    generated = programs.generated()
    headers = sorted(generated.glob("*.h"))
    options = ["-fsyntax-only", *STRICT, *programs.includes()]
    users = [HERE / f"{name}_test.c" for name in ("family", "interfaces", "upcasts")]
    run("clang", "-std=c11", *options, *generated.glob("*.c"), *users)
    run("clang++", "-std=c++17", *options, *HERE.glob("cpp/*.cpp"))
    everything = project.write("all.cpp", "".join(f'#include "{path}"\n' for path in headers))
    for compiler in ("g++", "clang++"):
        run(compiler, "-std=c++17", *options, everything)
