"""Rewrite recorded/ with what the release gives, after adding to project/.

    git worktree add ../release 9a76ffa
    PYTHONPATH=.:tests .venv/bin/python tests/released/record.py ../release

Never record from a later commit, or edit the records: they are what users have relied on.
"""

import json
import sys
import tempfile
from pathlib import Path

from observing import MODULE_HEADERS, RECORDED, RUNTIME_HEADERS, Copy

from support.c_names import clang


def facts(node):
    """The lines for one declaration, as calls of the macros in test_released.py."""
    name, inner = node.get("name"), node.get("inner", [])
    match node["kind"]:
        case "FunctionDecl":
            yield name, f"FUNCTION({name}, {node['type']['qualType'].replace('_Bool', 'bool')})"
        case "TypedefDecl":
            yield name, f"TYPE({name})"
        case "EnumDecl":
            for constant in (child for child in inner if child["kind"] == "EnumConstantDecl"):
                yield constant["name"], f"CONSTANT({constant['name']}, {{}})"
        case "RecordDecl" if name != "RefClass":  # which users only ever point to
            members = [child for child in inner if child["kind"] == "FieldDecl"]
            if not any(member.get("name", "ref__").startswith("ref__") for member in members):
                for member in members:
                    type_ = member["type"]["qualType"].replace("_Bool", "bool")
                    yield name, f"MEMBER({name}, {member['name']}, {{}}, {type_})"


def with_number(copy, headers, line):
    """Have the compiler fill in a constant's value, or a member's offset."""
    kind, arguments = line.split("(", 1)
    first, second = arguments.split(", ")[:2]
    value = first if kind == "CONSTANT" else f"offsetof({first}, {second})"
    code = clang(headers, copy.includes, "-S", "-emit-llvm", "-o-", text=f"int number = {value};")
    return line.format(code.split("@number")[1].split("i32 ")[1].split(",")[0])


def declarations(copy, headers, names):
    public = {name for name in names if "__" not in name}
    found = [fact for node in copy.tree(headers) for fact in facts(node) if fact[0] in public]
    lines = [with_number(copy, headers, line) if "{}" in line else line for _, line in found]
    lines += [f"MACRO({name})" for name in sorted(public - {name for name, _ in found})]
    return "".join(f"{line}\n" for line in dict.fromkeys(lines))


def openings(gen):
    """The first lines of each file of the runtime."""
    paths = sorted(path for path in [*gen.glob("ref*.[ch]"), *gen.glob("ref/**/*.*")])
    lines = {str(path.relative_to(gen)): path.read_text().splitlines()[:3] for path in paths}
    rows = (f"{json.dumps(name)}: {json.dumps(text)}" for name, text in lines.items())
    return "{\n" + ",\n".join(rows) + "\n}\n"


def main(release):
    with tempfile.TemporaryDirectory() as scratch:
        refgen = ["env", f"PYTHONPATH={release.resolve()}", sys.executable, "-m", "generator"]
        copy = Copy(Path(scratch), refgen)
        copy.build()
        runtime = copy.names(RUNTIME_HEADERS)
        module = copy.names(MODULE_HEADERS) - runtime
        records = {
            "runtime_names.txt": declarations(copy, RUNTIME_HEADERS, runtime),
            "module_names.txt": declarations(copy, MODULE_HEADERS, module),
            "output.txt": copy.output(),
            "depfile_targets.txt": copy.depfile_targets(),
            "runtime_files.json": openings(copy.folder / "gen"),
        }
    for name, text in records.items():
        (RECORDED / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
