"""set_up.py SOURCE VENV: install a checkout of refgen into a new virtual environment."""

import os
import shutil
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path


def main(source: Path, folder: Path) -> None:
    has_ensurepip = find_spec("ensurepip") is not None
    venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=has_ensurepip)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    pip: list[str | Path]
    if has_ensurepip:
        pip = [python, "-m", "pip"]
    elif find_spec("pip"):
        pip = [sys.executable, "-m", "pip", "--python", python]
    else:
        pip = [python, debians_pip(folder / "apt")]
    options = ["--quiet", "--disable-pip-version-check", "--no-user"]
    # Or pip would count what PYTHONPATH offers just now as installed.
    environment = {**os.environ, "PYTHONPATH": ""}
    subprocess.run([*pip, "install", *options, "--editable", source], env=environment, check=True)


def debians_pip(scratch: Path) -> Path:
    """The python3 of Debian and Ubuntu comes with no pip. Unpack theirs, which needs no root."""
    if not shutil.which("apt-get"):
        sys.exit(f"{sys.executable} has neither ensurepip nor pip: install one of them.")
    lists = scratch / "lists"
    (lists / "partial").mkdir(parents=True)
    apt = ["apt-get", "-qq"]
    download = ["download", "python3-pip-whl"]
    if subprocess.run([*apt, *download], cwd=scratch, capture_output=True, check=False).returncode:
        # The system's lists are old or, as in most containers, deleted.
        apt += [f"-oDir::State::Lists={lists}", f"-oDir::Cache={scratch}"]
        subprocess.run([*apt, "update"], check=False)  # one broken source fails it
        if subprocess.run([*apt, *download], cwd=scratch, check=False).returncode:
            sys.exit(f"{sys.executable} has no pip: install the package python3-venv.")
    shutil.rmtree(lists)
    [package] = scratch.glob("*.deb")
    subprocess.run(["dpkg-deb", "--extract", package, scratch], check=True)
    [wheel] = scratch.glob("usr/share/python-wheels/pip-*.whl")
    return wheel / "pip"


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:]))
    except subprocess.CalledProcessError as error:
        sys.exit(str(error))
