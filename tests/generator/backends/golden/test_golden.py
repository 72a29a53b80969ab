"""Generated code as it reads. After a change that is meant, run this with UPDATE_GOLDEN=1."""

import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent
WIDTH = 100


@pytest.mark.parametrize("name", ["values.h", "values.c", "stage.h", "stage.c"])
def test_the_output_is_as_committed(project, name):
    project.generate((HERE / name).with_suffix(".yaml"))
    text = (project.gen / name).read_bytes()
    expected = HERE / "expected" / name
    if os.environ.get("UPDATE_GOLDEN") == "1":
        expected.write_bytes(text)
    assert text.decode() == expected.read_bytes().decode(), "if it is meant, set UPDATE_GOLDEN=1"


def test_the_layout_is_tidy(project):
    project.generate(*HERE.glob("*.yaml"))
    for path in project.gen.iterdir():
        text = path.read_text()
        assert text == text.strip() + "\n"
        assert not [flaw for flaw in ("\n\n\n", " \n", "\t", "{\n\n", "\n\n}") if flaw in text]
        assert [line for line in text.splitlines() if len(line) > WIDTH] == []


def test_a_schema_saved_on_windows_gives_the_same_bytes(project):
    text = "\ufeff# A comment\n---\n" + (HERE / "stage.yaml").read_text()
    (project.folder / "stage.yaml").write_bytes(text.replace("\n", "  \r\n").encode())
    project.generate("stage.yaml")
    for name in ("stage.h", "stage.c"):
        assert (project.gen / name).read_bytes() == (HERE / "expected" / name).read_bytes()
