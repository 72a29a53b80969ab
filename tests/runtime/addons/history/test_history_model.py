"""Random edits and steps give what pictures and clones kept. model.c says what must hold."""

import re
from pathlib import Path

import pytest
from history_mutators import write_mutators

from harness import ASAN, Project, run
from properties.random_projects import FIND_EXTERNS, draw_schemas, write_users_functions
from properties.seeds import seeds

HERE = Path(__file__).parent


def build_model(project, schemas):
    project.generate(*schemas)
    sources = [HERE / f"{name}.c" for name in ("model", "edits", "picture")]
    sources += [write_mutators(project, schemas), write_users_functions(project)]
    flags = [FIND_EXTERNS, f"-I{HERE}"]
    return project.build(*sources, flavour=ASAN, addons=["history", "reflect", "lua"], flags=flags)


def totals(program, *arguments, env=None):
    """The games that were played, and the notices of each kind."""
    return list(map(int, re.findall(r"\d+", run(program, *arguments, env=env).stdout)))


@pytest.fixture(scope="module")
def model(tmp_path_factory, runtime):
    return build_model(Project(tmp_path_factory.mktemp("model"), runtime), [HERE / "drawing.yaml"])


def test_every_kind_of_field(model):
    assert min(totals(model, "play", 0, len(seeds(12)), 150, "clones")[1:]) > 500


def test_under_the_checks(model):
    assert min(totals(model, "play", 1000, len(seeds(2)), 100, env={"REF_DEBUG": "1"})) > 0


def test_each_allocation_fails_in_turn(model):
    assert totals(model, "starve", 10, len(seeds(2)), 10)[0] > 200


@pytest.mark.parametrize("seed", seeds(1))
def test_random_schemas(project, seed):
    program = build_model(project, draw_schemas(project, seed, tracked=True))
    assert min(totals(program, "play", seed, 6, 100)) > 0
