"""The Tiled, glTF and GeoJSON examples, on the files that lie beside them."""

import json

import pytest
from json_programs import EXAMPLE_FILES, EXAMPLES, GEOJSON, GLTF, HERE, TILED, JsonPrograms, rewrite

from harness import run
from support.generated_tests import assert_all_pass


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def programs(runtime):
    return JsonPrograms(runtime)


@pytest.fixture
def example(programs, tmp_path):
    """Runs an example on a file, and gives what it prints and the value that it saves."""

    def call(schema, source):
        program = programs.build(schema.with_name("main.c"), [schema])
        printed = run(program, source, tmp_path / "saved.json").stdout
        return printed, load(tmp_path / "saved.json")

    return call


@pytest.mark.parametrize("path", EXAMPLE_FILES, ids=lambda path: path.name)
def test_a_file_comes_back_as_the_same_value(path, programs, tmp_path):
    as_windows_saves_it = tmp_path / "windows.json"
    text = json.dumps(load(path), indent="\t", sort_keys=True)
    as_windows_saves_it.write_text(text, encoding="utf-8-sig", newline="\r\n")
    program = programs.build(HERE / "rewrite.c", EXAMPLES)
    lines = rewrite(program, EXAMPLE_FILES[path], [path, as_windows_saves_it])
    assert [json.loads(line) for line in lines] == [load(path)] * 2


def test_tiled_map(example):
    expected = load(TILED.with_name("garden.json"))
    expected["layers"][2]["layers"][0]["visible"] = False
    for frame in expected["tilesets"][1]["tiles"][0]["animation"]:
        frame["duration"] *= 2
    printed = "saved a TiledMap that differs from the original\n"
    assert example(TILED, TILED.with_name("garden.json")) == (printed, expected)


def test_tiled_tileset_and_template(example):
    _, saved = example(TILED, TILED.with_name("plants.json"))
    assert [frame["duration"] for frame in saved["tiles"][0]["animation"]] == [800, 800]
    printed, _ = example(TILED, TILED.with_name("gnome.json"))
    assert printed == "saved a TiledTemplate that equals the original\n"


def test_gltf(example):
    expected = load(GLTF.with_name("lamp.gltf"))
    for material in expected["materials"]:
        material["doubleSided"] = True
        material.setdefault("pbrMetallicRoughness", {})["metallicFactor"] = 0
    printed = "metals: 2 in the original, 0 saved\n"
    assert example(GLTF, GLTF.with_name("lamp.gltf")) == (printed, expected)


def test_geojson(example):
    expected = load(GEOJSON.with_name("walk.geojson"))
    expected["bbox"] = [8.5, 47.1, 8.7, 47.3]
    point, line = (feature["geometry"]["coordinates"] for feature in expected["features"][:2])
    for position in point, *line:
        del position[2]
    printed = "heights: 3 in the original, 0 saved\n"
    assert example(GEOJSON, GEOJSON.with_name("walk.geojson")) == (printed, expected)


def test_tiled_properties_of_any_type_or_none(example, tmp_path):
    tileset = load(TILED.with_name("plants.json"))
    item = {"type": "class", "propertytype": "Drop", "value": {"count": 2}}
    tileset["properties"] = [
        {"name": "untyped", "value": "text"},
        {"name": "loot", "type": "list", "value": [item, {"type": "list", "value": [item]}]},
        {"name": "later", "type": "vector", "value": [1, 2], "unit": "m"},
    ]
    (tmp_path / "tileset.json").write_text(json.dumps(tileset))
    _, saved = example(TILED, tmp_path / "tileset.json")
    tileset["properties"][0]["type"] = "string"
    assert saved["properties"] == tileset["properties"]


def each_object(value):
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for child in list(value.values() if isinstance(value, dict) else value):
            yield from each_object(child)


def test_gltf_keeps_an_unknown_key_anywhere(programs, tmp_path):
    document = load(GLTF.with_name("lamp.gltf"))
    document["cameras"].append({"type": "panoramic", "panoramic": {"turns": 1}})
    for holder in list(each_object(document)):
        holder["later"] = 7
    (tmp_path / "later.gltf").write_text(json.dumps(document))
    program = programs.build(HERE / "rewrite.c", EXAMPLES)
    (line,) = rewrite(program, "GltfDocument", [tmp_path / "later.gltf"])
    assert json.loads(line) == document


def test_gltf_bounds_stay_integers_or_reals(example, tmp_path):
    document = load(GLTF.with_name("lamp.gltf"))
    document["accessors"][0] |= {"min": [0, -1.0, 0.5], "max": [2, 2.0, 4294967295]}
    (tmp_path / "bounds.gltf").write_text(json.dumps(document))
    saved = example(GLTF, tmp_path / "bounds.gltf")[1]["accessors"][0]
    assert repr([saved["min"], saved["max"]]) == "[[0, -1.0, 0.5], [2, 2.0, 4294967295]]"


def test_a_mistake_is_named_and_nothing_is_saved(programs, tmp_path):
    broken = load(TILED.with_name("garden.json"))
    broken["layers"][2]["layers"][1]["objects"][0]["x"] = "4"
    (tmp_path / "map.json").write_text(json.dumps(broken))
    program = programs.build(TILED.with_name("main.c"), [TILED])
    result = run(program, "map.json", "saved.json", cwd=tmp_path, check=False)
    assert result.stderr.startswith("map.json: line 1, column ")
    assert ": layers[2].layers[1].objects[0].x: expected a number, not a string\n" in result.stderr
    assert result.returncode == 1 and not (tmp_path / "saved.json").exists()


@pytest.mark.parametrize("schema", EXAMPLES, ids=lambda schema: schema.stem)
def test_the_generated_tests_pass(schema, programs):
    assert_all_pass(programs.build(programs.gen / f"tests/{schema.stem}_test.c", [schema]))
