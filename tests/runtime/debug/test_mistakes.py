"""Under REF_DEBUG an optimised program aborts at the call that goes wrong, and at no other."""

import re
import shutil
import signal

import pytest
from checked import HERE, SCHEMA, places, play, scenarios

from harness import ASAN, PLAIN, Project, run

MISTAKES = HERE / "mistakes.c"
ACCESSES = HERE / "accesses.c"
RIGHT_USES = HERE / "right_uses.c"

IN_A_POOL = "would reach zero while it is still in a pool", "drop this release"
ALL_POOLED = "pools hold all of its references", "drop this release"
IN_FIELDS = "fields hold all of its references", "a getter only lends it"
IN_BOTH = "pools and fields hold all of its references", "drop this release"
TOO_MANY = "more autoreleases than references", "drop this autorelease"
COPIED = "more weak references lead to it than were set", "never copy a RefWeak"
ELSEWHERE = "another thread's pool still holds it", "ref_share"
DESTROYED = "has already been destroyed", "retain what must outlive"

EXPECTED = {
    "create_then_release": ("release of Note", *IN_A_POOL),
    "create_then_autorelease": ("autorelease of Reminder", *TOO_MANY),
    "clone_then_release": ("release of Reminder", *IN_A_POOL),
    "change_an_immutable_object_that_is_held": (
        "motto_priv_set_text of Motto",
        "immutable",
        "ref_copy",
    ),
    "release_from_a_lower_pool": ("release of RefInteger", *IN_A_POOL),
    "release_what_two_pools_hold": ("release of Note", *ALL_POOLED),
    "add_to_a_second_pool": ("autorelease of RefString", *TOO_MANY),
    "release_what_another_threads_pool_holds": ("release of Note", *IN_A_POOL),
    "retain_unshared_on_another_thread": ("retain of Note", *ELSEWHERE),
    "hand_over_what_is_still_pooled": ("release of Note", *ELSEWHERE),
    "retain_after_the_frame": ("retain of Note", *DESTROYED),
    "release_twice": ("release of Note", *DESTROYED),
    "release_a_shared_object_twice": ("release of Note", *DESTROYED),
    "retain_what_only_a_weak_reference_knows": ("retain of Note", *DESTROYED),
    "release_a_borrowed_object": ("release of Note", *IN_FIELDS),
    "release_a_part_of_a_clone": ("release of Note", *IN_FIELDS),
    "autorelease_a_borrowed_object": ("autorelease of Note", *IN_FIELDS),
    "release_a_pooled_cycle": ("release of Note", *IN_BOTH),
    "retain_from_a_freed_cycle": ("retain of Note", *DESTROYED),
    "create_then_store_then_release": ("release of Note", *IN_BOTH),
    "retain_from_deep_in_a_dead_clone": ("retain of Note", *DESTROYED),
    "autorelease_a_destroyed_object": ("autorelease of Note", *DESTROYED),
    "store_a_destroyed_object": ("store of Note", *DESTROYED),
    "refer_weakly_to_a_destroyed_object": ("weak reference of Note", *DESTROYED),
    "clone_a_destroyed_object": ("clone of Note", *DESTROYED),
    "share_a_destroyed_object": ("ref_share of Note", *DESTROYED),
    "watch_a_destroyed_object": ("ref_watch of Note", *DESTROYED),
    "name_a_destroyed_object": ("ref_id of Note", *DESTROYED),
    "call_a_method": ("method call of Note", *DESTROYED),
    "call_a_method_that_gives_a_struct": ("method call of Note", *DESTROYED),
    "call_a_method_of_what_a_weak_reference_keeps": ("method call of Note", *DESTROYED),
    "cast_a_destroyed_object": ("cast of Note", *DESTROYED),
    "compare_a_destroyed_object": ("ref_equal of Note", *DESTROYED),
    "hash_a_destroyed_object": ("ref_hash of Note", *DESTROYED),
    "print_a_destroyed_object": ("ref_print of Note", *DESTROYED),
    "walk_a_destroyed_object": ("ref_each_child of Note", *DESTROYED),
    "store_in_a_destroyed_object": ("change of Note", *DESTROYED),
    "count_a_destroyed_object": ("ref_count of Note", *DESTROYED),
    "unwatch_a_destroyed_object": ("ref_unwatch of Note", *DESTROYED),
    "read_a_copied_weak_reference": ("weak use of Note", *COPIED),
    "clear_a_copied_weak_reference": ("weak use of Note", *COPIED),
    "keep_the_first_to_die_of_a_huge_frame": ("method call of Note", *DESTROYED),
}


@pytest.fixture(scope="module")
def notes(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("a folder"), runtime)
    project.generate(SCHEMA)
    return project


@pytest.fixture(scope="module")
def mistakes(notes):
    return notes.build(MISTAKES, flags=["-DNDEBUG"])


@pytest.fixture(scope="module")
def right_uses(notes):
    return notes.build(RIGHT_USES)


@pytest.mark.parametrize("scenario", scenarios(MISTAKES))
def test_a_mistake_aborts_at_its_call(mistakes, scenario):
    result = play(mistakes, scenario)
    assert (result.returncode, result.stdout) == (-signal.SIGABRT, "before\n")
    call, mistake, fix = EXPECTED[scenario]
    pattern = rf"refgen: {call} 0x\w+: .*{mistake}.*\n  fix: .*{fix}.*\n  the call is at:\n"
    assert re.match(pattern, result.stderr), result.stderr
    lines = places(result.stderr, MISTAKES)
    assert "MISTAKE(" in lines["call"]
    assert "/* made */" in lines["made"]
    assert ("/* destroyed */" in lines.get("destroyed", "")) == (mistake in DESTROYED)


@pytest.fixture(scope="module")
def accesses(notes):
    return shutil.move(notes.build(ACCESSES), notes.folder / "unchecked accesses")


def test_a_late_read_gives_nonsense(accesses):
    assert play(accesses, "get").stdout == "before\n-572662307\nafter\n"


@pytest.mark.parametrize("scenario", ["set", "set_what_a_weak_reference_keeps", "set_and_go_on"])
def test_a_late_write_stops_the_program_by_the_time_its_memory_is_let_go(accesses, scenario):
    result = play(accesses, scenario)
    assert (result.returncode, result.stdout) == (-signal.SIGABRT, "before\nafter\n")
    assert re.match(r"refgen: change of Note 0x\w+: a field was set after", result.stderr)
    lines = places(result.stderr, ACCESSES)
    assert "/* made */" in lines["made"]
    assert "/* destroyed */" in lines["destroyed"]


def test_checked_accessors_stop_at_once(notes):
    program = notes.build(ACCESSES, flags=["-DREF_CHECK_ACCESS"])
    for verb in ("get", "set"):
        result = play(program, verb)
        assert (result.returncode, result.stdout) == (-signal.SIGABRT, "before\n")
        assert result.stderr.startswith(f"refgen: note_{verb}_stars of Note")
        assert "MISTAKE(" in places(result.stderr, ACCESSES)["call"]


def test_valgrind_sees_each_object_with_no_change_to_the_program(accesses):
    result = run("valgrind", "-q", accesses, env={"SCENARIO": "get", "REF_DEBUG": "0"})
    assert re.search(r"(?s)Invalid read of size 4\n.*accesses.c.* free.d", result.stderr)


@pytest.mark.parametrize("tool", ["addr2line", "broken", "none"])
def test_a_report_is_whole_with_any_symbolizer_or_none(mistakes, tmp_path, tool):
    if tool != "none":
        (tmp_path / "addr2line").symlink_to(shutil.which("false" if tool == "broken" else tool))
    env = {"SCENARIO": "release_twice", "REF_DEBUG": "1", "PATH": str(tmp_path)}
    result = run(mistakes, env=env, check=False)
    assert result.returncode == -signal.SIGABRT
    if tool == "addr2line":
        assert "/* destroyed */" in places(result.stderr, MISTAKES)["destroyed"]
    else:
        assert re.search(r"destroyed at:\n    .*mistakes.plain\(\+0x\w+\)", result.stderr)


def test_remembered_backtraces_are_right(project):
    options = ["-O1", f"-I{project.runtime.sources()}", "-pthread", "-lm", "-o", "traces"]
    run("gcc", HERE / "traces.c", *options, cwd=project.folder)
    assert run(project.folder / "traces").stdout == "0 mismatches, and most remembered\n"


@pytest.mark.parametrize("scenario", scenarios(RIGHT_USES))
def test_a_right_use_is_silent(right_uses, scenario):
    result = play(right_uses, scenario)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("value", ["", "0"])
def test_the_same_program_runs_unchecked(mistakes, value):
    result = play(mistakes, "retain_what_only_a_weak_reference_knows", debug=value)
    assert (result.returncode, result.stdout, result.stderr) == (0, "before\nafter\n", "")


def test_the_checks_come_before_address_sanitizer(notes):
    result = play(notes.build(MISTAKES, flavour=ASAN), "retain_after_the_frame")
    assert result.stderr.startswith("refgen: retain of Note")
    assert "/* made */" in places(result.stderr, MISTAKES)["made"]


ONE_MISTAKE = """
    #include "points.h"

    static volatile int step;

    int main(void) {
        step = 1;
        Point *point = point_new(1); /* made */
        step = 2;
        ref_release(point);
        ref_release(point);
    }
"""

BUILDS = {
    "unoptimised": ["gcc", "-O0"],
    "fixed-address": ["gcc", "-O2", "-no-pie"],
    "exported-symbols": ["gcc", "-O2", "-rdynamic"],
    "link-time-optimised": ["gcc", "-O2", "-flto"],
    "clang": ["clang", "-O2", "-gdwarf-4"],
}


@pytest.mark.parametrize("way", BUILDS)
def test_the_origin_is_found_however_the_program_was_built(project, way):
    project.generate(project.write("points.yaml", "types: {Point: int32}"))
    source = project.write("main.c", ONE_MISTAKE)
    options = ["-g", "-Igen", f"-I{project.runtime.sources()}", "-pthread", "-lm", "-o", "main"]
    sources = [source, project.gen / "points.c"]
    run(*BUILDS[way], *sources, *project.runtime.objects(PLAIN), *options, cwd=project.folder)
    assert "/* made */" in places(play(project.folder / "main", "").stderr, source)["made"]
