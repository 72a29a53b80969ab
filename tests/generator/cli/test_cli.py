"""The command as users meet it: what it writes, what it says, and its exit status."""

import json
import os
import pty
import re
import shutil
import subprocess
import sys

import pytest

from generator import __version__
from harness import REFGEN, ROOT, refgen, run, started

GOOD = "types: {Flag: bool, Label: {doc: Café., fields: {text: string, tags: set<string>}}}\n"
ASCII_ONLY = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
BAD = "types:\n  Node:\n    fields:\n      next: Nod\n"


def written(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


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
    tests = {"tests/top_test.c", "tests/ref_testing.h"}
    assert set(written(project.gen)) == {"top.h", "top.c", *tests}


@pytest.mark.parametrize(
    ("options", "more"),
    [([], set()), (["--with", "json", "--with", "json"], {"ref_json.h", "ref_json.c"})],
)
def test_the_runtime_keeps_its_parts_in_one_folder(tmp_path, options, more):
    refgen("runtime", "-o", tmp_path, *options)
    public = {"ref.h", "ref.hpp", "ref.c", "ref_values.h", "ref_values.c"}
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


@pytest.mark.parametrize(
    ("env", "coloured"),
    [({}, True), ({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)],
)
def test_colour_on_a_terminal(project, env, coloured):
    screen, terminal = pty.openpty()
    settings = {"NO_COLOR": "", "TERM": "xterm", **env}
    with started(*REFGEN, "check", project.write("bad.yaml", BAD), stderr=terminal, env=settings):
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
    with started(*REFGEN, call, stdout=writer, stderr=subprocess.PIPE) as process:
        os.close(writer)
        assert process.stderr.read() == b""
    assert process.returncode == 1


@pytest.mark.parametrize("settings", [{"PYTHONIOENCODING": "cp1252"}, ASCII_ONLY])
def test_what_the_outputs_encoding_lacks_is_written_as_utf8(tmp_path, settings):
    assert "игра" in run(*REFGEN, "init", "игра", cwd=tmp_path, env=settings).stdout
    assert (tmp_path / "игра/scene.yaml").exists()


def test_output_that_cannot_be_written_is_one_line(project):
    with (
        project.write("read-only", "").open() as stdout,
        started(*REFGEN, "cmake-dir", stdout=stdout, stderr=subprocess.PIPE) as process,
    ):
        said = process.stderr.read()
    assert said == b"refgen: error: cannot write to standard output: Bad file descriptor\n"
    assert process.returncode == 1


def run_after(preamble, *call, cwd):
    """Run the command in a process that has run some Python first."""
    program = f"import signal, sys\n{preamble}\nfrom generator import cli\nsys.exit(cli.main())"
    return run(sys.executable, "-c", program, *call, cwd=cwd, check=False)


def signalling(name, handler):
    """Raise a signal at the third rename, and again at every step of the cleaning up."""
    return f"""if True:
        signal.signal(signal.{name}, signal.{handler})
        steps = 0
        def interrupt(event, arguments):
            global steps
            if event in ("os.rename", "os.remove") and ".refgen-" in str(arguments[0]):
                steps += 1
                if steps >= 3:
                    signal.raise_signal(signal.{name})
        sys.addaudithook(interrupt)"""


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_an_interruption_is_silent_and_leaves_nothing(tmp_path, name):
    result = run_after(signalling(name, "SIG_DFL"), "runtime", "-o", "gen", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (130, "")
    assert not any(tmp_path.iterdir())


def test_a_run_under_nohup_outlives_its_terminal(tmp_path):
    result = run_after(signalling("SIGHUP", "SIG_IGN"), "runtime", "-o", "gen", cwd=tmp_path)
    assert result.returncode == 0
    refgen("runtime", "-o", "gen", "--check", cwd=tmp_path)


@pytest.mark.parametrize("call", ["runtime -o gen", "generate a.yaml -o gen", "check a.yaml"])
def test_pyyaml_without_libyaml_is_one_line(project, call):
    project.write("a.yaml", GOOD)
    result = run_after("sys.modules['yaml._yaml'] = None", *call.split(), cwd=project.folder)
    assert result.returncode == 1
    assert re.fullmatch(r"refgen: error: cannot read YAML: .* without libyaml; .*\n", result.stderr)
    assert not project.gen.exists()


@pytest.mark.parametrize(
    ("call", "unused"),
    [(["cmake-dir"], {"yaml", "jinja2"}), (["check", "schema/values.yaml"], {"jinja2"})],
)
def test_a_command_imports_only_what_it_uses(call, unused):
    log = run(*REFGEN, *call, cwd=ROOT, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    imported = {line.split()[-1] for line in log.splitlines()}
    assert "argparse" in imported
    assert not imported & unused
