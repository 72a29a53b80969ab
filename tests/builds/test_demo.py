"""The checkout's own build.ninja, and the demo that it builds."""

import sys

import pytest
from workspace import append, copy_checkout

from harness import run


@pytest.fixture
def checkout(tmp_path):
    return copy_checkout(tmp_path / "mon café", "build.ninja", "examples/demo")


def test_the_demo_runs_and_every_edit_reaches_it(checkout, tmp_path):
    quick_compiler = tmp_path / "cc"
    quick_compiler.write_text('#!/bin/sh\nexec cc "$@" -O0\n')
    quick_compiler.chmod(0o755)

    def ninja():
        env = {"PYTHON": sys.executable, "PYTHONPATH": "", "CC": str(quick_compiler)}
        said = run("ninja", "-j2", cwd=checkout, env=env).stdout
        assert "warning" not in said
        assert "no work to do" in run("ninja", "-n", cwd=checkout, env=env).stdout
        return said

    ninja()
    said = run(checkout / "out/demo").stdout
    story = [
        "created score: count 1",
        "retained it: count 2",
        "score lives on: count 1",
        'changed the clone to "goodbye"; the source is still "hello"',
        "created flag\n  the frame ends\n  destroyed: flag (Bool)",
        "scratch",
        "String",
        "which still holds 7\n  destroyed: score (Integer)",
    ]
    places = [said.index(part) for part in story]
    assert places == sorted(places)

    append(checkout / "schema/values.yaml", "# Only a comment.\n")
    said = ninja()
    assert "refgen generate" in said
    assert "compile" not in said

    append(checkout / "schema/values.yaml", "  Ratio: double\n")
    assert "link" in ninja()
    assert "ratio_create" in (checkout / "out/gen/values.h").read_text()

    append(checkout / "generator/backends/environment.py", "# Only a comment.\n")
    said = ninja()
    assert "refgen generate" in said
    assert "refgen runtime" in said
    assert "compile" not in said

    append(checkout / "templates/module.c.j2", "/* From the template. */\n")
    assert "compile out/gen/values.c" in ninja()
    assert "From the template" in (checkout / "out/gen/values.c").read_text()

    # A part of the runtime is no declared output, yet one run of Ninja must be enough.
    append(checkout / "runtime/ref/core/object.h", "/* From the runtime. */\n")
    assert "compile out/gen/ref.c" in ninja()
