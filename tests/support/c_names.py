"""Asks Clang which names some headers put in a file's scope."""

import json
import re

from harness import run

PRIVATE = ("ref__", "Ref__", "REF__")
STANDARD = ["<stdbool.h>", "<stddef.h>", "<stdint.h>", "<stdio.h>"]  # what ref.h may include


def clang(headers, folders, *options, text=""):
    """What Clang prints for a file that includes `headers`, found in `folders`, and has `text`."""
    unit = "".join(f"#include {header}\n" for header in headers) + text
    command = ["clang", "-std=c11", *(f"-I{folder}" for folder in folders), *options, "-xc", "-"]
    return run(*command, stdin=unit).stdout


def declared_by(headers, folders):
    """Every macro, function, variable, type, tag and enum constant."""
    macros = re.findall(r"^#define (\w+)", clang(headers, folders, "-E", "-dM"), re.M)
    tree = clang(headers, folders, "-fsyntax-only", "-Xclang", "-ast-dump=json")
    return {*macros, *_names(json.loads(tree))}


def without_private(names):
    """Leaves out refgen's private names, and the compiler's."""
    return {name for name in names if not name.startswith(("__", *PRIVATE))}


def _names(node):
    if "name" in node and not node["kind"].endswith("FieldDecl"):
        yield node["name"]
    if node["kind"] in ("TranslationUnitDecl", "EnumDecl", "RecordDecl"):
        for child in node.get("inner", []):
            yield from _names(child)
