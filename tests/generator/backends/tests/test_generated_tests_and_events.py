"""The generated tests of callbacks, signals and unions pass, and fail if the runtime is wrong."""

import re
from pathlib import Path

import pytest

from harness import ASAN, Project
from support.generated_tests import assert_all_pass, build, report

HERE = Path(__file__).parent
SCHEMAS = [HERE / "stage.yaml", HERE / "stage_parts.yaml"]
METHODS = HERE / "stage_methods.c"
FAULTY = HERE / "stage_faults.c"
WRAP = [f"-Wl,--wrap={name}" for name in re.findall(r"^WRAPPED\((\w+)", FAULTY.read_text(), re.M)]

SIGNAL = "stage_secret_keeps_connections_to_what_is_copied"
CALLBACK = "stage_choose_is_copied_for_a_clone"
UNION = "expression_clone_has_the_same_class_and_values"

# What stage_faults.c does wrong, a test that must fail, and what it must say.
FAULTS = {
    "signal-keeps-outsiders": (SIGNAL, r"Stage\.secret keeps 3 of its connections .* number 1"),
    "signal-keeps-nothing": (SIGNAL, r"Stage\.secret keeps 0 of its connections .* number 1"),
    "signal-hides-a-failure": (SIGNAL, r"Stage\.secret keeps 0 of its connections"),
    "signal-share-is-ignored": (
        "stage_logged_is_shared_with_a_clone",
        r"Stage\.logged keeps 1 of its connections in the clone, but `clone: share` keeps all 3",
    ),
    "emit-calls-twice": (SIGNAL, r"Stage\.secret does not call each of its connections"),
    "target-stays": (
        f"{CALLBACK} (bound to its holder)",
        r"Stage\.secret\[\d\]\.target is weak and its target was copied, but does not lead to",
    ),
    "target-is-lost": (
        f"{CALLBACK} (bound to an outsider)",
        r"Stage\.choose\.target is weak and its target was not copied, but the clone has lost it",
    ),
    "context-is-lost": (
        f"{CALLBACK} (with a context)",
        r"Stage\.choose\.context is 0 in the clone, but 0x\w+ in the source \(Choose\.context\)",
    ),
    "context-is-not-kept": (
        "stage_destroying_the_source_leaves_the_clone",
        r"\.context is 0x\w+ \(freed\) now",
    ),
    "context-is-never-freed": (f"{CALLBACK} (with a context)", "a callback was freed 0 times"),
    "context-is-freed-twice": (f"{CALLBACK} (with a context)", "a callback was freed 2 times"),
    "case-changes": (f"{UNION} (op)", r'Expression\.op is missing in the clone, but "\\"é\\"" in'),
    "empty-case-fills": (f"{UNION} (nothing)", r'Expression\.op is "\+" in the clone, but missing'),
    "case-is-shared": (f"{UNION} (negation)", r"Expression\.negation is deep, but the clone holds"),
    "case-loses-a-flag": (
        f"{UNION} (at)",
        r'Expression\.at\.sides is "left" in the clone, but "left" \| "top" in the source',
    ),
}


@pytest.fixture(scope="module")
def stage(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("stage"), runtime)
    project.generate(*SCHEMAS)
    return project


@pytest.fixture(scope="module")
def program(stage):
    return build(stage, *SCHEMAS, hooks=[METHODS, FAULTY], flavour=ASAN, flags=WRAP)


def test_they_pass_on_the_real_runtime(stage, program):
    stage.check_strict(*stage.gen.glob("tests/*.c"))
    passed = assert_all_pass(program).passed
    assert assert_all_pass(program, REF_DEBUG="1").passed == passed
    cases = ("negation", "op", "at", "data", "id", "body", "handler", "nothing")
    assert passed >= {
        *(f"expression_clone_survives_failed_allocations ({case})" for case in cases),
        "expression_clone_keeps_cycles",
        "stage_clone_keeps_cycles",  # through an interface
        "stage_shared_handler_is_shared_with_a_clone (with a context)",
        "stage_ticked_is_reset_in_a_clone",
    }


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_runtime_is_caught(program, fault):
    test, message = FAULTS[fault]
    result = report(program, FAULT=fault, ASAN_OPTIONS="detect_leaks=0:symbolize=0")
    assert test in result.failed, result.output
    assert re.search(message, result.output), result.output


def test_a_callback_type_has_tests_of_its_own(stage):
    program = build(stage, *reversed(SCHEMAS), hooks=[METHODS, FAULTY], flags=WRAP)
    assert_all_pass(program)
    result = report(program, FAULT="failed-create-frees-the-context")
    assert "on_hit_create_and_setters_survive_failed_allocations (with a context)" in result.failed
    assert "OnHit: the context of a callback that could not be created was freed" in result.output
