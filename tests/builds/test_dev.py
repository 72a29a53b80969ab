"""What `./dev` says when it is called wrongly, or may not install what is missing."""

import shutil

from harness import ROOT, run


def test_an_unknown_command_shows_the_usage():
    result = run(ROOT / "dev", "deploy", check=False)
    assert result.returncode == 2
    assert result.stderr == run(ROOT / "dev", "--help").stdout


def test_missing_packages_are_named_for_each_package_manager(tmp_path):
    # A machine with no compiler, no Python and no package manager.
    shutil.copy(ROOT / "dev", tmp_path)
    for tool in ("dirname", "grep", "id", "sort", "xargs", "echo"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    result = run(tmp_path / "dev", "demo", env={"PATH": str(tmp_path)}, check=False)
    assert result.returncode == 1
    assert result.stderr == (
        "dev: missing packages; run 'sudo apt install python3-venv gcc libc6-dev ninja-build', "
        "'sudo dnf install gcc glibc-devel ninja-build python3' "
        "or 'brew install gcc ninja python'\n"
    )
