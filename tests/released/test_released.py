"""What was written against release 0.1 keeps working.

project/ is a user's project of that time, and recorded/ is what the release made of it. When a test
here fails, mend the product. record.py says how to add to the project.
"""

import json
import re
import struct

import pytest
from observing import MODULE_HEADERS, RECORDED, RUNTIME_HEADERS, Copy, outside_ref_space

from harness import REFGEN, ROOT, STRICT, refgen, run
from support.c_names import clang

CHECKS = """
#define SAME(value, ...) __builtin_types_compatible_p(__typeof__(value), __VA_ARGS__)
#define FUNCTION(name, ...) _Static_assert(SAME(name, __VA_ARGS__), #name);
#define CONSTANT(name, value) _Static_assert(name == value, #name);
#define MEMBER(type, name, offset, ...) \\
    _Static_assert(offsetof(type, name) == offset && SAME(((type *)0)->name, __VA_ARGS__), #name);
#define TYPE(name) _Static_assert(sizeof(name *), #name);
#define MACRO(name)
"""
REAL = re.compile(r"(-?\d+(?:\.\d+(?:e[-+]?\d+)?|e[-+]?\d+))")


def recorded(name):
    return (RECORDED / name).read_text(encoding="utf-8")


def recorded_names(record):
    return set(re.findall(r"^\w+\((\w+)", recorded(record), re.M))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Built by its own script, over the runtime's files as the release left them."""
    copy = Copy(tmp_path_factory.mktemp("released"), REFGEN)
    for name, opening in json.loads(recorded("runtime_files.json")).items():
        path = copy.folder / "gen" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\r\n".join([*opening, "*/", "#error a file of the release was used", ""]))
    copy.build()
    return copy


def is_shorter_spelling(new, old):
    def digits(real):
        return len(re.sub(r"e.*|\D", "", real).strip("0"))

    def bits(real):
        # The release wrote a float in at most 9 digits, and any double that needs no more exactly.
        is_float = digits(old) <= 9 and 1e-46 < abs(float(old)) < 3.5e38
        return struct.pack("f" if is_float else "d", float(real))

    return digits(new) < digits(old) and bits(new) == bits(old)


def with_old_reals(output, expected):
    """A real may get fewer digits, if they read back the same."""
    pieces = REAL.split(output)
    for index, old in zip(range(1, len(pieces), 2), REAL.findall(expected), strict=False):
        if is_shorter_spelling(pieces[index], old):
            pieces[index] = old
    return "".join(pieces)


def assert_same_output(output):
    expected = recorded("output.txt")
    assert with_old_reals(output, expected).split("\n") == expected.split("\n")


@pytest.mark.parametrize("checks", ["0", "1"])
def test_the_program_gives_the_same_results_and_json(built, checks):
    assert_same_output(built.output(env={"REF_DEBUG": checks}))


def test_only_a_shorter_real_of_the_same_value_is_excused():
    old = "[9.9999999999999992e+22,0.30000000000000004,100.0,1e+30]"
    assert with_old_reals("[1e+23,0.3,1e2,1e30]", old) == "[9.9999999999999992e+22,0.3,1e2,1e30]"


def test_the_schemas_give_the_same_names_and_no_more(built):
    assert outside_ref_space(built.names(MODULE_HEADERS)) == recorded_names("module_names.txt")


def test_the_sources_take_no_name_that_a_method_or_an_externs_header_could_have(built):
    others = built.names([*MODULE_HEADERS, "<math.h>", "<stdlib.h>", "<string.h>"])
    own = outside_ref_space(built.names(['"world.c"']) - others)
    assert {name for name in own if "__" not in name and not name.endswith("_destroy")} == set()


def test_the_runtime_keeps_its_names_and_takes_none_of_the_users(built):
    names = built.names(RUNTIME_HEADERS)
    assert recorded_names("runtime_names.txt") - names == set()
    assert outside_ref_space(names) == set()


def test_the_linker_sees_no_new_name(built):
    own = {"main", "data_start", "tracing", "texture_copy", "texture_free"}
    assert built.symbols() - recorded_names("module_names.txt") <= own


@pytest.mark.parametrize(
    ("record", "headers"),
    [("runtime_names.txt", RUNTIME_HEADERS), ("module_names.txt", MODULE_HEADERS)],
)
def test_signatures_constants_and_members_are_the_same(built, record, headers):
    clang(headers, built.includes, "-fsyntax-only", text=CHECKS + recorded(record))


def test_the_headers_still_compile_as_cpp(built):
    headers = RUNTIME_HEADERS + MODULE_HEADERS
    unit = "".join(f"#include {header}\n" for header in headers)
    options = ["-std=c++17", *STRICT, "-fsyntax-only", "-I.", "-Igen"]
    run("g++", *options, "-xc++", "-", stdin=unit, cwd=built.folder)


def test_builds_need_to_know_of_no_new_output(built):
    assert built.depfile_targets() == recorded("depfile_targets.txt")
    assert (built.folder / "gen/ref/gdb.py").read_text().count("#error") == 0


@pytest.mark.parametrize(
    "call",
    ["--version", "json-schema", "cmake-dir", "init a --build ninja", "init a --build cmake"],
)
def test_the_other_commands_are_still_there(tmp_path, call):
    assert refgen(*call.split(), cwd=tmp_path).stdout


def test_the_cmake_project_builds_and_passes_its_generated_tests(tmp_path):
    copy = Copy(tmp_path, REFGEN)
    package = f"-Drefgen_DIR={ROOT / 'runtime/cmake'}"
    run("cmake", "-B", "build", "-G", "Ninja", "-Werror=dev", package, cwd=copy.folder)
    run("ninja", "-C", "build", "-j2", "app", "world_base-parts_test", cwd=copy.folder)
    assert_same_output(copy.output("build/app"))
    run(
        "ctest",
        "--test-dir",
        "build",
        "-R",
        "^world_base-parts_test$",
        "--no-tests=error",
        cwd=copy.folder,
    )
