"""`check --against`, held to the real reader on unions whose cases overlap.

Each family of types is edited by itself. Those whose edits pass then go into one schema, so that
two builds judge them all.
"""

import json
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest
from seeds import seeds

from generator.base.diagnostics import Diagnostics
from generator.check import loader
from generator.compat import stored
from generator.compat.versions import Report, Versions
from properties.overlapping import WORDS, Family, Texts
from properties.stored_values import Version, is_same, loaded

FAMILIES = 40
TRIES = 6
TEXTS = 40


def load(path, file):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(file).replace("@", "0"))
    diagnostics = Diagnostics()
    modules = loader.load([path], [], diagnostics)
    return None if diagnostics.failed else modules[0]


def breaks(old, new):
    diagnostics = Diagnostics()
    stored.compare(Versions(old.closure, new.closure), Report("stored JSON", diagnostics))
    return diagnostics.failed


def family_and_edits(folder, random):
    """A schema, and the same after those edits that are not reported."""
    while not (old := load(folder / "old/few.yaml", (family := Family(random)).file)):
        pass
    first = kept = deepcopy(family.file)
    assert not breaks(old, load(folder / "new/few.yaml", first)), first
    for edit in random.choices(Family.EDITS, k=TRIES):
        family.file = deepcopy(kept)
        with suppress(LookupError):
            edit(family)
            new = family.file != kept and load(folder / "new/few.yaml", family.file)
            if new and not breaks(old, new):
                kept = family.file
    return first, kept


def joined(project, name, files):
    whole = {}
    for number, file in enumerate(files):
        for section, declared in json.loads(json.dumps(file).replace("@", str(number))).items():
            whole.setdefault(section, {}).update(declared)
    return Version(project, name, [project.write(f"{name}/all.yaml", json.dumps(whole))])


@pytest.mark.parametrize("seed", seeds(1))
def test_edits_that_pass_leave_every_text_in_its_case(project, seed):
    random = Random(seed)
    pairs = [family_and_edits(project.folder, random) for _ in range(FAMILIES)]
    assert sum(old != new for old, new in pairs) > FAMILIES / 2
    before = joined(project, "before", [old for old, _ in pairs])
    after = joined(project, "after", [new for _, new in pairs])

    # What the new types read is what they could take from another case.
    lines = set()
    for types in (before.modules[0].types, after.modules[0].types):
        texts = Texts(random, [each for each in types if each.json_tag_key])
        for top in (each for each in types if each.name.startswith("Top")):
            lines |= {f"{top.name} 0 {json.dumps(texts.of(top))}" for _ in range(TEXTS)}
    lines = sorted(lines)
    old, new = loaded(before, lines), loaded(after, lines)
    read = {path: value for path, value in old.items() if value[0] != "error"}
    assert sum("/" not in path for path in read) > len(lines) / 4
    for path, value in read.items():
        line = lines[int(path.split("/")[0])]
        family = pairs[int(line.split()[0].removeprefix("Top"))]
        if value[1] in WORDS and "aliases" in str(family[1]["enums"]):
            continue  # two values were merged on purpose
        assert is_same(value, new.get(path)), f"{path}: {line}\n" + "\n".join(map(str, family))
