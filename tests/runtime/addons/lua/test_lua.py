"""Scripts use world.yaml through host.c, which checks at the end that nothing is left."""

from pathlib import Path

import pytest

from harness import ASAN, PLAIN, Project, once, run
from properties.seeds import seeds

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def play(runtime):
    def build(flavour, program):
        project = Project(runtime.folder / f"lua-{flavour.name}", runtime)
        project.generate(HERE / "world.yaml", HERE / "parts.yaml")
        sources = [HERE / "host.c", HERE / "world_code.c"]
        project.build(*sources, flavour=flavour, flags=["-O0"], addons=["lua"]).rename(program)

    def play(script, *arguments, flavour=ASAN, first="state", debug="0"):
        host = once(runtime.folder / f"lua_host.{flavour.name}", lambda path: build(flavour, path))
        command = [host, first, f"{script}.lua", *arguments]
        assert run(*command, cwd=HERE / "scripts", env={"REF_DEBUG": debug}).stderr == ""

    return play


@pytest.mark.parametrize("script", ["fields", "containers", "callbacks", "lifetimes"])
def test_script(play, script):
    play(script)
    play(script, flavour=PLAIN, debug="1")


def test_the_objects_may_die_before_the_state_closes(play):
    play("lifetimes", first="objects")


def test_each_allocation_may_fail(play):
    play("starved")


def test_loops_run_in_flat_memory(play):
    play("flat", flavour=PLAIN)


@pytest.mark.parametrize("first", ["state", "objects"])
def test_random_scripts(play, first):
    play("random", 0, seeds(6)[-1], 3000, first=first)
