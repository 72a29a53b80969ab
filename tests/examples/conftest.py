"""The builds that the tests of the game and of its editor share. Each is made once a run."""

import shutil
import sys
from pathlib import Path

import pytest

from harness import ASAN, ROOT, Project, once, run

GAME = ROOT / "examples/game"


@pytest.fixture(scope="session")
def player(runtime):
    """game_player.c, which plays the game with no screen."""

    def build(target):
        project = Project(target.parent, runtime)
        project.generate(*GAME.glob("*.yaml"))
        sources = [source for source in sorted(GAME.glob("*.c")) if source.name != "main.c"]
        program = project.build(
            *[Path(__file__).with_name("game_player.c"), *sources],
            flavour=ASAN,
            libs=["sdl2"],
            addons=["json", "lua", "reflect"],
        )
        program.rename(target)

    return once(runtime.folder / "game/player", build)


@pytest.fixture(scope="session")
def built(runtime):
    """CMake's build folder for the editor, which has the game's inside it."""

    def build(program):
        refgen = shutil.which("refgen", path=Path(sys.executable).parent)
        folders = ["-S", ROOT / "examples/editor", "-B", program.parent]
        run("cmake", "-GNinja", *folders, f"-DREFGEN_EXECUTABLE={refgen}")
        run("cmake", "--build", program.parent, timeout=500)

    return once(runtime.folder / "editor/editor", build).parent
