"""Under REF_DEBUG, ref_shutdown lists the survivors and the strong cycles among them."""

import re

import pytest
from checked import HERE, SCHEMA, line_in, play

from harness import TSAN, Project

LEAKS = HERE / "leaks.c"


@pytest.fixture(scope="module")
def notes(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("leaks"), runtime)
    project.generate(SCHEMA)
    return project


@pytest.fixture(scope="module")
def report(notes):
    program = notes.build(LEAKS)

    def report_of(scenario, **options):
        result = play(program, scenario, **options)
        assert (result.returncode, result.stdout) == (0, "")
        return result.stderr

    return report_of


def groups(text):
    """Each group's count, its type, and the comment on the line that made it."""
    found = re.findall(r"^  (\d+) (\w+) made at:\n((?:    .*\n)+)", text, re.M)
    return sorted(
        (int(count), name, line_in(frames, LEAKS).partition("/* ")[2].removesuffix(" */"))
        for count, name, frames in found
    )


def cycles(text):
    return sorted(re.findall(r"^  strong cycle: (.*) 0x\w+$", text, re.M))


def test_survivors_are_grouped_by_type_and_origin(report):
    text = report("survivors")
    assert text.startswith("refgen: 5 objects are still alive at ref_shutdown\n")
    assert groups(text) == [
        (1, "Note", "one note"),
        (1, "RefInteger", "one integer"),
        (3, "Note", "three notes"),
    ]


def test_all_the_copies_of_one_clone_have_one_origin(report):
    assert groups(report("a_cloned_ring")) == [(1, "Reminder", "a clone"), (100, "Note", "a clone")]


def test_what_lacks_a_release_comes_first_with_a_count_of_what_it_holds(report):
    first, _, rest = report("holders_and_a_cycle").partition(" only cycles hold these:\n")
    assert " these lack a release:\n" in first
    assert groups(first) == [(1, "RefArray", "held and retained"), (3, "Note", "holders")]
    assert sorted(re.findall(r"^    holding (.*)", first, re.M)) == [
        "1 RefInteger",
        "3 Reminder",
        "30 Note",
    ]
    assert groups(rest) == [(1, "Note", "in a cycle")]


def test_nothing_is_reported_unless_asked_for(report):
    assert report("survivors", debug="0") == ""


def test_diamonds_and_weak_loops_are_not_cycles(report):
    text = report("a_diamond_and_a_weak_loop")
    assert text.startswith("refgen: 2 objects")
    assert "cycle" not in text


def test_a_cycle_is_a_path_of_fields(report):
    text = report("a_cycle_through_each_kind_of_field")
    [cycle] = cycles(text)
    *steps, end = cycle.split(" -> ")
    assert end == "back to " + steps[0].partition(".")[0]
    first = steps.index("Note.next")
    assert steps[first:] + steps[:first] == [
        "Note.next",
        "Note.replies[1]",
        r'Note.by_name["a \"key\""]',
        "Reminder.related",
        "Note.by_number[-7]",
        "RefArray.value[0]",
    ]
    assert "fix: " in text


def test_each_cycle_is_shown_once_without_what_leads_to_it(report):
    assert cycles(report("two_cycles_behind_one_holder")) == [
        "Note.next -> Note.next -> back to Note",
        "Note.related -> back to Note",
    ]


def test_many_cycles_are_counted(report):
    text = report("many_cycles")
    assert len(cycles(text)) == 100
    assert "and 150 more strong cycles" in text


def test_a_long_cycle_is_abridged(report):
    text = report("a_long_ring")
    assert text.startswith("refgen: 50000 objects")
    assert cycles(text) == ["Note.next -> " * 32 + "... -> back to Note"]


def test_the_report_needs_no_memory(report):
    text = report("a_cycle_and_no_memory")
    assert text.startswith("refgen: 1 object is still alive")
    assert "1 Note made at" in text
    assert cycles(text) == ["Note.next -> back to Note"]


def test_a_thread_that_has_gone_is_covered(report):
    assert cycles(report("a_cycle_from_a_thread_that_has_gone")) == ["Note.next -> back to Note"]


def test_a_running_thread_is_not_disturbed(notes):
    result = play(notes.build(LEAKS, flavour=TSAN), "another_thread_at_work")
    assert result.returncode == 0, result.stderr
    assert result.stderr.startswith("refgen: 2 objects")
    assert result.stderr.endswith("other threads are running, so cycles were not looked for\n")
