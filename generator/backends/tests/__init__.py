"""`--tests`: a cmocka program that proves the clone rules on a module's own types.

The program describes each type by functions that call its accessors, and has a short test for each
rule that applies to it. What the tests do with a description is in `runtime/ref/addons/testing/`.
"""

from ...capi.module import CModule
from ..environment import environment
from .program import Program


def test_files(module: CModule) -> dict[str, str]:
    template = environment().get_template("tests/module_test.c.j2")
    return {f"tests/{module.model.name}_test.c": template.render(program=Program(module))}
