"""Measure refgen against its peers. With no options, run everything and rewrite the docs."""

import argparse
import sys
from collections.abc import Callable, Collection

from driver import catalog, chart, daily, harness, json_text, lua, machine, page, suite
from driver.build import build
from driver.catalog import COMPARED, REFGEN
from driver.commands import ROOT, BenchError
from driver.profiling import PROFILERS

PARTS = (daily, json_text, lua)
CONTENDERS = catalog.CONTENDERS | {each.name: each for part in PARTS for each in part.CONTENDERS}
PROFILABLE = catalog.PROFILABLE | daily.WORKLOADS | json_text.WORKLOADS | lua.WORKLOADS


def _names_from(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        names = list(dict.fromkeys(text.split(",")))
        for name in names:
            if name not in known:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(known)}")
        return names

    return parse


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    for flags, known in (
        (("-w", "--workloads"), suite.NAMES),
        (("-c", "--contenders"), CONTENDERS),
    ):
        parser.add_argument(
            *flags, type=_names_from(known), metavar="A,B", help=f"only these: {', '.join(known)}"
        )
    parser.add_argument(
        "--passes", type=_positive, metavar="N", help="take the minimum of N passes"
    )
    group = parser.add_argument_group(
        "profiling one contender (refgen, by default) on one workload"
    )
    group.add_argument("--profile", choices=PROFILERS)
    group.add_argument("--rounds", type=_positive, metavar="N", help="how many rounds to run")
    group.add_argument("--scale", type=_positive, metavar="N", help="multiply the size by N")
    return parser


def _profile(options: argparse.Namespace, parser: argparse.ArgumentParser) -> None:
    name, *other_workloads = options.workloads or [None]
    if name not in PROFILABLE or other_workloads or len(options.contenders or []) > 1:
        parser.error(f"--profile takes one contender, and -w with one of {', '.join(PROFILABLE)}")
    default = next((part.OURS for part in PARTS if name in part.WORKLOADS), REFGEN)
    contender = CONTENDERS[options.contenders[0]] if options.contenders else default
    build([contender])
    workload = PROFILABLE[name].times(options.scale or 1)
    print(PROFILERS[options.profile](contender, workload, options.rounds))


def _measure(options: argparse.Namespace) -> None:
    contenders = [CONTENDERS[name] for name in options.contenders or []] or COMPARED
    default_names = suite.OPEN_TO_ALL if options.contenders else suite.NAMES
    findings = suite.run(options.workloads or default_names, contenders, options.passes)
    if not (options.workloads or options.contenders or options.passes):
        findings.add("machine", machine.describe())
        page.rewrite(findings.sections, chart.draw(findings.results))
        print(f"Rewrote {page.PAGE.relative_to(ROOT)} and its chart.")


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if (options.rounds or options.scale) and not options.profile:
        parser.error("--rounds and --scale need --profile")
    harness.set_limits()
    try:
        if options.profile:
            _profile(options, parser)
        else:
            _measure(options)
    except BenchError as error:
        sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
