"""`refgen.build`: generates, compiles and loads a schema, by way of a cache."""

import hashlib
import os
import shlex
import subprocess
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType

from ..base import resources
from ..base.addons import ADDONS
from ..base.parts import PARTS, with_needs
from ..cli import commands
from .errors import BuildError
from .loading import AnyPath, open_module, read_schema

# Python opens a library late, when little room is left for the fast kind of thread-local variable.
_FLAGS = ("-g", "-fPIC", "-pthread", "-DREF_DYNAMIC_TLS")


def build(
    schema: AnyPath,
    sources: Sequence[AnyPath] = (),
    *,
    include_dirs: Sequence[AnyPath] = (),
    addons: Sequence[str] = (),
    flags: Sequence[str] = (),
) -> ModuleType:
    """Returns the classes of a schema, compiled with its imports and with these C files.

    `include_dirs` are searched for imports and for headers. `addons` are those that the C files
    use, and `flags` go to the compiler and the linker.
    """
    model = read_schema(schema, include_dirs)
    modules = [each for each in model.closure if not each.standard]
    is_tracked = any(each.tracked for each in modules)
    parts = with_needs(["reflect", *addons, *(["history"] if is_tracked else [])]) - PARTS.keys()
    c_files = [Path(each).resolve() for each in sources]
    searched = [Path(each).resolve() for each in include_dirs]

    # Every build shares one runtime, and compiles the add-ons that it needs.
    runtime = _cache_folder("runtime", flags)
    own = _cache_folder(model.name, model.path.resolve(), c_files, searched, runtime)
    commands.runtime(runtime, None, [], [], list(ADDONS), False)
    commands.generate([each.path for each in modules], searched, own, None, False, False)

    homes = [own, runtime, *(each.path.resolve().parent for each in modules), *searched]
    homes += [each.parent for each in c_files]
    stems = ["ref", *(f"ref_{name}" for name in ["values", *sorted(parts)])]
    jobs = [(runtime / f"{stem}.c", runtime, [*_FLAGS, *flags]) for stem in stems]
    jobs += [
        (each, own, [*_FLAGS, *(f"-I{home}" for home in homes), *flags])
        for each in [*(own / f"{module.name}.c" for module in modules), *c_files]
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = [str(each) for each in pool.map(lambda job: _compile(*job), jobs)]
    link = ["-shared", "-pthread", *objects, *flags, "-lm"]
    return open_module(_make(own, "library", _digest(link), ".so", link), model)


def _digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def _cache_folder(name: str, *inputs: object) -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return home / "refgen" / f"{name}-{_digest(resources.PACKAGE, _compiler(), *inputs)}"


def _compiler() -> list[str]:
    return shlex.split(os.environ.get("CC") or "cc")


def _run_compiler(arguments: Sequence[str]) -> bytes:
    try:
        done = subprocess.run([*_compiler(), *arguments], capture_output=True, check=False)
    except OSError as error:
        raise BuildError(f"cannot run the C compiler, which CC can name: {error}") from None
    if done.returncode:
        raise BuildError(done.stderr.decode(errors="replace").rstrip())
    return done.stdout


def _compile(source: Path, folder: Path, flags: Sequence[str]) -> Path:
    """The preprocessor's output names the object file, so a change to any header is noticed."""
    text = _run_compiler(["-E", *flags, "-g0", str(source)])
    name = f"{source.stem}-{_digest(source)}"
    return _make(folder, name, _digest(text), ".o", ["-c", *flags, str(source)])


def _make(folder: Path, name: str, version: str, suffix: str, arguments: Sequence[str]) -> Path:
    """Builds a file unless it is there, in place of its older versions."""
    target = folder / f"{name}-{version}{suffix}"
    if not target.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:  # other processes may be at it too
            _run_compiler([*arguments, "-o", f"{scratch}/{target.name}"])
            os.replace(f"{scratch}/{target.name}", target)
        for older in set(folder.glob(f"{name}-*{suffix}")) - {target}:
            older.unlink(missing_ok=True)
    return target
