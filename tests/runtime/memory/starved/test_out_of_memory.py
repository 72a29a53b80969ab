"""Allocation can fail anywhere: the call fails, nothing leaks and nothing changes."""

from pathlib import Path

from harness import CMOCKA, PLAIN

HERE = Path(__file__).parent


def test_every_operation_under_a_failing_allocator(project, flavour):
    # The checks allocate differently and see wrong counts, so the plain run has them on.
    project.run(
        HERE / "starved_operations.c",
        schemas=[HERE / "starved.yaml"],
        flavour=flavour,
        libs=CMOCKA,
        env={"REF_DEBUG": "1" if flavour is PLAIN else "0"},
    )


def test_malloc_failing_underneath_the_slabs(project):
    wrap = "-Wl,--wrap=malloc,--wrap=realloc,--wrap=free"
    project.run(HERE / "starved_slabs.c", libs=CMOCKA, flags=[wrap], env={"REF_DEBUG": "0"})
