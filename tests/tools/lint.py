"""Run every linter on the checkout, for `./dev lint`; or the formatters, for `./dev format`.

Arguments narrow it to some files or folders.

clang-tidy needs the headers that a C file includes. For `#include "NAME.h"` it is given the NAME.h,
or the output of the NAME.yaml, that is nearest to the file in the tree. A compile_flags.txt beside
a C file adds flags, one a line.
"""

import argparse
import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests")]

from harness import ADDONS, libraries_of, library_flags, refgen  # noqa: E402

# Other versions of clang-format lay out a few things differently.
CLANG_VERSION = 14
LIBRARIES = ["cmocka", "gobject-2.0", "sdl2", *libraries_of(ADDONS)]
# Only `./dev bench` and `./dev fuzz` install these, so clang-tidy passes over their users.
UNINSTALLED = re.compile(r"^#include <(jansson\.h|cereal/)", re.M)
SHELL_SCRIPTS = [Path("dev"), Path(".ci/run")]
EXAMPLES = [Path("examples"), Path("templates/init")]
NOT_SOURCE = re.compile(r"\..*|build|dist|out|expected|__pycache__|.*\.egg-info")


@functools.cache
def files(*suffixes):
    found = []
    for folder, subfolders, names in os.walk("."):
        subfolders[:] = [name for name in subfolders if not NOT_SOURCE.fullmatch(name)]
        found += [Path(folder, name) for name in names if name.endswith(suffixes)]
    return sorted(found)


def clang_tool(name):
    return shutil.which(f"{name}-{CLANG_VERSION}") or name


def python_tool(*words):
    return [sys.executable, "-m", *words]


def quoted_includes(source):
    return re.findall(r'^\s*#\s*include "(.+)"', source.read_text(encoding="utf-8"), re.M)


class Headers:
    """Finds or generates what C files include."""

    def __init__(self, scratch):
        self.runtime = scratch / "runtime"
        self._scratch = scratch
        refgen("runtime", "-o", self.runtime, *(f"--with={addon}" for addon in ADDONS))

    def folders_for(self, source):
        """The folders of all that a file includes, directly or not."""
        headers = []
        pending = [(source, source.parent)]
        while pending:
            file, home = pending.pop()
            for name in quoted_includes(file):
                is_runtimes = name.startswith("../runtime/") or (self.runtime / name).exists()
                found = None if is_runtimes else nearest(home, Path(name))
                header = self._generate(found) if found and found.suffix == ".yaml" else found
                if header and header not in headers:
                    headers.append(header)
                    pending.append((header, found.parent))
        return [header.parent for header in headers]

    def _generate(self, schema):
        header = self._scratch / "schemas" / schema / f"{schema.stem}.h"
        if not header.exists():
            others = sorted(files(".yaml"), key=lambda path: distance(schema.parent, path))
            options = dict.fromkeys(f"-I{path.parent}" for path in others)
            refgen("generate", schema, *options, "-o", header.parent)
        return header


def nearest(folder, header):
    names = {header.name, f"{header.stem}.yaml"}
    candidates = [path for path in files(".h", ".hpp", ".yaml") if path.name in names]
    return min(candidates, key=lambda path: distance(folder, path), default=None)


def distance(folder, path):
    steps = Path(os.path.relpath(path, folder)).parts
    return steps.count(".."), len(steps)


def tidy_command(source, headers):
    standard = "-std=gnu11" if source.suffix == ".c" else "-std=c++20"
    folders = dict.fromkeys([*headers.folders_for(source), headers.runtime, "tests"])
    flags = [f"-I{folder}" for folder in folders]
    flags += [flag for flag in library_flags(*LIBRARIES) if flag.startswith("-isystem")]
    if (extra := source.with_name("compile_flags.txt")).exists():
        flags += extra.read_text(encoding="utf-8").splitlines()
    tidy = [clang_tool("clang-tidy"), "--quiet", "--config-file=.clang-tidy"]
    if source.is_relative_to(headers.runtime) or "ref.c" in quoted_includes(source):
        tidy.append("--checks=-readability-duplicate-include")  # each part names what it needs
    elif any(map(source.is_relative_to, EXAMPLES)):
        tidy.append("--checks=clang-analyzer-osx.cocoa.RetainCount")  # it finds counting mistakes
    return [*tidy, source, "--", standard, "-Wall", "-Wextra", *flags]


def tidy_commands(sources, scratch):
    units = [source for source in sources if source.suffix in (".c", ".cpp")]
    units = [unit for unit in units if not UNINSTALLED.search(unit.read_text(encoding="utf-8"))]
    if not units:
        return []
    headers = Headers(scratch)
    # The runtime is checked as users get it: its files are parts of a few translation units.
    outside = [unit for unit in units if not unit.is_relative_to("runtime")]
    runtime = sorted(headers.runtime.glob("*.c")) if outside != units else []
    return [tidy_command(unit, headers) for unit in runtime + outside]


def lint_commands(python, c, shell, scratch):
    if python:
        yield python_tool("ruff", "check", "--quiet", *python)
        yield python_tool("ruff", "format", "--diff", "--quiet", *python)
    for folder in sorted({path.parts[0] for path in python} - {"tests"}):
        typed = [path for path in python if path.is_relative_to(folder)]
        cache = f"--cache-dir=.mypy_cache/{folder}"  # its own, since they run side by side
        # runtime/ref/gdb.py imports gdb's own module, so it must not itself be taken for `gdb`.
        naming = ["--explicit-package-bases"] * (folder == "runtime")
        yield python_tool("mypy", "--no-error-summary", cache, *naming, *typed)
    if any(path.is_relative_to("generator") for path in python):
        yield [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    if c:
        yield [clang_tool("clang-format"), "--dry-run", "--Werror", *c]
    if shell:
        yield ["shellcheck", *shell]
    yield from tidy_commands(c, scratch)


def format_commands(python, c):
    if python:
        yield python_tool("ruff", "check", "--quiet", "--select", "I", "--fix", *python)
        yield python_tool("ruff", "format", "--quiet", *python)
    if c:
        yield [clang_tool("clang-format"), "-i", *c]


def passes(command):
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    if result.returncode:
        print(result.stdout.decode(errors="replace"), flush=True)
    return not result.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", action="store_true")
    parser.add_argument("places", nargs="*", type=Path, default=[ROOT])
    options = parser.parse_args()
    if missing := [str(place) for place in options.places if not place.exists()]:
        parser.error(f"no such file or folder: {', '.join(missing)}")
    places = [os.path.relpath(place.resolve(), ROOT) for place in options.places]
    os.chdir(ROOT)

    def chosen(paths):
        return [path for path in paths if any(map(path.is_relative_to, places))]

    python, c = chosen(files(".py")), chosen(files(".c", ".h", ".cpp", ".hpp"))
    if options.format:
        return 0 if all(map(passes, format_commands(python, c))) else 1
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        # Listed first: generating headers redirects the output that the workers print to.
        commands = list(lint_commands(python, c, chosen(SHELL_SCRIPTS), Path(scratch)))
        results = list(pool.map(passes, commands))
    print(f"lint: {sum(results)} of {len(results)} checks passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
