"""`check --against` reports just those edits after which a stored stream no longer loads."""

import re

from harness import ASAN, Project, refgen, run

REST = "{type: 'map<string, Ref>', json: {rest: true}}"

# Each type's fields before and after, and the JSON of an object. Stored JSON survives every edit.
TYPES = {
    "Boxed": ("{n: int}", "{n: Number}", '{"n": 1}'),
    "Keyed": ("{m: 'map<int, int>'}", "{m: 'map<string, int>'}", '{"m": {"1": 2}}'),
    "Rest": (f"{{more: {REST}}}", f"{{extra: {REST}}}", '{"a": 1}'),
    "Wider": ("{n: int, s: set<int>}", "{n: double, s: list<int64>}", '{"n": 1, "s": [2]}'),
    "Optional": ("{n: int}", "{n: optional<int>, added: list<int>}", '{"n": 1}'),
    "Renamed": ("{n: int}", "{m: {type: int, json: {aliases: [n]}}}", '{"n": 1}'),
    "Named": ("{side: Side}", "{side: string}", '{"side": "left"}'),
}

# With two arguments it prints the stream of an object, and with one it loads a stream.
PROGRAM = """
    #include "all.h"
    #include "ref_history.h"
    #include "ref_reflect.h"
    #include <string.h>

    static void print(const char *line, size_t size, void *out) {
        fwrite(line, 1, size, out);
    }

    int main(int argc, char **argv) {
        REF_POOL_SCOPE("main");
        if (argc == 2) {
            return !ref_history_load(NULL, argv[1], strlen(argv[1]), NULL);
        }
        Ref *root = ref_json_read(ref_class_find(argv[1]), argv[2], strlen(argv[2]), 0, NULL);
        return !ref_history_stream(ref_history_create(root), print, stdout);
    }
    """


def test_it_agrees_with_the_loader(project):
    programs = []
    for index, name in enumerate(["old", "new"]):
        types = "".join(f"  {type_}: {{fields: {each[index]}}}\n" for type_, each in TYPES.items())
        schema = f"tracked: true\nenums: {{Side: [left]}}\ntypes:\n  Number: int\n{types}"
        version = Project(project.folder / name, project.runtime)
        version.generate(version.write("all.yaml", schema))
        source = version.write("main.c", PROGRAM)
        programs.append(version.build(source, flavour=ASAN, addons=["history", "json", "reflect"]))
    old, new = programs
    streams = {name: run(old, name, text).stdout for name, (_, _, text) in TYPES.items()}
    refused = {name for name, text in streams.items() if run(new, text, check=False).returncode}

    call = ["check", "new/all.yaml", "--against", "old/all.yaml", "--only", "json"]
    said = refgen(*call, cwd=project.folder, check=False).stderr
    assert "stored JSON" not in said
    assert set(re.findall(r"breaks stored streams: '(\w+)\.", said)) == refused
    assert refused == {"Boxed", "Keyed", "Rest"}
