"""Run the tests' C programs under other compilers, C libraries and processors."""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT), str(ROOT / "tests")]

import suites  # noqa: E402
from builder import GEN, Builder  # noqa: E402
from downloads import OUT  # noqa: E402
from targets import TARGETS  # noqa: E402

from harness import locale_variables, refgen  # noqa: E402

UNEVENTFUL = re.compile(r"^(\[ RUN.*\n)?\[ +(OK|SKIPPED) \].*\n", re.M)


@dataclass
class Outcome:
    name: str
    passed: int = 0
    compiled: bool = False  # and not run
    skipped: dict[str, str] = field(default_factory=dict)  # the reasons, by test
    failure: str = ""


def generate(wanted):
    """Gives the suites that have a program whose name `wanted` accepts, with only those."""
    shutil.rmtree(GEN, ignore_errors=True)
    refgen("runtime", "-o", GEN, *(f"--with={addon}" for addon in suites.PLAIN_ADDONS))
    found = list(suites.find())
    for suite in found:
        options = [f"-I{folder}" for folder in {schema.parent for schema in suite.schemas}]
        options += ["--tests"] * suite.generated_tests
        for schema in suite.schemas:
            refgen("generate", schema, *options, "-o", GEN / suite.name)
        suite.programs += sorted((GEN / suite.name).glob("tests/*.c"))
        suite.programs = [p for p in suite.programs if wanted(f"{suite.name}/{p.stem}")]
    return [suite for suite in found if suite.programs]


@contextlib.contextmanager
def wine():
    """Starts a Wine of the checkout's own. Its services must not inherit a program's pipes."""
    os.environ.update(
        WINEPREFIX=str(OUT / "wine"),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
    )
    (OUT / "wine").mkdir(exist_ok=True)
    quietly = partial(subprocess.run, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    quietly(["wineserver", "--persistent"])
    try:
        quietly(["wineboot"], check=True)
        yield
    finally:
        quietly(["wineserver", "--kill"])
        quietly(["wineserver", "--wait"])


def skips_in(output):
    """A test that skips itself, or a part of itself, prints `WHAT is skipped: REASON`."""
    for part in output.split("[ RUN      ] ")[1:]:
        name, *lines = part.partition("[==========]")[0].splitlines()
        reasons = [line for line in lines if " is skipped: " in line]
        if reasons or any(line.startswith("[  SKIPPED ]") for line in lines):
            yield name, reasons[0] if reasons else "it gave no reason"


def try_program(builder, target, suite, env, source):
    outcome = Outcome(f"{suite.name}/{source.name}")
    if reason := suites.reason_to_skip(source, target):
        outcome.skipped["all"] = reason
        return outcome
    if arguments := suites.arguments_of(source, target):
        outcome.skipped["most"] = f"it does 1/{arguments[0]} of its work, as emulation is slow"
    try:
        if not target.runs:
            builder.compile(suite, source)
            return replace(outcome, compiled=True)
        program = builder.link(suite, source)
        for variables in suites.runs_of(source):
            result = builder.start(program, arguments, env | variables)
            # A program that does not use cmocka is one test.
            passed = result.stdout.count("OK ]") if "[ RUN" in result.stdout else 1
            if result.returncode:
                status = f"exit status {result.returncode} with {variables}"
                output = UNEVENTFUL.sub("", result.stdout + result.stderr)
                raise AssertionError(f"{status}\n{output}")
            outcome.passed = max(outcome.passed, passed)
            outcome.skipped |= dict(skips_in(result.stdout))
    except (AssertionError, subprocess.TimeoutExpired) as failure:
        outcome.failure = str(failure)
    return outcome


def try_stale_object(builder, suite, env):
    """Adds an object file that saw another layout, which the linker or the start must refuse."""
    outcome, folder = Outcome(f"{suite.name}/stale.c"), GEN / "stale"
    [schema] = suite.schemas
    folder.mkdir(exist_ok=True)
    (folder / schema.name).write_text(schema.read_text().replace("uint16", "uint32"))
    refgen("generate", folder / schema.name, "-o", folder)
    (folder / "stale.c").write_text('#include "mixed.h"\n')
    (folder / "fresh.c").write_text(
        '#include <mixed.h>\nint main(void) { return !node_new(""); }\n'
    )
    try:
        stale = builder.compile(suite, folder / "stale.c")
        result = builder.start(builder.link(suite, folder / "fresh.c", stale), [], env)
    except AssertionError as failure:
        refused = "has_another_layout" in str(failure)
        return replace(outcome, passed=1) if refused else replace(outcome, failure=str(failure))
    if result.returncode and "mixes two layouts" in result.stderr:
        return replace(outcome, passed=1, skipped={"link": "it links, and stops as it starts"})
    return replace(outcome, failure=f"it ran, with exit status {result.returncode}")


def try_target(target, chosen, pool):
    env = locale_variables("de_DE", OUT, big_endian=target.name == "s390x")
    with wine() if target.is_windows else contextlib.nullcontext():
        try:
            builder = Builder(target, pool)
            jobs = []
            for suite in chosen:
                sources = [p for p in suite.programs if target.runs or suites.is_for_compiling(p)]
                if sources:
                    builder.prepare(suite)
                jobs += [partial(try_program, builder, target, suite, env, p) for p in sources]
                if target.runs and any(map(suites.is_for_compiling, sources)):
                    jobs.append(partial(try_stale_object, builder, suite, env))
        except (AssertionError, OSError) as failure:
            yield Outcome("the build", failure=str(failure))
        else:
            yield from pool.map(lambda job: job(), jobs)


def report(target, outcomes):
    """Prints what did not pass as it comes, and gives the totals."""
    print(f"== {target.name}", flush=True)
    began, totals = time.monotonic(), Counter()
    for outcome in outcomes:
        for reason, count in Counter(outcome.skipped.values()).items():
            part = f" in part ({count})" if outcome.passed else ""
            print(f"skipped {outcome.name}{part}: {reason}", flush=True)
        if outcome.failure:
            print(f"FAILED {outcome.name}: {outcome.failure}", flush=True)
        totals.update(passed=outcome.passed, skipped=len(outcome.skipped))
        totals.update(compiled=outcome.compiled)
        totals.update(programs=bool(outcome.passed), failed=bool(outcome.failure))
    totals["seconds"] = round(time.monotonic() - began)
    return totals


def main():
    names = [target.name for target in TARGETS]
    parser = argparse.ArgumentParser(prog="./dev portability", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(names)}")
    parser.add_argument(
        "-k", metavar="TEXT", default="", help="only programs with this in the name"
    )
    parser.add_argument("-j", metavar="JOBS", type=int, default=os.cpu_count())
    options = parser.parse_args()
    if unknown := set(options.targets) - set(names):
        parser.error(f"no target {', '.join(sorted(unknown))}; there are {', '.join(names)}")

    if not (chosen := generate(lambda name: options.k in name)):
        parser.error(f"no program has '{options.k}' in its name")
    with ThreadPoolExecutor(options.j) as pool:
        totals = {
            target.name: report(target, try_target(target, chosen, pool))
            for target in TARGETS
            if target.name in (options.targets or names)
        }

    columns = ["compiled", "programs", "passed", "skipped", "failed", "seconds"]
    print(f"\n{'target':10}", *(f"{column:>8}" for column in columns))
    for name, total in totals.items():
        print(f"{name:10}", *(f"{total[column]:8}" for column in columns))
    return any(total["failed"] for total in totals.values())


if __name__ == "__main__":
    sys.exit(main())
