"""The command line: its arguments, its exit status, and how failures reach the user."""

import argparse
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from .. import __version__
from ..base.addons import ADDONS, Addon
from ..base.parts import PARTS
from . import commands, output

_INTERRUPTED = 128 + signal.SIGINT

# From the keyboard, a build tool that gives up, or a terminal that closes. No system has all.
_STOP_SIGNALS = [
    number
    for number in signal.Signals
    if number.name in ("SIGINT", "SIGQUIT", "SIGBREAK", "SIGTERM", "SIGHUP")
]


def main() -> int:
    """Run the command as a process."""
    # What a run allocates it keeps to the end, so looking for garbage only costs time.
    gc.disable()
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    try:
        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        return 1
    finally:
        gc.freeze()  # or the interpreter would collect once more as it exits


def _stop(_number: int, _frame: object) -> NoReturn:
    """Unwind, which removes the files staged so far. A second signal must not cut that short."""
    for number in _STOP_SIGNALS:
        signal.signal(number, lambda _number, _frame: None)
    raise KeyboardInterrupt


def run(arguments: Sequence[str]) -> int:
    """Carry out one call and give its exit status. A wrong call raises SystemExit(2)."""
    try:
        with output.printing():
            options = vars(_parse(arguments))
            options.pop("command")(**options)
    except commands.SchemaError as error:
        print(error.diagnostics.format(_wants_colour()).rstrip("\n"), file=sys.stderr)
        return 1
    except commands.StaleError as error:
        print(error, file=sys.stderr)
        return 1
    except output.FileError as error:
        print(f"refgen: error: {error}", file=sys.stderr)
        return 1
    return 0


def _wants_colour() -> bool:
    refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stderr.isatty() and not refused


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = _parser()
    # Like a compiler, take files after options too, which argparse leaves over.
    options, rest = parser.parse_known_args(arguments)
    takes_files = bool(getattr(options, "schemas", None))
    if unknown := [word for word in rest if word.startswith("-") or not takes_files]:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if getattr(options, "only", None) and not options.old:
        parser.error("--only needs --against")
    if rest:
        options.schemas += map(Path, rest)
    return options


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="refgen",
        description="Typed, reference-counted C structs from a YAML schema.",
        epilog="A whole build: refgen runtime -o gen && refgen generate values.yaml -o gen "
        "&& cc -Igen main.c gen/*.c",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"refgen {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)

    def add(name: str, command: object, summary: str) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(
            name, help=summary, description=summary, allow_abbrev=False
        )
        subparser.set_defaults(command=command)
        return subparser

    generate = add("generate", commands.generate, "write NAME.h and NAME.c for each NAME.yaml")
    _add_inputs(generate)
    _add_outputs(generate)
    generate.add_argument(
        "--tests", action="store_true", help="also write tests/NAME_test.c, a cmocka program"
    )

    runtime = add("runtime", commands.runtime, "write the runtime and the standard values")
    _add_outputs(runtime)
    runtime.add_argument(
        "--for",
        dest="schemas",
        metavar="SCHEMA",
        action="append",
        default=[],
        type=_path,
        help="write only the parts that this schema needs; repeat it for each schema",
    )
    _add_include_dirs(runtime)
    described = [f"{name} {part.summary}" for name, part in PARTS.items()]
    described += map(_described, ADDONS, ADDONS.values())
    runtime.add_argument(
        "--with",
        dest="extras",
        metavar="NAME",
        action="append",
        default=[],
        choices=[*PARTS, *ADDONS],
        help=f"also write a part or an add-on, with what it needs: {'; '.join(described)}",
    )

    check = add("check", commands.check, "report the mistakes in schemas, and write nothing")
    _add_inputs(check)
    check.add_argument(
        "--against",
        dest="old",
        metavar="OLD",
        type=_path,
        help="also report what breaks the callers or the stored JSON of this older file or folder",
    )
    check.add_argument("--only", choices=["c", "json"], help="with --against, just one of the two")

    diagram = add("diagram", commands.diagram, "print the types, their links and possible cycles")
    _add_inputs(diagram)
    diagram.add_argument(
        "--format",
        dest="language",
        choices=["mermaid", "dot"],
        default="mermaid",
        help="(default: %(default)s)",
    )

    init = add("init", commands.init, "start a small project: a schema, a program and its tests")
    init.add_argument("folder", metavar="DIR", type=_path, help="where to put it")
    init.add_argument(
        "--build", choices=["ninja", "cmake"], default="ninja", help="(default: %(default)s)"
    )

    add("json-schema", commands.json_schema, "print the schema language, for editors")
    cmake_dir = add("cmake-dir", commands.cmake_dir, "print the folder of the CMake package")
    cmake_dir.add_argument("--addons", action="store_true", help=argparse.SUPPRESS)
    return parser


def _described(name: str, addon: Addon) -> str:
    return f"{name} {addon.summary}" + (
        f", and needs {addon.library.title}" if addon.library else ""
    )


def _add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("schemas", metavar="SCHEMA", nargs="+", type=_path, help="a YAML file")
    _add_include_dirs(parser)


def _add_include_dirs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-I",
        dest="include_dirs",
        metavar="DIR",
        action="append",
        default=[],
        type=_path,
        help="look here for an import that is not beside the file that names it",
    )


def _add_outputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o",
        dest="folder",
        metavar="DIR",
        required=True,
        type=_path,
        help="the folder to write to, created if need be",
    )
    parser.add_argument(
        "--depfile",
        dest="depfile_path",
        metavar="FILE",
        type=_path,
        help="list the files that the output depends on, for Make and Ninja",
    )
    parser.add_argument(
        "--check",
        dest="only_check",
        action="store_true",
        help="write nothing, and fail naming the files that are missing or out of date",
    )


def _path(text: str) -> Path:
    # An unset variable in a script must not come to mean the current folder.
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(text)
