"""Objects and memory cross threads without a race, a leak or growth."""

from pathlib import Path

import pytest

from harness import ASAN, CMOCKA, PLAIN, TSAN, Flavour, Project, run

HERE = Path(__file__).parent
# AddressSanitizer turns the slabs off, so only here do they meet this one.
UBSAN = Flavour("ubsan", ("-g", "-fsanitize=undefined", "-fno-sanitize-recover=all"))
WRAP_MALLOC = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"


@pytest.fixture(scope="module")
def build(tmp_path_factory, runtime):
    project = Project(tmp_path_factory.mktemp("threads"), runtime)
    project.generate(HERE / "jobs.yaml")

    def build_one(name, flavour):
        flags = ["-O0", WRAP_MALLOC]
        return project.build(HERE / f"{name}.c", flavour=flavour, libs=CMOCKA, flags=flags)

    return build_one


def run_quietly(program, *arguments, **env):
    # cmocka cannot jump out of a failed assertion on another thread.
    env = {"CMOCKA_TEST_ABORT": "1", "REF_DEBUG": "0", **env}
    assert "refgen:" not in run(program, *arguments, env=env).stderr


@pytest.mark.parametrize("name", ["sharing", "exits", "races"])
def test_under_thread_sanitizer(build, name):
    program = build(name, TSAN)
    run_quietly(program, EXPECT_SLABS="1")
    run_quietly(program, REF_DEBUG="1")


@pytest.mark.parametrize("name", ["sharing", "exits", "races"])
def test_under_address_sanitizer(build, name):
    run_quietly(build(name, ASAN))


@pytest.mark.parametrize(
    ("name", "arguments"), [("exits", []), ("races", []), ("flat_memory", [50])]
)
def test_the_slabs_under_the_undefined_behaviour_sanitizer(build, name, arguments):
    run_quietly(build(name, UBSAN), *arguments, EXPECT_SLABS="1")


def test_races_at_full_speed(build):
    run_quietly(build("races", PLAIN), EXPECT_SLABS="1")


def test_ten_million_objects_and_ten_thousand_threads_run_in_flat_memory(build):
    run_quietly(build("flat_memory", PLAIN))


def test_a_hundredth_of_that_under_thread_sanitizer(build):
    run_quietly(build("flat_memory", TSAN), 100)


def test_thread_sanitizer_notices_a_missing_share(project):
    source = project.write(
        "unshared.c",
        """
        #include "ref_values.h"
        #include <pthread.h>

        static void *retain(void *number) {
            return ref_retain((RefInteger *)number);
        }

        int main(void) {
            RefInteger *number = ref_integer_create(1);
            pthread_t thread;
            pthread_create(&thread, NULL, retain, number);
            while (ref_count(number) < 2) {
            }
            return pthread_join(thread, NULL);
        }
        """,
    )
    assert "data race" in project.run(source, flavour=TSAN, check=False).stderr
