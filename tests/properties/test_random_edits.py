"""`check --against`, held to the truth: edits that it lets pass change nothing that was there.

Each test tries many edits in turn and keeps those that pass, so one build judges them all.
"""

import json
from contextlib import suppress
from random import Random

import pytest
import yaml
from seeds import seeds

from generator.base.diagnostics import Diagnostics
from generator.capi.module import plan
from generator.model import Field, OptionalOf, holds_callbacks, parts_of
from harness import refgen
from properties.old_caller import Caller
from properties.random_edits import MARK, Edits, containers
from properties.random_projects import draw_schemas, write_users_functions
from properties.stored_values import Version, is_same, loaded, output_of

TRIES = 30
NOTHING = ("value", None)


def save(files, folder):
    folder.mkdir(exist_ok=True)
    for name, file in files.items():
        text = yaml.dump(file, Dumper=yaml.CSafeDumper, sort_keys=False)
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]


def edit(old, folder, random, edits, tries, *options):
    """Gives the edited schemas, and the edits that were reported."""
    files = {path.name: yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in old}
    reported = []
    for chosen in random.choices(edits, k=tries):
        attempt = json.loads(json.dumps(files))  # in which no two places share a mapping
        with suppress(LookupError):
            chosen(Edits(random, attempt))
            call = ["check", *save(attempt, folder), "--against", old[0].parent, *options]
            said = refgen(*call, check=False).stderr
            if not said:
                files = attempt
            elif ": error: breaks " in said:
                reported.append(f"{chosen.__name__}: {said}")
    return save(files, folder), reported


def versions(project, seed, only):
    old = draw_schemas(project, seed)
    edits = Edits.RISKY * 2 + Edits.SAFE
    new, _ = edit(old, project.folder / "edited", Random(seed), edits, TRIES, "--only", only)
    before, after = Version(project, "old", old), Version(project, "new", new)
    caller = Caller(plan(before.modules, Diagnostics()))
    return before, after, project.write("caller.c", caller.text())


@pytest.mark.parametrize("seed", seeds(3))
def test_safe_edits_are_silent(project, seed):
    old = draw_schemas(project, seed)
    reported = edit(old, project.folder / "edited", Random(seed), Edits.SAFE, 15)[1]
    # Whatever a type gains, it may take from a later case of a union.
    assert [said for said in reported if "may now take" not in said] == []


@pytest.mark.parametrize("seed", seeds(1))
def test_old_callers_compile_and_give_the_same_results(project, seed):
    before, after, caller = versions(project, seed, "c")
    expected = output_of(before, caller)
    assert len(expected) > 1
    # Whoever adds a method writes its implementation.
    added = write_users_functions(after, unless=caller.read_text(encoding="utf-8"))
    assert output_of(after, caller, added) == expected


def with_a_key_dropped(line, random):
    """As a person might have written it."""
    name, flags, text = line.split(" ", 2)
    value = json.loads(text)
    if mappings := [node for node in containers(value) if node and isinstance(node, dict)]:
        del (mapping := random.choice(mappings))[random.choice(list(mapping))]
    return f"{name} {flags} {json.dumps(value)}"


def fields_that(project, is_wanted):
    parts = (part for module in project.modules for part in parts_of(module))
    return {p.name.replace(MARK, "") for p in parts if isinstance(p, Field) and is_wanted(p)}


@pytest.mark.parametrize("seed", seeds(1))
def test_old_files_load_to_the_same_values(project, seed):
    before, after, caller = versions(project, seed, "json")
    said = output_of(before, caller, flags=["-DSTORE"])
    lines = [line.removeprefix("stored ") for line in said if line.startswith("stored ")]
    random = Random(seed)
    lines = sorted({*lines, *(with_a_key_dropped(line, random) for line in lines * 8)})
    old, new = loaded(before, lines), loaded(after, lines)
    skipped = fields_that(before, lambda field: field.json_skip or holds_callbacks(field.type))
    # An optional's getter gives its default, but reflection does not.
    implied = fields_that(
        after, lambda field: isinstance(field.type, OptionalOf) and field.default is not None
    )
    for path, value in old.items():
        top, *steps = path.split("/")
        is_absent = new.get(path, NOTHING) == NOTHING and implied.intersection(steps)
        if value[0] != "error" and not is_absent and skipped.isdisjoint(steps):
            assert is_same(value, new.get(path)), (path, lines[int(top)], new.get(top))
