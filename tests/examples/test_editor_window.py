"""The editor's window, worked by real mouse and key events on a virtual screen.

Nothing here waits for a fixed time. Events arrive in order, so a test sends some, and then waits
for a title to show their effect.
"""

import contextlib
import json
import os
import shutil
import subprocess
import time

import pytest

from harness import ROOT, run, started

GAME = ROOT / "examples/game"
STAGE = (176, 48)  # these places are those of window.h
BOULDER, PEBBLE, GROUP_BUTTON, HEALTH_ROW = (130, 230), (46, 340), (410, 24), (990, 428)
BLANK = 42  # the nodes of a new level


class Desk:
    def __init__(self, display, program, folder):
        self._program, self._folder = program, folder
        self._env = {"DISPLAY": f":{display}", "SDL_VIDEODRIVER": "x11", "REF_DEBUG": "1"}
        self._env |= {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}

    def do(self, *words):
        return run("xdotool", *words, env=self._env).stdout

    def window(self, title):
        """Waits for a window whose title starts so. A search fails if one closes meanwhile."""
        search = ["xdotool", "search", "--onlyvisible", "--name", f"^{title}"]
        deadline = time.monotonic() + 120
        while not (found := run(*search, env=self._env, check=False).stdout.strip()):
            assert time.monotonic() < deadline, f"no window is called {title}"
            time.sleep(0.02)
        return found

    def drag(self, start, *stops):
        moves = [word for stop in stops for word in ("mousemove", *stop)]
        self.do("mousemove", *start, "mousedown", 1, *moves, "mouseup", 1)

    def click(self, point):
        self.drag(point)

    @contextlib.contextmanager
    def editor(self, title):
        options = {"cwd": self._folder, "stderr": subprocess.PIPE, "text": True}
        with started(self._program, env=self._env, **options) as process:
            window = self.window(title)
            self.do("windowmove", window, 0, 0, "windowfocus", "--sync", window)
            yield process


def at(x, y):
    return STAGE[0] + x, STAGE[1] + y


@pytest.fixture
def desk(built, tmp_path):
    """The screen is so large that the follower, which opens in its middle, covers nothing."""
    shutil.copy(GAME / "rules.lua", tmp_path)
    options = ["-screen", 0, "2800x600x24", "-nolisten", "tcp", "-noreset", "-r"]  # no key repeats
    with started("Xvfb", "-displayfd", 1, *options, stdout=subprocess.PIPE) as server:
        yield Desk(int(server.stdout.readline()), built / "editor", tmp_path)
        server.terminate()


def test_a_level_is_edited_followed_recovered_saved_and_played(desk, player, tmp_path):
    with desk.editor(r"level\.json - ") as editor:
        desk.drag(BOULDER, at(100, 100))
        desk.window(r"level\.json\* - ")
        desk.do("key", "ctrl+z")
        desk.window(r"level\.json - ")
        desk.do("key", "ctrl+y")
        desk.click(HEALTH_ROW)
        desk.do("key", 7, 1, "BackSpace", "Return")

        desk.drag(PEBBLE, at(200, 100))
        desk.do("keydown", "shift")
        desk.click(at(100, 100))
        desk.do("keyup", "shift")
        desk.click(GROUP_BUTTON)
        desk.do("key", "ctrl+d")
        desk.drag(at(116, 116), at(130, 200), at(136, 300))
        desk.do("key", "shift+Right")
        desk.do("mousedown", 1, "mousemove", *at(400, 400), "key", "Escape", "mouseup", 1)

        desk.drag(PEBBLE, at(500, 200))
        desk.do("key", "Escape", "key", "F2")
        desk.window(f"Following {BLANK + 3} nodes")
        desk.do("windowfocus", "--sync", desk.window(r"level\.json\* - "))
        desk.drag(at(480, 175), at(520, 225))
        desk.do("key", "Delete")
        desk.window(f"Following {BLANK + 2} nodes")  # so the autosave has that step too

        editor.kill()
        assert editor.communicate(timeout=120)[1] == ""  # which ends once the follower has left
    assert not (tmp_path / "level.json").exists()

    with desk.editor(r"level\.json\* - ") as editor:
        desk.do("key", "ctrl+s")
        desk.window(r"level\.json - ")
        editor.terminate()  # SDL takes it as the closing of the window
        assert editor.communicate(timeout=120)[1] == ""  # no leak
    assert editor.returncode == 0
    assert sorted(os.listdir(tmp_path)) == ["level.json", "rules.lua"]
    groups = json.loads((tmp_path / "level.json").read_text())["stage"]["children"][BLANK:]
    assert [group["position"] for group in groups] == [[150, 100], [196, 300]]

    assert run(player, 4, ".", cwd=tmp_path, env={"REF_DEBUG": "1"}).stderr == ""
    rocks = json.loads((tmp_path / "end.json").read_text())["stage"]["children"][BLANK:][:4]
    assert [rock["health"] for rock in rocks] == [7, 1, 7, 1]
    for rock, (x, y) in zip(rocks, [(100, 100), (200, 100), (146, 300), (246, 300)], strict=True):
        assert rock["position"] == [pytest.approx(x, abs=4), pytest.approx(y + 3.2, abs=0.01)]
