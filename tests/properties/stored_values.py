"""Builds one version of some schemas, and lists the values that it reads from texts."""

import json
import math
import re

from generator.base.diagnostics import Diagnostics
from generator.check import loader
from harness import ROOT, Project, run
from properties.random_edits import MARK
from properties.random_projects import FIND_EXTERNS, write_users_functions

LOADER = ROOT / "tests/properties/load_stored.c"


class Version(Project):
    def __init__(self, project, name, schemas):
        super().__init__(project.folder / name, project.runtime)
        self.generate(*schemas)
        self.modules = loader.load(schemas, [], Diagnostics())


def output_of(project, *sources, flags=(), stdin=""):
    options = {"addons": ("json", "reflect"), "flags": [FIND_EXTERNS, "-O0", *flags]}
    return run(project.build(*sources, **options), stdin=stdin).stdout.split("\n")


def loaded(project, lines):
    """Each value by its path, which starts with the number of its line."""
    headers = "".join(path.read_text(encoding="utf-8") for path in project.gen.glob("*.h"))
    classes = set(re.findall(r"struct (\w+) {", headers))
    text = ""
    for line in lines:
        name, rest = line.split(" ", 1)
        while name not in classes and len(name) < 100:
            name += MARK
        text += f"{name} {rest}\n"
    output = output_of(project, LOADER, write_users_functions(project), stdin=text)
    rows = (json.loads(row.replace(MARK, "")) for row in output if row)
    return {path: (kind, json.loads(v) if kind == "value" else v) for path, kind, v in rows}


def is_same(old, new):
    if old == new or new is None:
        return old == new
    reals = {type(old[1]), type(new[1])} in ({float}, {int, float})
    return reals and math.isclose(old[1], new[1], rel_tol=1e-6)
