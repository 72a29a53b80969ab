"""Random operations on random graphs give the same answers in C as in a model in Python."""

from pathlib import Path
from random import Random

import pytest
from graph_model import SCHEMA
from graph_script import Script
from seeds import seeds

from harness import ASAN, PLAIN, Project, run

STEPS = 600


@pytest.fixture(scope="module")
def drivers(tmp_path_factory, runtime):
    """Each way to run the driver: the slabs are on only in the plain one, without the checks."""
    project = Project(tmp_path_factory.mktemp("graphs"), runtime)
    project.generate(SCHEMA)
    source = Path(__file__).with_name("graph_driver.c")
    plain = project.build(source, flavour=PLAIN, flags=["-O0"], addons=["json", "reflect"])
    checked = project.build(source, flavour=ASAN, addons=["json", "reflect"])
    return [(checked, "0"), (plain, "0"), (plain, "1")]


@pytest.mark.parametrize("seed", seeds(25))
def test_the_runtime_agrees_with_the_model(drivers, seed):
    script = Script(Random(seed))
    script.write(STEPS)
    commands = "\n".join(script.commands)
    for driver, debug in drivers:
        result = run(driver, stdin=commands, env={"REF_DEBUG": debug}, check=False)
        answers = result.stdout.splitlines()
        for line, (answer, expected) in enumerate(zip(answers, script.answers, strict=False)):
            assert answer == expected, f"{driver.name}, line {line + 1}: {script.commands[line]}"
        assert (result.stderr, result.returncode, len(answers)) == ("", 0, len(script.answers))
