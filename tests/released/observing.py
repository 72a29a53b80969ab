"""What record.py notes of the release, and what the tests look at again."""

import json
import re
import shlex
import shutil
from pathlib import Path

from harness import run
from support.c_names import STANDARD, clang, declared_by

HERE = Path(__file__).parent
RECORDED = HERE / "recorded"
RUNTIME_HEADERS = ['"ref.h"', '"ref_values.h"', '"ref_json.h"']
MODULE_HEADERS = ['"world.h"']
FOREIGN_HEADERS = [*STANDARD, '"texture.h"']
_REF_SPACE = re.compile(r"__|ref_|Ref(?![a-z0-9])|REF(?![A-Za-z0-9])")


class Copy:
    """A copy of project/, built by the command `refgen`."""

    def __init__(self, parent, refgen):
        self.folder = shutil.copytree(HERE / "project", parent / "project")
        self.includes = [self.folder, self.folder / "gen"]
        self._refgen = refgen

    def build(self):
        script = f'refgen() {{ {shlex.join(self._refgen)} "$@"; }}; . ./build.sh'
        run("sh", "-c", script, cwd=self.folder)

    def output(self, program="./app", env=None):
        stored = sorted(f"stored/{path.name}" for path in self.folder.glob("stored/*.json"))
        result = run(program, *stored, cwd=self.folder, env=env)
        return result.stdout + result.stderr

    def depfile_targets(self):
        depfiles = sorted(self.folder.glob("gen/*.d"))
        return "".join(path.read_text().splitlines(keepends=True)[0] for path in depfiles)

    def names(self, headers):
        return declared_by(headers, self.includes) - declared_by(FOREIGN_HEADERS, self.includes)

    def symbols(self):
        """What the linker sees, outside the runtime's space."""
        listing = run("nm", "--extern-only", "--defined-only", self.folder / "app").stdout
        return outside_ref_space(re.findall(r"^\w+ \w ([A-Za-z]\w*)$", listing, re.M))

    def tree(self, headers):
        dump = clang(headers, self.includes, "-fsyntax-only", "-Xclang", "-ast-dump=json")
        return json.loads(dump)["inner"]


def outside_ref_space(names):
    return {name for name in names if not _REF_SPACE.match(name)}
