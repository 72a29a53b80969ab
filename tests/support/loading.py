"""Loads schemas written in a test."""

import textwrap

from generator.base.diagnostics import Diagnostics
from generator.check import loader
from generator.syntax.nodes import Sequence, Text
from harness import ROOT

WHOLE_LANGUAGE = ROOT / "tests/generator/whole_language.yaml"


def write(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())


def load(folder, text, **others):
    """The module of `main.yaml`, which has no mistake. Each keyword is the stem of another file."""
    module, diagnostics = _load(folder, text, others)
    assert not diagnostics.failed, diagnostics.format(colour=False)
    return module


def messages(folder, text, **others):
    """The message of each mistake in `main.yaml` and its imports."""
    return [mistake.message for mistake in _load(folder, text, others)[1].mistakes]


def by_name(things):
    return {thing.name: thing for thing in things}


def plain(node):
    """A node as strings, lists and dicts."""
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Sequence):
        return [plain(item) for item in node.items]
    return {name: plain(value) for name, (_, value) in node.entries.items()}


def _load(folder, text, others):
    write(folder, {f"{stem}.yaml": content for stem, content in {"main": text, **others}.items()})
    diagnostics = Diagnostics()
    [module] = loader.load([folder / "main.yaml"], [], diagnostics)
    return module, diagnostics
