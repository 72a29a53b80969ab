"""The generated tests allow what real hooks do, and name the field when one makes a mistake."""

import re
from pathlib import Path

import pytest

from harness import ASAN, Project
from support.generated_tests import build, report

HERE = Path(__file__).parent
VALUES = "repair_clone_has_the_same_class_and_values"

# What workshop_hooks.c does wrong, a test that must fail, and what it must say.
MISTAKES = {
    "number": (VALUES, r"Repair\.hours is \d+ in the clone, but \d+ in the source"),
    "uncompared-number": (VALUES, r"Repair\.cost is [\d.]+ in the clone"),
    "always-false": (VALUES, r"Repair\.urgent is false in the clone"),
    "always-true": ("repair_clone_of_a_new_object_has_the_same_values", r"Repair\.urgent is true"),
    "string": (VALUES, r'Repair\.client is "eve@\S+" in the clone, but "ada@\S+" in the source'),
    "string-in-a-list": (VALUES, r'Repair\.notes\[1\] is "changed" in the clone'),
    "string-in-a-part": (
        VALUES,
        r'Repair\.tool\.name is "changed" in the clone, .* \(Tool\.name\)',
    ),
    "changes-the-source": (VALUES, r"Repair\.hours is 0 now, but \d+ before"),
    "shallow": ("repair_tool_is_copied_for_a_clone", r"Repair\.tool is deep, but the clone holds"),
    "shallow-element": (
        "repair_changing_the_source_leaves_the_clone",
        r"Repair\.spares\[1\] is deep",
    ),
    "drops-an-element": (VALUES, r"Repair\.spares\[1\] is missing in the clone, but a Saw"),
    "reorders": (VALUES, r"Repair\.spares\[0\] is a \w+ in the clone, but a \w+ in the source"),
    "slices": (VALUES, r"Repair\.spares\[1\] is a Tool in the clone, but a Saw in the source"),
    "splits-a-diamond": ("repair_clone_keeps_diamonds", r"Repair\.spares\[0\] holds a second copy"),
    "opens-a-cycle": ("repair_clone_keeps_cycles", r"Repair\.follow_up is missing in the clone"),
    "copies-what-is-shared": (
        "repair_bench_is_shared_with_a_clone",
        r"Repair\.bench has `clone: s",
    ),
    "does-not-detach": ("repair_last_used_is_detached_in_a_clone", r"Repair\.last_used has `clone"),
    "leaks-a-part": (VALUES, r"Repair\.tool: a reference to the Tool that it held has leaked"),
    "leaks-what-is-shared": (VALUES, r"Repair\.bench: a reference to the \w+ that it held has lea"),
    "leaks-the-copy": ("repair_clone_is_autoreleased", r"Repair: a new object has a count of 2"),
    "leaks-a-new-object": (VALUES, r"Repair: memory has leaked"),
    "leaks-when-memory-runs-out": ("repair_clone_survives_failed_allocations", r"Repair: memory"),
    "releases-what-is-shared": (VALUES, r"Repair\.bench holds an object that has more holders"),
    "init-keeps-itself": (
        "repair_create_is_autoreleased",
        r"Repair: a new object has a count of 2",
    ),
}


@pytest.fixture(scope="module")
def workshop(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("workshop"), runtime)
    return build(project, HERE / "workshop.yaml", hooks=[HERE / "workshop_hooks.c"], flavour=ASAN)


def test_legitimate_hooks_pass(workshop):
    result = report(workshop)
    assert (result.status, result.failed) == (0, set()), result.output
    assert result.passed >= {VALUES, "cabinet_clone_survives_failed_allocations"}
    assert not {name for name in result.skipped if name.startswith(("repair", "cabinet", "drawer"))}


def test_what_an_init_hook_refuses_is_skipped_with_the_reason(workshop):
    result = report(workshop)
    assert not {name for name in result.passed if name.startswith(("safe", "vault"))}
    assert "office_clone_has_the_same_class_and_values" in result.passed
    for subject in ("Safe", "Vault", "Office.safe"):
        reason = "the init hook of Safe refuses the test's values; give its fields an `example`"
        assert f"\n{subject} is skipped: {reason}\n" in result.output


def test_what_a_clone_hook_refuses_is_skipped_with_the_reason(workshop):
    result = report(workshop, MISTAKE="refuses")
    assert result.status == 0, result.output
    assert VALUES in result.skipped
    assert "Repair is skipped: a clone hook refuses" in result.output


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_a_hook_is_caught(workshop, mistake):
    test, message = MISTAKES[mistake]
    result = report(workshop, MISTAKE=mistake, ASAN_OPTIONS="detect_leaks=0:symbolize=0")
    assert result.status != 0
    assert test in result.failed, result.output
    assert re.search(message, result.output), result.output
    assert all(name.startswith(("repair_", "job_")) for name in result.failed)


def test_a_failure_has_the_whole_path_and_no_needless_digits(project):
    schema = """
        structs: {Vec2: {fields: {x: float, y: float}}}
        types:
          Level: {fields: {rooms: "map<int, Room>"}}
          Room: {fields: {lamps: list<Lamp>}}
          Lamp: {fields: {at: Vec2}, hooks: [clone]}
        """
    hook = """
        #include "level.h"
        bool lamp_on_clone(Lamp *self, const Lamp *source) {
            lamp_set_at(self, (Vec2){lamp_get_at(source).x, 0.1F});
            return true;
        }
        """
    hooks = [project.write("hook.c", hook)]
    result = report(build(project, project.write("level.yaml", schema), hooks=hooks))
    expected = r"Level\.rooms\[\d+\]\.lamps\[0\]\.at\.y is 0\.1 in the clone, but \d+\.\d in the s"
    assert re.search(expected, result.output)
