"""Scripts use world.yaml through host.c, which checks at the end that nothing is left."""

import json
import struct
from pathlib import Path

import pytest

from harness import ASAN, PLAIN, Project, once, run
from properties.seeds import seeds
from support.conversions import ROWS, SCHEMA, disagreements

HERE = Path(__file__).parent
SCRIPTS_WITH_ERRORS = ("callbacks", "starved", "random")  # in callbacks, on purpose


@pytest.fixture(scope="module")
def play(runtime):
    def build(flavour, program):
        project = Project(runtime.folder / f"lua-{flavour.name}", runtime)
        project.generate(HERE / "world.yaml", HERE / "parts.yaml", HERE / "tree.yaml", SCHEMA)
        sources = [HERE / "host.c", HERE / "world_code.c"]
        addons = ["lua", "json", "history"]
        project.build(*sources, flavour=flavour, flags=["-O0"], addons=addons).rename(program)

    def play(script, *arguments, flavour=ASAN, first="state", debug="0"):
        host = once(runtime.folder / f"lua_host.{flavour.name}", lambda path: build(flavour, path))
        command = [host, first, f"{script}.lua", *arguments]
        result = run(*command, cwd=HERE / "scripts", env={"REF_DEBUG": debug})
        assert result.stderr == "" or script in SCRIPTS_WITH_ERRORS
        return result

    return play


@pytest.mark.parametrize(
    "script",
    ["fields", "containers", "views", "types", "callbacks", "lifetimes", "cycles", "trees"],
)
def test_script(play, script):
    play(script)
    play(script, flavour=PLAIN, debug="1")


def test_a_listeners_error_reaches_stderr_whatever_becomes_of_warnings(play):
    said = play("callbacks").stderr
    assert "refgen: error in OnHit: callbacks.lua:" in said and "boom\nstack traceback" in said


def test_the_objects_may_die_before_the_state_closes(play):
    play("lifetimes", first="objects")


def test_each_allocation_may_fail(play):
    play("starved")


def test_loops_run_in_flat_memory(play):
    play("flat", flavour=PLAIN)


@pytest.mark.parametrize("first", ["state", "objects"])
def test_random_scripts(play, first):
    play("random", 0, seeds(6)[-1], 3000, first=first)


def as_lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{as_lua(k)}] = {as_lua(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(as_lua, value)) + "}"
    if isinstance(value, str):
        return '"' + "".join(f"\\x{byte:02x}" for byte in value.encode()) + '"'
    if value == -(2**63) and isinstance(value, int):
        return "math.mininteger"
    return "nil" if value is None else json.dumps(value)


def test_lua_follows_the_table_of_conversions(play):
    def as_float(row):
        is_real = row.field == "f32" and not isinstance(row.stored, str)
        return struct.unpack("f", struct.pack("f", row.stored))[0] if is_real else row.stored

    given = [str(row.given) if row.is_beyond_int64 else row.given for row in ROWS]
    statements = [f"slots.{row.field} = {as_lua(v)}" for row, v in zip(ROWS, given, strict=True)]
    outcomes = map(json.loads, play("convert", *statements).stdout.splitlines())
    assert disagreements(outcomes, [row._replace(stored=as_float(row)) for row in ROWS]) == []
