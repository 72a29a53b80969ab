"""The game, played with no screen by game_player.c, and started as a player starts it."""

import json
import signal
import subprocess

from harness import ROOT, run, started

GAME = ROOT / "examples/game"
FRAMES = 4000


def play(player, folder, *reload_at, debug):
    """The saved end, the last picture, and the most memory of each quarter."""
    folder.mkdir()
    result = run(player, FRAMES, folder, *reload_at, cwd=GAME, env={"REF_DEBUG": debug})
    assert result.stderr == ""  # no leak, no Lua error and no failed action
    memory = [int(line) for line in result.stdout.split()]
    return (folder / "end.json").read_text(), (folder / "end.bmp").read_bytes(), memory


def test_a_game_that_is_saved_and_loaded_halfway_ends_the_same(player, tmp_path):
    end, picture, memory = play(player, tmp_path / "straight", debug="0")
    game = json.loads(end)
    assert game["frame"] == FRAMES
    assert game["score"] > 100
    assert max(memory[2:]) < 1.2 * max(memory[:2])
    assert play(player, tmp_path / "reloaded", FRAMES // 2, debug="1")[:2] == (end, picture)


def test_a_fault_in_the_rules_is_reported_with_no_leak(player, tmp_path):
    rules = (GAME / "rules.lua").read_text().replace('"boulder", 0xC9', '"bolder", 0xC9')
    (tmp_path / "rules.lua").write_text(rules)
    result = run(player, 4, ".", cwd=tmp_path, env={"REF_DEBUG": "1"}, check=False)
    [message] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "rules.lua:" in message
    assert "bolder" in message


def test_it_builds_with_cmake_starts_and_leaves(built):
    settings = {"SDL_VIDEODRIVER": "dummy", "REF_DEBUG": "1"}
    with started(
        built / "game/rocks", cwd=GAME, env=settings, stderr=subprocess.PIPE, text=True
    ) as game:
        assert "Arrows move" in game.stderr.readline()
        game.send_signal(signal.SIGINT)  # SDL takes it as the closing of the window
        assert game.communicate(timeout=60)[1] == ""
    assert game.returncode == 0
