"""The hardware and the versions that a run's figures belong to."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from .commands import output_of

_PACKAGES = {
    "GLib": "glib-2.0",
    "Jansson": "jansson",
    "cJSON": "libcjson",
    "simdjson": "simdjson",
    "RapidJSON": "RapidJSON",
}


def describe() -> str:
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    versions = output_of(["pkg-config", "--modversion", *_PACKAGES.values()]).split()
    peers = ", ".join(map(" ".join, zip(_PACKAGES, versions, strict=True)))
    gcc = output_of(["gcc", "-dumpfullversion"]).strip()
    protoc = output_of(["protoc-c", "--version"]).splitlines()[0]
    return (
        f"- Hardware: {_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB.\n"
        f"- System: {system}, {' '.join(platform.libc_ver())}, GCC {gcc}.\n"
        f"- Peers: mimalloc {_mimalloc_version()}, {peers}, {protoc}.\n"
        f"- Generator: Python {platform.python_version()}, Jinja2 {version('Jinja2')}, "
        f"PyYAML {version('PyYAML')}."
    )


def _processor() -> str:
    details = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    model = re.search(r"^model name\s*: (.*)", details, re.MULTILINE)
    kind = platform.machine() + (", virtual" if "hypervisor" in details else "")
    return f"{model[1]} ({kind})" if model else kind


def _mimalloc_version() -> str:
    """mimalloc ships no pkg-config file; its header spells 2.0.9 as 209."""
    macros = output_of(["gcc", "-E", "-dM", "-include", "mimalloc.h", "-x", "c", os.devnull])
    (digits,) = re.findall(r"MI_MALLOC_VERSION (\d+)", macros)
    return f"{digits[0]}.{digits[1]}.{digits[2:]}"
