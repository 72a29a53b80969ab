"""The tests of inverses, links, keys by value, ref_copy and undo pass, and catch faults."""

import re
from pathlib import Path

import pytest

from harness import ASAN, Project
from support.generated_tests import assert_all_pass, build, report

HERE = Path(__file__).parent
FAULTY = HERE / "orchard_faults.c"
WRAP = [f"-Wl,--wrap={name}" for name in re.findall(r"^WRAPPED\((\w+)", FAULTY.read_text(), re.M)]

MOVES = "plum_graft_links_back_follow_moves"
UNDO = "plum_undo_and_redo_are_exact"
LINKS = "plum_soils_follows_its_target_in_a_clone"

# What orchard_faults.c does wrong, a test that must fail, and what it must say.
FAULTS = {
    "link-is-not-set": (MOVES, r"Plum\.stock does not name its holder after it was stored"),
    "link-is-not-cleared": (MOVES, r"Plum\.stock is not NULL after it was removed"),
    "old-holder-keeps-it": (MOVES, r"Plum\.graft still has an object after it moved"),
    "takes-itself": (MOVES, r"Plum\.stock is not NULL after it was stored in itself"),
    "link-copies": (
        LINKS,
        r"Plum\.soils\[0\] has `clone: link` and nothing else copies its target",
    ),
    "link-shares": (LINKS, r"soils\[0\] has `clone: link` and its target was copied, but does not"),
    "keys-are-shared": ("plum_buyers_is_detached_in_a_clone", r"Plum\.buyers\[0\] is deep, but"),
    "keys-match-by-identity": ("plum_grades_matches_by_value", r"Plum\.grades\[0\] is not found"),
    "copy-is-deep": ("plum_copy_is_shallow", r"Plum\.cache holds another object after ref_copy"),
    "copy-has-children": ("plum_copy_is_shallow", r"Plum\.graft has an inverse, but is not empty"),
    "undo-does-nothing": (UNDO, r"Plum\.height is \S+ after undo, but \S+ before the changes"),
    "redo-does-nothing": (UNDO, r"Plum\.height is \S+ after redo, but \S+ before undo"),
}


@pytest.fixture(scope="module")
def orchard(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("orchard"), runtime)
    return build(
        project, HERE / "orchard.yaml", hooks=[FAULTY], flavour=ASAN, flags=WRAP, addons=["history"]
    )


def test_they_pass_on_the_real_runtime(orchard):
    passed = assert_all_pass(orchard).passed
    assert assert_all_pass(orchard, REF_DEBUG="1").passed == passed
    held = ("branches", "graft", "fruit", "by_price")
    assert passed >= {f"plum_{field}_links_back_follow_moves" for field in held}
    assert passed >= {UNDO, "soil_undo_and_redo_are_exact"}
    assert not {name for name in passed if name.endswith("keeps_cycles")}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_runtime_is_caught(orchard, fault):
    test, message = FAULTS[fault]
    result = report(orchard, FAULT=fault, ASAN_OPTIONS="detect_leaks=0:symbolize=0")
    assert test in result.failed, result.output
    assert re.search(message, result.output), result.output
