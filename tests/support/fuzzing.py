"""Builds a libFuzzer target under ASan and UBSan, and runs it as `./dev fuzz` was asked to."""

import argparse
import subprocess

from harness import run

FLAGS = ["-g", "-O1", "-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]


def options(command, description):
    parser = argparse.ArgumentParser(prog=command, description=description)
    parser.add_argument("--seconds", type=int, default=180, help="how long to run (default: 180)")
    parser.add_argument("inputs", nargs="*", help="run only these, such as a crash that was saved")
    return parser.parse_args()


def build(out, *arguments):
    """Compiles all that was generated into `out`/gen, with these further arguments."""
    gen = out / "gen"
    run(
        "clang", *FLAGS, f"-I{gen}", *gen.glob("*.c"), *arguments, "-o", out / "fuzzer", timeout=600
    )


def fuzz(out, asked, seeds, *flags):
    """Adds the seeds to the corpus, runs the fuzzer, and gives its exit status."""
    corpus = out / "corpus"
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    limits = [f"-max_total_time={asked.seconds}", "-timeout=10", "-rss_limit_mb=2048"]
    command = [out / "fuzzer", *limits, f"-artifact_prefix={out}/", *flags]
    return subprocess.call([*command, *(asked.inputs or [corpus])])
