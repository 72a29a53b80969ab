"""Builds the libraries that the tests link for other targets, from the system's source packages."""

import shutil

from harness import run

_CMAKE_OPTIONS = {
    "cmocka": ["-DWITH_EXAMPLES=OFF"],
    "jansson": [
        "-DJANSSON_BUILD_SHARED_LIBS=ON",
        "-DJANSSON_BUILD_DOCS=OFF",
        "-DJANSSON_EXAMPLES=OFF",
        "-DJANSSON_WITHOUT_TESTS=ON",
    ],
}
PACKAGES = list(_CMAKE_OPTIONS)


def installed(package, target, out):
    """The folder that holds the package's include/ and lib/ for the target."""
    prefix = out / "libraries" / target.triple / package
    if not prefix.exists():
        build = prefix.with_name(f"{package}-build")
        shutil.rmtree(build, ignore_errors=True)
        options = {
            "SYSTEM_NAME": "Windows" if target.is_windows else "Linux",
            "C_COMPILER": target.cc,
            "BUILD_TYPE": "Release",
            "INSTALL_PREFIX": build / "staged",
            "INSTALL_LIBDIR": "lib",
            "POLICY_VERSION_MINIMUM": "3.5",
        }
        words = [f"-DCMAKE_{name}={value}" for name, value in options.items()]
        source = _source(package, out / "sources")
        run("cmake", "-GNinja", "-S", source, "-B", build, *words, *_CMAKE_OPTIONS[package])
        run("ninja", "-C", build, "-j2", "install")
        (build / "staged").rename(prefix)
    return prefix


def _source(package, folder):
    """Asks the system's repositories, with lists of its own, so it changes none of apt's state."""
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
