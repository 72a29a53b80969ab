"""The checks and the sanitizers work together, and neither needs a second switch."""

import re
import signal

import pytest
from checked import HERE, SCHEMA, play

from harness import Project, run

UNWATCHED = HERE / "unwatched.c"


@pytest.fixture(scope="module")
def notes(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("watchers"), runtime)
    project.generate(SCHEMA)
    return project


def linked_with_a_plain_runtime(notes, name, *flags):
    sources = [UNWATCHED, notes.gen / "notes.c", *notes.runtime.objects()]
    folders = [f"-I{notes.gen}", f"-I{notes.runtime.sources()}"]
    run("gcc", "-g", *flags, *folders, *sources, "-pthread", "-lm", "-o", notes.folder / name)
    return notes.folder / name


@pytest.fixture(scope="module")
def plain(notes):
    return linked_with_a_plain_runtime(notes, "plain")


@pytest.fixture(scope="module")
def sanitized(notes):
    return linked_with_a_plain_runtime(notes, "sanitized", "-fsanitize=address")


def test_an_unoptimised_getter_stops_unless_ndebug_is_defined(notes, plain):
    assert play(plain, "read_late").stderr.startswith("refgen: note_get_stars of Note")
    released = linked_with_a_plain_runtime(notes, "released", "-DNDEBUG")
    assert play(released, "read_late").returncode == 0


@pytest.mark.parametrize("scenario", ["read_late", "read_late_what_a_weak_reference_keeps"])
def test_a_sanitizer_in_the_program_alone_sees_each_object(sanitized, scenario):
    assert "ERROR: AddressSanitizer" in play(sanitized, scenario, debug="0").stderr


@pytest.mark.parametrize("debug", ["0", "1"])
@pytest.mark.parametrize("scenario", ["leak", "leak_what_a_pool_once_held", "leak_and_exit"])
def test_no_leak_is_hidden_from_the_sanitizer(sanitized, scenario, debug):
    result = play(sanitized, scenario, debug)
    assert result.returncode != 0
    assert "LeakSanitizer: detected memory leaks" in result.stderr


def test_the_leak_sanitizer_by_itself_sees_a_leak(notes):
    program = linked_with_a_plain_runtime(notes, "leaks", "-fsanitize=leak")
    assert "detected memory leaks" in play(program, "leak", debug="0").stderr


def test_leaks_are_listed_once_whether_or_not_the_program_shuts_down(plain):
    for scenario, when in [("leak", "ref_shutdown"), ("leak_and_exit", "exit")]:
        said = play(plain, scenario).stderr
        assert re.findall(r"refgen: .*", said) == [f"refgen: 20 objects are still alive at {when}"]


def test_what_the_pools_would_free_is_no_leak_at_exit(plain, sanitized):
    for program in (plain, sanitized):
        result = play(program, "exit_with_full_pools")
        assert (result.returncode, result.stderr) == (0, "")


def test_a_cycle_in_a_pool_is_a_leak_at_exit(plain):
    said = play(plain, "exit_with_a_pooled_cycle").stderr
    assert said.startswith("refgen: 1 object is still alive at exit\n only cycles hold these:")


@pytest.mark.parametrize("scenario", ["keep_a_changed_string", "keep_a_dead_objects_string"])
def test_a_stale_string_says_so_and_cannot_be_stored(plain, sanitized, scenario):
    result = play(plain, scenario)
    assert result.returncode == -signal.SIGABRT
    assert "<this string's field has changed or gone>" in result.stdout
    assert result.stderr.startswith("refgen: use of a string: it was borrowed from a field")
    assert "heap-use-after-free" in play(sanitized, scenario).stderr


OTHER_COPY = """
    #include "ref_values.h"
    __attribute__((visibility("default"))) RefInteger *foreign(void) { return ref_integer_new(1); }
"""
USER = """
    #include "ref_values.h"
    RefInteger *foreign(void);
    int main(int argc, char **argv) {
        RefArray *own = ref_array_create();
        switch (argc > 1 ? *argv[1] : 0) {
        case 'r': ref_release(foreign()); break;
        case 'a': ref_autorelease(foreign()); break;
        case 's': ref_array_append(own, REF(foreign())); break;
        case 'c': ref_clone(foreign()); break;
        }
    }
"""


def test_an_object_of_another_copy_of_the_runtime_is_stopped(project):
    sources = project.runtime.sources()
    options = ["-shared", "-fPIC", "-fvisibility=hidden", f"-I{sources}", *sources.glob("*.c")]
    library = project.folder / "libother.so"
    run("gcc", *options, project.write("other.c", OTHER_COPY), "-o", library)
    program = project.build(project.write("main.c", USER), flags=[library])
    for use in ("release", "autorelease", "store", "clone"):
        said = run(program, use, env={"REF_DEBUG": "1"}, check=False).stderr
        assert re.match(r"refgen: \w+ of RefInteger \w+: it was made by another copy", said), use
