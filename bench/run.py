"""Measure refgen against its peers. With no options, run everything and rewrite the docs."""

import argparse
import sys
import time
from collections.abc import Callable, Collection, Sequence

from driver import catalog, daily, harness, json_text, lua, machine, page, suite
from driver.build import build
from driver.catalog import COMPARED, REFGEN, Contender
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
        "-s",
        "--sections",
        type=_names_from(suite.SECTIONS),
        metavar="A,B",
        help=f"measure these again, and rewrite the docs: {', '.join(suite.SECTIONS)}",
    )
    parser.add_argument(
        "--rewrite", action="store_true", help="only rewrite the docs, from the results kept"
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


def _measure(
    name: str, names: Sequence[str], chosen: Sequence[Contender] = (), passes: int | None = None
) -> dict[str, str]:
    section, start = suite.SECTIONS[name], time.monotonic()
    contenders = chosen if chosen and section.contenders is COMPARED else section.contenders
    build(contenders)
    results = section.measure(suite.Request(names, contenders, passes or section.passes))
    print(*(text for marker, text in results.items() if marker != page.CHART), sep="\n\n")
    print(f"({name}: {time.monotonic() - start:.0f} s)\n", flush=True)
    return results


def _try(options: argparse.Namespace) -> None:
    chosen = [CONTENDERS[name] for name in options.contenders or []]
    wanted = options.workloads or (suite.OPEN_TO_ALL if chosen else suite.NAMES)
    for name, section in suite.SECTIONS.items():
        if names := [each for each in section.workloads if each in wanted]:
            _measure(name, names, chosen, options.passes)


def _publish(sections: Sequence[str]) -> None:
    for name in sections:
        page.keep(_measure(name, suite.SECTIONS[name].workloads) | {"machine": machine.describe()})
    page.rewrite()
    print(f"Rewrote {page.PAGE.relative_to(ROOT)}.")


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if (options.rounds or options.scale) and not options.profile:
        parser.error("--rounds and --scale need --profile")
    is_a_trial = options.workloads or options.contenders or options.passes
    if is_a_trial and (options.sections or options.rewrite):
        parser.error("--sections and --rewrite publish whole sections, so take no other option")
    harness.set_limits()
    try:
        if options.profile:
            _profile(options, parser)
        elif is_a_trial:
            _try(options)
        else:
            _publish([] if options.rewrite else options.sections or list(suite.SECTIONS))
    except BenchError as error:
        sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
