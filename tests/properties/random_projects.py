"""Fills a Project with random schemas, and with the functions that they leave to the user."""

import re
from pathlib import Path
from random import Random

from harness import refgen
from properties.random_schemas import Drawing

FIND_EXTERNS = f"-I{Path(__file__).parent}"  # where random_externs.h is
NAME_COLLISION = re.compile(r"C name|C member|JSON key")
USERS_FUNCTION = re.compile(
    r"^(?!static|typedef)(?:REF__LENDS )?"
    r"(\w[\w *]*?)(\w+_(?:impl|on_(?:init|load|clone|destroy)))(\([^;{]*\));",
    re.M,
)


def draw_schemas(project, seed, tracked=False):
    """Draws again while names collide. Any other refusal is a fault."""
    random = Random(seed)
    for attempt in range(100):
        folder = project.folder / f"draw{attempt}"
        folder.mkdir()
        paths = []
        drawing = Drawing(random)
        drawing.tracked |= tracked
        for name, text in drawing.files().items():
            paths.append(folder / name)
            paths[-1].write_text(text, encoding="utf-8")
        result = refgen("check", *paths, check=False)
        if result.returncode == 0:
            return paths
        errors = re.findall(r"^\S.*: error: .*", result.stderr, re.M)
        assert errors
        assert all(NAME_COLLISION.search(error) for error in errors), result.stderr
    raise AssertionError(f"every draw was refused, the last with\n{result.stderr}")


def write_users_functions(project, unless=""):
    """A source file in which every hook agrees and every method gives zero.

    It leaves out those that the text `unless` defines.
    """
    lines = ['#pragma GCC diagnostic ignored "-Wunused-parameter"']
    lines.append('#pragma GCC diagnostic ignored "-Wdeprecated-declarations"')
    for header in sorted(project.gen.glob("*.h")):
        lines.append(f'#include "{header.name}"')
        for result, name, parameters in USERS_FUNCTION.findall(header.read_text(encoding="utf-8")):
            bodies = {"void ": "", "bool ": "return true;"}
            body = bodies.get(result, f"static {result}all_zero; return all_zero;")
            if f"{result}{name}(" not in unless:
                lines.append(f"{result}{name}{parameters} {{ {body} }}")
    return project.write("functions.c", "\n".join(lines) + "\n")
