"""The runtime's behaviour, one cmocka program for each part."""

from pathlib import Path

import pytest

from harness import PLAIN, run
from support.programs import LAYERS, Programs

HERE = Path(__file__).parent
SOURCES = {
    source.name.removesuffix("_test.c"): source
    for layer in LAYERS
    for source in sorted((HERE / layer).glob("*_test.c"))
}
RUN_THEIR_OWN_WAY = {"chains", "slabs", "table_work"}


@pytest.fixture(scope="module")
def programs(runtime):
    return Programs(runtime)


@pytest.mark.parametrize("name", [name for name in SOURCES if name not in RUN_THEIR_OWN_WAY])
def test_program(programs, name, flavour):
    env = programs.german_locale() if name in {"strings", "print"} else None
    programs.check(SOURCES[name], flavour, env)


def test_slabs(programs):
    run(programs.build(SOURCES["slabs"], PLAIN))


def test_little_stays_resident_after_a_burst(programs):
    run(programs.build(HERE / "memory/footprint.c", PLAIN))


def test_tables_do_linear_work(programs, flavour):
    run(programs.build(SOURCES["table_work"], flavour, flags=["-O0"]))


def test_long_chains_need_little_stack(programs, flavour):
    program = programs.build(SOURCES["chains"], flavour)

    def follow(length, pattern="*", debug="0"):
        env = {"CHAIN_LENGTH": str(length), "REF_DEBUG": debug}
        small_stack = ["sh", "-c", 'ulimit -s 256 && exec "$@"', "sh"]
        result = run(*small_stack, program, pattern, env=env, timeout=300)
        assert "OK ]" in result.stdout
        return result.stderr

    if flavour == PLAIN:
        follow(10_000_000, "through_a_field")
        # More links than the stack has bytes, so no use of stack for each link can pass.
        assert follow(300_000) == follow(10_000, debug="1")
    else:
        follow(20_000)
