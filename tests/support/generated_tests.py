"""Builds generated test programs, and reads what they report."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import CMOCKA, Flavour, run

QUICK = Flavour("clang-unoptimised", ("-O0",), "clang")


@dataclass
class Report:
    status: int
    passed: set
    failed: set
    skipped: set
    output: str


def build(project, *schemas, hooks=(), flavour=QUICK, flags=(), addons=()):
    """The test program of the first schema."""
    project.generate(*schemas, tests=True)
    source = project.gen / f"tests/{Path(schemas[0]).stem}_test.c"
    return project.build(source, *hooks, flavour=flavour, libs=CMOCKA, flags=flags, addons=addons)


def report(program, **env):
    result = run(program, env=env, check=False)
    output = result.stdout + result.stderr

    def tests(verdict):
        return set(re.findall(rf"^\[ *{verdict} *\] test_(\w+(?: \(.*\))?)$", output, re.M))

    return Report(result.returncode, tests("OK"), tests("FAILED"), tests("SKIPPED"), output)


def assert_all_pass(program, **env):
    __tracebackhide__ = True
    result = report(program, **env)
    assert result.passed, result.output
    assert (result.status, result.failed, result.skipped) == (0, set(), set()), result.output
    return result
