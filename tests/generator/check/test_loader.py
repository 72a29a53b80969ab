import gc

import pytest

from generator.base import resources
from generator.base.diagnostics import Diagnostics
from generator.check import loader
from support.loading import load, messages, write

IMAGE = "types: {Image: {}}"


def load_all(paths, include_dirs=()):
    diagnostics = Diagnostics()
    return loader.load(paths, include_dirs, diagnostics), diagnostics.format(colour=False)


def test_a_file_is_loaded_once_however_it_is_named(tmp_path):
    write(tmp_path, {"a.yaml": "imports: [b.yaml, sub/c.yaml, ./b.yaml]", "b.yaml": IMAGE})
    write(tmp_path, {"sub/c.yaml": "imports: [../b.yaml]"})
    (a, b), output = load_all([tmp_path / n for n in ("a.yaml", "b.yaml", "sub/../a.yaml")])
    assert output == ""
    assert [module.name for module in a.closure] == ["b", "c", "a"]
    assert a.imports[0] is a.imports[1].imports[0] is b


def test_imports_are_found_beside_the_file_and_then_in_each_folder_in_turn(tmp_path):
    write(tmp_path, {"a.yaml": "imports: [b.yaml, c.yaml]"})
    write(tmp_path, dict.fromkeys(["b.yaml", "one/b.yaml", "one/c.yaml", "two/c.yaml"], ""))
    [a], output = load_all([tmp_path / "a.yaml"], [tmp_path / "one", tmp_path / "two"])
    assert output == ""
    assert [module.path for module in a.imports] == [tmp_path / "b.yaml", tmp_path / "one/c.yaml"]


def test_dot_dot_follows_a_linked_folder(tmp_path):
    write(tmp_path, {"real/sub/a.yaml": "imports: [../b.yaml]", "real/b.yaml": "doc: right"})
    write(tmp_path, {"b.yaml": "doc: wrong"})
    (tmp_path / "link").symlink_to(tmp_path / "real/sub")
    [a], _ = load_all([tmp_path / "link/a.yaml"])
    assert a.imports[0].doc == "right"


def test_own_names_come_first_and_a_stem_picks_an_import(tmp_path):
    schema = """
        imports: [my-art.yaml, disks.yaml]
        types:
          Image: {}
          A: {fields: {a: Image, b: my-art.Image, c: my_art.Image, d: disks.Image, e: main.Image}}
        """
    module = load(tmp_path, schema, **{"my-art": IMAGE, "disks": IMAGE})
    homes = [field.type.module.name for field in module.types[1].fields]
    assert homes == ["main", "my-art", "my-art", "disks", "main"]


def test_the_standard_values_are_imported_only_when_named(tmp_path):
    assert load(tmp_path, "types: {Referee: Ref, A: Referee}").imports == []
    module = load(tmp_path, "types: {A: RefString, B: RefNull}")
    [standard] = module.imports
    assert standard.standard
    assert module.types[0].fields[0].type in standard.types


def test_the_standard_schema_is_one_module_when_it_is_named_too(tmp_path):
    write(tmp_path, {"a.yaml": "types: {A: RefString}"})
    (a, standard), output = load_all([tmp_path / "a.yaml", resources.STANDARD_SCHEMA])
    assert (output, a.imports, len(standard.types)) == ("", [standard], 10)
    assert standard.standard


@pytest.mark.parametrize(
    ("name", "reason"), [("missing.yaml", "No such file or directory"), (".", "Is a directory")]
)
def test_an_unreadable_file_is_one_line(tmp_path, name, reason):
    _, output = load_all([tmp_path / name])
    assert output == f"{tmp_path / name}: error: cannot read the file: {reason}\n"


@pytest.mark.parametrize("name", ["a" * 5_000, "/", ".", "a/" * 3_000], ids=len)
def test_an_impossible_import_is_not_found(tmp_path, name):
    [message] = messages(tmp_path, f"imports: [{name}]")
    assert message.startswith("cannot find the import")


def test_two_files_with_one_stem_are_refused(tmp_path):
    write(tmp_path, {"one/a.yaml": "", "two/a.yml": ""})
    _, output = load_all([tmp_path / "one/a.yaml", tmp_path / "two/a.yml"])
    assert "would both give a.h" in output


def test_a_file_that_imports_itself(tmp_path):
    assert messages(tmp_path, "imports: [main.yaml]") == ["import cycle: main.yaml -> main.yaml"]


def test_a_broken_import_gives_one_message_but_hides_no_other(tmp_path):
    schema = "imports: [b.yaml]\ntypes: {A: Image, B: {wraps: {type: int, default: x}}}"
    assert messages(tmp_path, schema, b="types: {Image: {}") == [
        "this '{' is not closed",
        "'x' is not an integer",
    ]


def test_the_garbage_collector_is_left_as_it_was(tmp_path):
    load(tmp_path, "")
    assert gc.isenabled()
