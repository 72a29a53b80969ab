"""Ninja, CMake, Meson and Make each regenerate and recompile what they must, and no more."""

import shutil

import pytest
from workspace import Workspace, append, edit, oldest_cmake

from harness import ROOT, refgen

NOTHING = ([], set())


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)


def check_rebuilds(workspace, command, importer, imported):
    """Take a project that has never been built through the edits of a working day."""
    schema = workspace.folder / f"{imported}.yaml"

    def build():
        return workspace.build(*command)

    def regenerated(calls):
        return any(f"{importer}.yaml" in call for call in calls)

    assert "app" in build()[1]
    assert build() == NOTHING

    append(schema, "# Only a comment.\n")
    calls, rebuilt = build()
    assert regenerated(calls)
    assert not rebuilt
    assert build() == NOTHING

    # The schema gains an import, and loses it again.
    extra = workspace.folder / "extra.yaml"
    extra.write_text("enums: {Extra: [one]}\n")
    addition = "imports: [extra.yaml]\nenums: {Added: [one]}\n"
    append(schema, addition)
    workspace.run("refgen", "generate", extra, "-o", ".")  # the build does not list it
    calls, rebuilt = build()
    assert regenerated(calls)
    assert "app" in rebuilt
    assert any(name.startswith("main.") for name in rebuilt)
    assert not any(name.startswith("ref") for name in rebuilt)
    assert build() == NOTHING

    append(extra, "# An import of an import.\n")
    assert regenerated(build()[0])

    edit(schema, addition, "")
    extra.unlink()
    assert "app" in build()[1]
    assert build() == NOTHING

    # A mistake stops every build until it is mended.
    append(schema, "mistake: true\n")
    for _ in range(2):
        result = workspace.run(*command, check=False)
        assert result.returncode != 0
        assert "mistake" in result.stdout + result.stderr
    edit(schema, "mistake: true\n", "")
    assert not build()[1]


def test_ninja(workspace):
    refgen("init", workspace.folder)
    check_rebuilds(workspace, ["ninja", "-j4"], "scene", "geometry")
    assert "The copy holds its own hero" in workspace.run("build/app").stdout
    assert (workspace.folder / "build/scene_test.passed").exists()


@pytest.mark.parametrize(
    ("generator", "oldest"), [("Ninja", False), ("Unix Makefiles", False), ("Unix Makefiles", True)]
)
def test_cmake(workspace, generator, oldest):
    cmake = oldest_cmake() if oldest else "cmake"
    refgen("init", workspace.folder, "--build", "cmake")
    workspace.run(cmake, "-B", "build", "-G", generator, "-Werror=dev")
    check_rebuilds(workspace, [cmake, "--build", "build", "-j4"], "scene", "geometry")
    assert "The copy holds its own hero" in workspace.run("build/app").stdout
    assert "scene_scene_test" in workspace.run("ctest", "--test-dir", "build").stdout


def test_meson(workspace):
    shutil.copytree(ROOT / "examples/meson", workspace.folder)
    workspace.run("meson", "setup", "build", "--fatal-meson-warnings")
    check_rebuilds(workspace, ["ninja", "-C", "build", "-j4"], "playlists", "tracks")
    assert workspace.run("build/app").stdout == "Now playing: Greensleeves\n"
    assert "playlists" in workspace.run("meson", "test", "-C", "build").stdout


def test_make(workspace):
    shutil.copytree(ROOT / "examples/make", workspace.folder)
    check_rebuilds(workspace, ["make", "-j4"], "books", "people")
    assert workspace.run("build/app").stdout == "Beowulf, by an unknown poet\n"
    assert workspace.run("make", "-j4", "check").stderr.count("[  PASSED  ]") == 2
    assert workspace.build("make", "clean") == NOTHING
    assert not (workspace.folder / "build").exists()
