"""Depfiles, as Make and Ninja read them."""

import os
from pathlib import Path, PureWindowsPath

import pytest

from generator.cli import depfile
from harness import ROOT, refgen, run

AWKWARD = ["two words", "café", "a#b", "a$b", "$(shell touch oops)", "a:b", "a\\ b", "(a)+[b]"]
AWKWARD += ["a=b", "100%"]


def age(path, seconds):
    """Date a file, far enough ahead that refgen's own files count as old."""
    os.utime(path, (4e9 + seconds, 4e9 + seconds))


@pytest.fixture
def dependency(tmp_path, name):
    """An input with an awkward name, on which `out` depends by way of `out.d`."""
    path = tmp_path / name / "a.yaml"
    path.parent.mkdir()
    path.touch()
    (tmp_path / "rule").write_bytes(depfile.rule([Path("out")], [path.relative_to(tmp_path)]))
    return path


@pytest.mark.parametrize("name", [*AWKWARD, "it's"])
def test_make_follows_an_awkward_name(tmp_path, dependency):
    (tmp_path / "Makefile").write_text("out:\n\ttouch out\ninclude rule\n")
    (tmp_path / "out").touch()

    def stale():
        return run("make", "--question", cwd=tmp_path, check=False).returncode

    age(tmp_path / "out", 1)
    assert stale() == 0
    age(dependency, 2)
    assert stale() == 1
    assert not (tmp_path / "oops").exists()


@pytest.mark.parametrize("name", ["two words"])
def test_make_goes_on_when_an_input_is_deleted(tmp_path, dependency):
    (tmp_path / "Makefile").write_text("out:\n\techo remade\ninclude rule\n")
    (tmp_path / "out").touch()
    dependency.unlink()
    assert "remade" in run("make", cwd=tmp_path).stdout


@pytest.mark.parametrize("name", AWKWARD)
def test_ninja_follows_an_awkward_name(tmp_path, dependency):
    (tmp_path / "build.ninja").write_text(
        "rule make\n  command = cp rule out.d && touch out\n  depfile = out.d\nbuild out: make\n"
    )
    run("ninja", cwd=tmp_path)
    assert "no work to do" in run("ninja", "-n", cwd=tmp_path).stdout
    age(dependency, 0)
    assert "touch out" in run("ninja", "-n", cwd=tmp_path).stdout


def test_the_colon_of_a_drive_is_not_escaped():
    assert depfile.escape(PureWindowsPath(r"C:\My Games\a.yaml")) == r"C:/My\ Games/a.yaml"


def read(path):
    targets, *inputs = path.read_text().split("\n\n")[0].split(" \\\n  ")
    return targets, inputs


def test_lists_every_import_and_the_generator(project):
    project.write("top.yaml", "imports: [middle.yaml]\ntypes: {Top: list<Middle>}")
    project.write("lib/middle.yaml", "imports: [bottom.yaml]\ntypes: {Middle: list<Bottom>}")
    project.write("lib/bottom.yaml", "types: {Bottom: int32}")
    call = ["generate", "top.yaml", "-Ilib", "-o", "gen", "--tests", "--depfile", "deps/top.d"]
    refgen(*call, cwd=project.folder)

    targets, inputs = read(project.folder / "deps/top.d")
    assert targets == "gen/top.h gen/top.c gen/tests/top_test.c:"
    assert inputs[:3] == ["lib/bottom.yaml", "lib/middle.yaml", "top.yaml"]
    own = ["generator/cli/main.py", "generator/capi/system_names.txt", "templates/module.h.j2"]
    assert {depfile.escape(ROOT / name) for name in own} <= set(inputs)
    assert len(set(inputs)) == len(inputs)
    assert not any(name.endswith(".pyc") for name in inputs)


def test_the_runtime_names_its_public_files(tmp_path):
    refgen("runtime", "-o", "gen", "--depfile", "ref.d", cwd=tmp_path)
    targets, inputs = read(tmp_path / "ref.d")
    assert targets == "gen/ref.h gen/ref.c gen/ref_values.h gen/ref_values.c:"
    own = ["runtime/ref.c", "schema/ref_values.yaml"]
    assert {depfile.escape(ROOT / name) for name in own} <= set(inputs)


@pytest.mark.parametrize("character", "\n\t;|")
def test_a_path_that_make_would_misread_is_refused(project, character):
    schema = project.write(f"a{character}b/values.yaml", "types: {Flag: bool}")
    call = ["generate", schema, "-o", project.gen, "--depfile", project.gen / "values.d"]
    result = refgen(*call, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert f"no way to spell {character!r}" in result.stderr
    assert not project.gen.exists()


@pytest.mark.parametrize("taken", ["values.yaml", "gen/values.h", "gen/../values.yaml"])
def test_the_depfile_overwrites_neither_a_schema_nor_an_output(project, taken):
    schema = project.write("values.yaml", "types: {Flag: bool}")
    call = ["generate", schema, "-o", "gen", "--depfile", taken]
    result = refgen(*call, cwd=project.folder, check=False)
    assert result.returncode == 1
    assert "also a schema or an output" in result.stderr
    assert schema.read_text() == "types: {Flag: bool}"
