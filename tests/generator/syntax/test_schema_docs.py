"""docs/schema.md agrees with the checker."""

import re

import pytest

from generator.base import limits
from generator.syntax import grammar
from harness import ROOT, refgen

PAGE = (ROOT / "docs/schema.md").read_text(encoding="utf-8")
# An example starts with a comment that names its file.
EXAMPLES = dict(re.findall(r"```yaml\n(?=# (\S+\.yaml)\n)(.*?)```", PAGE, re.DOTALL))


def test_the_examples_compile(project):
    assert len(EXAMPLES) == PAGE.count("```yaml")
    mistaken = project.write("scene.yaml", EXAMPLES["scene.yaml"])
    assert refgen("check", mistaken.name, cwd=project.folder, check=False).stderr in PAGE

    project.write("texture.h", re.search(r"```c\n(/\* texture\.h.*?)```", PAGE, re.DOTALL)[1])
    schemas = [project.write(name, EXAMPLES[name]) for name in EXAMPLES if name != mistaken.name]
    for schema in schemas:
        project.generate(schema)
    project.check_strict()


@pytest.mark.parametrize(
    "record",
    [form for form in vars(grammar).values() if isinstance(form, grammar.Record)],
    ids=lambda record: record.noun,
)
def test_every_key_is_described(record):
    assert [key for key in record.keys if not re.search(f"`{key}[`:]", PAGE)] == []


def test_every_limit_is_stated():
    table = PAGE.split("## Limits")[1].split("\n## ")[0]
    stated = re.findall(r"\| ([\d,]+)( MiB)? \|$", table, re.MULTILINE)
    numbers = [int(text.replace(",", "")) * (limits.MIB if unit else 1) for text, unit in stated]
    actual = [n for name, n in vars(limits).items() if isinstance(n, int) and name != "MIB"]
    assert sorted(numbers) == sorted(actual)
