"""The editor's model, driven through refgen.build with no glue."""

import copy
import json
import os
import random
import shutil

import pytest

import generator as refgen
from harness import ROOT

GAME, EDITOR = ROOT / "examples/game", ROOT / "examples/editor"


@pytest.fixture(scope="module")
def model(runtime):
    sources = [GAME / name for name in ("actions.c", "game.c", "node.c")]
    sources += [EDITOR / name for name in ("commands.c", "files.c", "inspector.c", "selection.c")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(runtime.folder / "cache"))
        patch.setenv("REF_DEBUG", "1")
        yield refgen.build(EDITOR / "editor.yaml", sources)


def blank_level(model):
    def body(cls, shape, size):
        gauge = model.Sprite(model.Image(model.Shape.box, 0x00FF00), model.Vec2(size, 3))
        return cls(model.Image(shape, 0x808080), model.Vec2(size, size), 2, gauge)

    game = model.Game(1, model.Node())
    game.prefabs["rock"] = body(model.Rock, model.Shape.boulder, 40)
    game.prefabs["ship"] = body(model.Ship, model.Shape.dart, 20)
    return game


def opened(model, path):
    editor = model.Editor(str(path))
    assert editor.open(blank_level(model)), editor.message
    return editor


@pytest.fixture
def editor(model, tmp_path):
    """Two rocks and a ship, saved, with nothing selected."""
    editor = opened(model, tmp_path / "level.json")
    for prefab, x in (("rock", 100), ("ship", 200), ("rock", 300)):
        editor.add(prefab, model.Vec2(x, 50))
    editor.selection.clear()
    assert editor.save()
    return editor


def nodes(editor):
    return list(editor.history.root.stage.children)


def identities(objects):
    return [id(item) for item in objects]


def select(editor, *chosen):
    editor.selection.clear()
    for node in chosen:
        editor.selection.add(node)


def rows(editor):
    return {row.path: row.text for row in editor.inspect()}


def test_a_click_picks_the_top_node_and_a_frame_takes_whole_ones(model, editor):
    first, ship, last = nodes(editor)
    assert editor.pick(model.Vec2(119, 69)) is first
    assert editor.pick(model.Vec2(121, 50)) is None
    editor.select_within(model.Area(70, 0, 310, 100))
    assert identities(editor.selection) == identities([first, ship])
    last.position = first.position
    assert editor.pick(first.position) is last


def test_a_drag_is_one_step_and_undoing_it_clears_the_star(model, editor):
    rock, history = nodes(editor)[0], editor.history
    select(editor, rock)
    editor.begin_drag()
    for step in (0, 1, 2, 3):  # the first move changes nothing, and so makes no step to amend
        editor.drag(model.Vec2(step, 0))
    assert (rock.position.x, history.undo_count(), history.undo_label()) == (106, 4, "Move")
    assert editor.is_modified()
    editor.cancel_drag()
    assert (rock.position.x, history.undo_count()) == (100, 3)
    assert not editor.is_modified()


def test_a_drag_that_passes_its_start_leaves_the_step_before_it_alone(model, editor):
    select(editor, nodes(editor)[0])
    editor.begin_drag()
    for step in (5, -5):
        editor.drag(model.Vec2(step, 0))
    editor.drag(model.Vec2(1, 0))
    editor.cancel_drag()
    assert editor.history.undo_count() == 3
    assert not editor.is_modified()


def test_grouping_moves_nothing_on_the_screen(model, editor):
    first, ship, last = before = nodes(editor)
    select(editor, last, first)
    editor.group()
    [group] = editor.selection
    assert identities(nodes(editor)) == identities([group, ship])
    assert first.parent is group
    assert editor.bounds(group) == model.Area(80, 30, 320, 70)
    assert editor.pick(model.Vec2(300, 50)) is group
    editor.ungroup()
    assert identities(editor.selection) == identities([first, last])
    assert [node.position.x for node in nodes(editor)] == [100, 300, 200]
    editor.undo()
    assert identities(editor.selection) == identities([group])
    editor.undo()
    assert identities(nodes(editor)) == identities(before)
    assert first.parent is ship.parent


def test_a_duplicate_shares_the_image_and_has_its_own_gauge(model, editor):
    rock = nodes(editor)[0]
    select(editor, rock)
    editor.duplicate()
    [twin] = editor.selection
    assert twin.position == model.Vec2(116, 66)
    assert twin.image is rock.image
    twin.hit()
    assert twin.gauge.parent is twin
    assert (len(twin.gauge.actions), len(rock.gauge.actions)) == (1, 0)


def test_deleting_the_ship_clears_the_link_to_it_until_the_undo(editor):
    game, ship = editor.history.root, nodes(editor)[1]
    select(editor, ship)
    editor.delete()
    assert game.ship is None
    assert not editor.selection
    editor.undo()
    assert game.ship is ship is nodes(editor)[1]
    assert ship in editor.selection


def test_the_inspector_shows_what_the_selected_nodes_share(editor):
    assert rows(editor)["seed"] == "1"
    select(editor, nodes(editor)[0])
    expected = {"position.x": "100.0", "image.shape": "boulder", "image.colour": "#808080"}
    expected |= {"health": "2", "children": "1 item", "gauge": "Sprite"}
    assert rows(editor).items() >= expected.items()
    editor.group()
    editor.selection.add(nodes(editor)[1])
    assert (rows(editor)["position.x"], rows(editor)["position.y"]) == ("", "50.0")
    assert "health" not in rows(editor)


def test_the_inspector_replaces_an_immutable_image(model, editor):
    first, _, last = nodes(editor)
    select(editor, first)
    assert editor.edit("image.colour", "#FF8000")
    assert editor.edit("image.shape", "disc")
    assert first.image == model.Image(model.Shape.disc, 0xFF8000)
    editor.undo()
    editor.undo()
    assert first.image is last.image


@pytest.mark.parametrize(
    ("path", "text"),
    [("health", "1.5"), ("angle", "left"), ("image.shape", "cube"), ("image.colour", "#12")],
)
def test_a_value_that_does_not_fit_is_explained(editor, path, text):
    select(editor, *nodes(editor))
    assert not editor.edit(path, text)
    assert path.split(".")[-1] in editor.message
    assert not editor.is_modified()


def test_an_edit_is_made_in_every_selected_node_or_in_none(editor):
    first, ship, last = nodes(editor)
    select(editor, first, ship)
    assert editor.edit("health", "7")
    select(editor, last)
    editor.group()
    select(editor, first, nodes(editor)[2])
    assert not editor.edit("health", "9")
    assert (first.health, ship.health) == (7, 7)


def test_closing_keeps_the_autosave_only_while_there_are_unsaved_edits(model, tmp_path):
    path = tmp_path / "level.json"
    editor = opened(model, path)
    editor.add("rock", model.Vec2(1, 2))
    del editor
    editor = opened(model, path)
    assert editor.is_modified()
    assert nodes(editor)[0].position == model.Vec2(1, 2)
    assert editor.save()
    del editor
    assert list(tmp_path.iterdir()) == [path]
    assert len(nodes(opened(model, path))) == 1


@pytest.mark.parametrize("name", ["level.json", "level.json.autosave"])
def test_a_damaged_file_is_named_and_left_alone(model, editor, tmp_path, name):
    damaged = (tmp_path / name).read_text().replace("Rock", "Rack")
    (tmp_path / name).write_text(damaged)
    second = model.Editor(editor.path)
    assert not second.open(blank_level(model))
    assert name in second.message
    assert "line" in second.message
    del second
    assert (tmp_path / name).read_text() == damaged


def test_a_follower_gets_short_lines_and_may_leave(model, editor):
    reading, writing = os.pipe()
    assert editor.add_follower(writing)
    with open(reading) as pipe:
        assert "root" in json.loads(pipe.readline())
        select(editor, nodes(editor)[0])
        editor.edit("angle", "45")
        assert [change[1:] for change in json.loads(pipe.readline())["set"]] == [["angle", 45]]
    assert editor.edit("angle", "90")
    assert editor.followers[0].broken


@pytest.mark.parametrize("seed", range(3))
def test_any_commands_can_be_recovered_undone_and_redone(model, editor, tmp_path, seed):
    dice, game, history = random.Random(seed), editor.history.root, editor.history
    states = {history.version(): copy.deepcopy(game)}
    commands = [
        lambda: editor.add(dice.choice(["rock", "ship"]), model.Vec2(dice.randrange(640), 9)),
        lambda: (editor.begin_drag(), editor.drag(model.Vec2(1, 2)), editor.drag(model.Vec2(3, 4))),
        lambda: editor.edit("image.colour", str(dice.randrange(9))),
        *[editor.group, editor.ungroup, editor.duplicate, editor.delete, editor.undo, editor.redo],
    ]
    for turn in range(100):
        select(editor, *dice.sample(nodes(editor), min(len(nodes(editor)), dice.randrange(4))))
        dice.choice(commands)()
        assert all(node.parent is game.stage for node in editor.selection)
        assert game == states.setdefault(history.version(), copy.deepcopy(game))
        if turn % 20 == 19:
            shutil.copy(tmp_path / "level.json.autosave", tmp_path / "copy.json.autosave")
            recovered = opened(model, tmp_path / "copy.json").history.root
            assert recovered == game
            assert recovered.ship == game.ship
    while history.undo_count() > 3:
        editor.undo()
        assert game == states[history.version()]
