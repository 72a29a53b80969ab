"""`check --against`: finds and loads the old version of some schemas."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..base.diagnostics import Diagnostics
from ..check import loader
from ..model import Module
from .output import FileError


def load(
    old: Path, new: Sequence[Module], include_dirs: Sequence[Path], diagnostics: Diagnostics
) -> list[Module]:
    if not os.path.isdir(old):
        modules = loader.load([old], include_dirs, diagnostics)
        # It may have been saved under any name, unless that is needed to tell which it is.
        if len(new) == 1 and all(each.name != modules[0].name for each in new[0].closure):
            modules[0].name = new[0].name
        return modules

    paths = [Path(os.path.abspath(module.path)) for module in new]
    common = Path(os.path.commonpath([path.parent for path in paths]))
    # The old folder stands for the schemas' own, or for one above it, such as a checkout.
    root = max(
        [common, *common.parents],
        key=lambda root: sum(os.path.isfile(old / path.relative_to(root)) for path in paths),
    )

    def before(path: Path) -> Path:
        return Path(os.path.normpath(old / os.path.relpath(path, root)))

    folders = [
        before(folder) if os.path.isdir(before(folder)) else folder for folder in include_dirs
    ]
    kept = [before(path) for path in paths if os.path.isfile(before(path))]
    others = {
        other: os.path.exists(folder / other.name)
        for folder in dict.fromkeys(path.parent for path in paths)
        for other in sorted(before(folder).glob("*.y*ml"))
    }
    removed = [
        path for path, is_there in others.items() if not is_there and _is_schema(path, folders)
    ]
    if not others and not kept:
        raise FileError("compare with", old, "it has no schemas where the new ones would be")
    return loader.load([*kept, *removed], folders, diagnostics)


def _is_schema(path: Path, include_dirs: Sequence[Path]) -> bool:
    diagnostics = Diagnostics()
    loader.load([path], include_dirs, diagnostics)
    return not diagnostics.failed
