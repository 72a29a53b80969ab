"""Fetches what no binary package of the system has."""

import shutil
import sys

from harness import ROOT, run

OUT = ROOT / "out/portability"
ZIG_VERSION = "0.17.1"
ZIG = str(OUT / f"zig-{ZIG_VERSION}/ziglang/zig")


def zig():
    """Zig's Clang comes with the C libraries of other systems."""
    folder = OUT / f"zig-{ZIG_VERSION}"
    if not folder.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        run(*pip, "--target", folder, f"ziglang=={ZIG_VERSION}", timeout=1800)


def source(package):
    """Asks the system's repositories, with lists of its own, so it changes none of apt's state."""
    folder = OUT / "sources"
    if not (folder / package).exists():
        scratch = folder / "apt"
        shutil.rmtree(scratch, ignore_errors=True)
        for name in ("lists/partial", "cache", "parts"):
            (scratch / name).mkdir(parents=True)
        (scratch / "sources.list").write_text("".join(_source_lines()), encoding="utf-8")
        places = {
            "Etc::SourceList": "sources.list",
            "Etc::SourceParts": "parts",
            "State::Lists": "lists",
            "Cache": "cache",
        }
        apt = ["apt-get", "-qq", *(f"-oDir::{key}={scratch / at}" for key, at in places.items())]
        run(*apt, "update", timeout=600)
        run(*apt, "source", "--only-source", package, cwd=scratch, timeout=600)
        next(path for path in scratch.glob(f"{package}-*") if path.is_dir()).rename(
            folder / package
        )
    return folder / package


def _source_lines():
    line = "$(ORIGIN) deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)"
    known = run("apt-get", "indextargets", "--format", line, "Identifier: Packages").stdout
    for origin, _, rest in sorted({each.partition(" ") for each in known.splitlines()}):
        if origin in ("Debian", "Ubuntu"):
            yield f"{rest}\n"
