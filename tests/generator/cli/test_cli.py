"""The command as users meet it: what it writes, what it says, and its exit status."""

import json
import os
import pty
import re
import shutil
import signal
import subprocess
import sys

import pytest

from generator import __version__
from harness import REFGEN, ROOT, refgen, run

GOOD = "types: {Flag: bool, Label: {doc: Café., fields: {text: string, tags: set<string>}}}\n"
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
BAD = "types:\n  Node:\n    fields:\n      next: Nod\n"


def written(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def start(*arguments, env=None, **options):
    environment = {"PYTHONPATH": str(ROOT), **(env or {})}
    return subprocess.Popen([*REFGEN, *arguments], env=environment, **options)


def test_version():
    assert run(*REFGEN, "--version").stdout == f"refgen {__version__}\n"


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        ([], "COMMAND"),
        (["make"], "invalid choice"),
        (["generate", "a.yaml"], "-o"),
        (["generate", "-o", "gen"], "SCHEMA"),
        (["generate", "a.yaml", "-o", ""], "the path is empty"),
        (["generate", "a.yaml", "-o", "gen", "--test"], "--test"),
        (["check", "a.yaml", "-o", "gen"], "-o"),
        (["runtime", "-o", "gen", "a.yaml"], "a.yaml"),
        (["runtime", "-o", "gen", "--with", "xml"], "json"),
        (["init", "demo", "--build", "bazel"], "cmake"),
    ],
)
def test_a_wrong_call_exits_with_2(tmp_path, call, complaint):
    result = refgen(*call, cwd=tmp_path, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert complaint in result.stderr.splitlines()[-1]
    assert not any(tmp_path.iterdir())


def test_generate_is_silent_and_takes_schemas_anywhere(project):
    first, second = project.write("one.yaml", GOOD), project.write("two.yml", "types: {N: int}")
    result = refgen("generate", first, "-o", project.gen, second)
    assert result.stdout + result.stderr == ""
    assert set(written(project.gen)) == {"one.h", "one.c", "two.h", "two.c"}


def test_only_the_named_schemas_are_written(project):
    project.write("lib/base.yaml", GOOD)
    schema = project.write("top.yaml", "imports: [base.yaml]\ntypes: {Flags: list<Flag>}")
    refgen("generate", schema, "-I", project.folder / "lib", "-o", project.gen, "--tests")
    assert set(written(project.gen)) == {"top.h", "top.c", "tests/top_test.c"}


@pytest.mark.parametrize(
    ("options", "more"),
    [([], set()), (["--with", "json", "--with", "json"], {"ref_json.h", "ref_json.c"})],
)
def test_the_runtime_keeps_its_parts_in_one_folder(tmp_path, options, more):
    refgen("runtime", "-o", tmp_path, *options)
    public = {"ref.h", "ref.c", "ref_values.h", "ref_values.c"}
    assert {path.name for path in tmp_path.iterdir()} == {"ref", *public, *more}


def test_check_writes_nothing(project):
    result = refgen("check", project.write("good.yaml", GOOD), cwd=project.folder)
    assert result.stdout + result.stderr == ""
    assert set(written(project.folder)) == {"good.yaml"}


def test_check_finds_a_clash_with_libc(project):
    result = refgen("check", project.write("clock.yaml", "types: {Timer: int}"), check=False)
    assert result.returncode == 1
    assert "timer_create" in result.stderr


def test_a_mistake_in_one_schema_changes_no_file(project):
    project.generate(project.write("good.yaml", "types: {Old: int}"))
    before = written(project.gen)
    project.write("good.yaml", GOOD)
    project.write("bad.yaml", BAD)
    call = ["generate", "good.yaml", "bad.yaml", "-o", "gen", "--depfile", "gen/all.d"]
    result = refgen(*call, cwd=project.folder, check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("bad.yaml:4:13: error: unknown type 'Nod'\n")
    assert written(project.gen) == before


def test_two_schemas_cannot_write_one_file(project):
    schemas = project.write("a/same.yaml", GOOD), project.write("b/same.yaml", "types: {N: int}")
    result = refgen("generate", *schemas, "-o", project.gen, check=False)
    assert result.returncode == 1
    assert not project.gen.exists()


@pytest.mark.parametrize("name", ["missing.yaml", "."])
def test_an_unreadable_schema_exits_with_1(tmp_path, name):
    result = refgen("generate", name, "-o", "gen", cwd=tmp_path, check=False)
    assert result.returncode == 1
    assert name in result.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("folder", ["file", "file/gen", "dangling", "loop/gen"])
def test_a_folder_that_cannot_be_made_is_one_line(project, folder):
    project.write("file", "")
    (project.folder / "dangling").symlink_to("nowhere")
    (project.folder / "loop").symlink_to("loop")
    schema = project.write("good.yaml", GOOD)
    result = refgen("generate", schema, "-o", folder, cwd=project.folder, check=False)
    assert result.returncode == 1
    assert result.stderr == (
        f"refgen: error: cannot create the folder '{folder.removesuffix('/gen')}': "
        "something that is not a folder has that name\n"
    )


def test_running_out_of_space_is_one_line_and_leaves_nothing(tmp_path):
    # A limit on the size of files fails a write part-way, as a full disk does.
    limited = ["sh", "-c", 'ulimit -f 4 && exec "$@"', "sh", *REFGEN]
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    result = run(*limited, "runtime", "-o", "gen", cwd=tmp_path, env=env, check=False)
    assert result.returncode == 1
    assert re.fullmatch(r"refgen: error: cannot write 'gen/\S+': File too large\n", result.stderr)
    assert not any(tmp_path.iterdir())


def test_the_same_bytes_in_any_folder_and_locale(project):
    schema = project.write("one/values.yaml", GOOD)
    elsewhere = project.folder / "an été"
    shutil.copytree(schema.parent, elsewhere)
    refgen("generate", schema, "-o", project.gen, "--tests")
    refgen("runtime", "-o", project.gen)
    for call in (["generate", "values.yaml", "--tests"], ["runtime"]):
        run(*REFGEN, *call, "-o", "out", cwd=elsewhere, env={**ASCII_ONLY, "PYTHONHASHSEED": "7"})
    assert written(elsewhere / "out") == written(project.gen)


def test_accented_names_in_an_ascii_locale(project):
    installed = project.folder / "installé"
    for part in ("generator", "templates", "runtime", "schema"):
        shutil.copytree(ROOT / part, installed / part)
    project.write("é/café.yaml", GOOD)
    project.write("thé.yaml", "imports: [é/café.yaml]\ntypes: {Flags: list<café.Flag>}")
    call = ["generate", "thé.yaml", "é/café.yaml", "--tests", "-o"]
    refgen(*call, "gen", cwd=project.folder)
    env = {**ASCII_ONLY, "PYTHONPATH": str(installed), "TMPDIR": str(installed)}
    run(*REFGEN, *call, "öut", "--depfile", "é.d", cwd=project.folder, env=env)
    assert written(project.folder / "öut") == written(project.gen)
    assert "\né/café.yaml:\n" in (project.folder / "é.d").read_text(encoding="utf-8")
    assert run(*REFGEN, "cmake-dir", cwd=project.folder, env=env).stdout.startswith(str(installed))

    project.write("thé.yaml", "imports: [é/cafè.yaml]")
    said = run(*REFGEN, "check", "thé.yaml", cwd=project.folder, env=env, check=False).stderr
    assert said.startswith("th\\xe9.yaml:1:11: error: cannot find the import")
    assert said.endswith("did you mean '\\xe9/caf\\xe9.yaml'?\n")


@pytest.mark.parametrize("name", ["scene.h", "scene.c", "tests/scene_test.c"])
def test_a_file_of_the_users_is_not_replaced(project, name):
    project.write("scene.yaml", GOOD)
    project.write(name, "int mine;\n")
    before = written(project.folder)
    call = ["generate", "scene.yaml", "-o", ".", "--tests", "--depfile", "scene.d"]
    result = refgen(*call, cwd=project.folder, check=False)
    assert result.returncode == 1
    assert result.stderr == (
        f"refgen: error: cannot replace '{name}': refgen did not generate it; "
        "move it, or choose another folder with -o\n"
    )
    assert written(project.folder) == before


def test_an_empty_file_and_an_edited_output_are_replaced(project):
    schema = project.write("scene.yaml", GOOD)
    project.write("gen/scene.c", "")
    call = ["generate", schema, "-o", project.gen, "--tests", "--depfile", project.gen / "scene.d"]
    refgen(*call)
    fresh = written(project.gen)
    for name, content in fresh.items():
        (project.gen / name).write_bytes(b"/* A licence that a tool put here. */\r\n" + content)
    refgen(*call)
    assert written(project.gen) == fresh


@pytest.mark.parametrize(
    ("env", "coloured"),
    [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour_on_a_terminal(project, env, coloured):
    screen, terminal = pty.openpty()
    start("check", project.write("bad.yaml", BAD), stderr=terminal, env=env).wait(60)
    said = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"unknown type" in said
    assert (b"\x1b[" in said) == coloured


def test_json_schema_prints_json():
    assert "types" in json.loads(refgen("json-schema").stdout)["properties"]


@pytest.mark.parametrize("call", ["json-schema", "cmake-dir", "--help"])
def test_a_closed_pipe_is_silent(call):
    reader, writer = os.pipe()
    os.close(reader)
    with start(call, stdout=writer, stderr=subprocess.PIPE) as process:
        os.close(writer)
        assert process.stderr.read() == b""
    assert process.returncode == 1


def test_output_that_cannot_be_written_is_one_line(project):
    with (
        project.write("read-only", "").open() as stdout,
        start("cmake-dir", stdout=stdout, stderr=subprocess.PIPE) as process,
    ):
        said = process.stderr.read()
    assert said == b"refgen: error: cannot write to standard output: Bad file descriptor\n"
    assert process.returncode == 1


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_is_silent_and_leaves_nothing(tmp_path, number):
    program = f"""if True:
        import os, signal, sys
        from generator import cli
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
        renames = iter([False, False, True])
        def interrupt(event, arguments):
            if event == "os.rename" and ".refgen-" in str(arguments[0]) and next(renames, False):
                signal.raise_signal({int(number)})
        sys.addaudithook(interrupt)
        sys.exit(cli.main())
    """
    result = run(sys.executable, "-c", program, "runtime", "-o", "gen", cwd=tmp_path, check=False)
    assert (result.returncode, result.stderr) == (130, "")
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "unused"),
    [(["cmake-dir"], {"yaml", "jinja2"}), (["check", "schema/values.yaml"], {"jinja2"})],
)
def test_a_command_imports_only_what_it_uses(call, unused):
    log = run(*REFGEN, *call, cwd=ROOT, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.split()[-1] for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & unused
