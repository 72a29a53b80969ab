"""Writes the `makers` and `mutators` of edits.h: a call of each constructor and mutator."""

from generator.base import resources
from generator.base.diagnostics import Diagnostics
from generator.capi.module import plan
from generator.check import loader
from generator.model import ExternType, holds_callbacks, innermost, is_tracked

_START = """\
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "edits.h"
"""


def _argument(kind, parameter):
    item = kind.key if parameter.name == "key" and hasattr(kind, "key") else kind.item
    if parameter.object_type:
        return f"pick_object({item.cls or 'NULL'})"
    if item.is_text:
        return "pick_bytes()" if parameter.type == "RefBytes " else "pick_text()"
    room = f"(uint64_t[sizeof({parameter.type})]){{0}}"
    return f"*({parameter.type}*)pick_plain({room}, {item.descriptor})"


def _call(function, arguments):
    """Each argument is a statement, so that a seed means the same under every compiler."""
    pairs = list(enumerate(zip(function.parameters, arguments, strict=False)))
    lines = [f"{each.type}model_{i}{each.suffix} = {text};" for i, (each, text) in pairs]
    names = ["self"] * bool(function.receiver) + [f"model_{i}" for i, _ in pairs]
    return " ".join(lines), f"({function.name})({', '.join(names)})"


def _maker(name, cls, constructor):
    if not all(map(_can_be_picked, constructor.fields)):
        return None
    arguments = map(_argument, constructor.fields, constructor.create.parameters)
    start, call = _call(constructor.create, list(arguments))
    return f"static Ref *{name}(void) {{ {start} return (Ref *){call}; }}"


def _can_be_picked(kind):
    return not isinstance(innermost(kind.field.type), ExternType) and not holds_callbacks(
        kind.field.type
    )


def _mutator(name, kind, function):
    fixed = {"length": "pick(3)", "compare": f"{name}_order", "context": "NULL"}
    if hasattr(kind.api, "count"):
        fixed["index"] = f"pick_index(({kind.api.count})(self))"
    arguments = [fixed.get(each.name) or _argument(kind, each) for each in function.parameters]
    start, call = _call(function, arguments)
    order = ""
    if fixed["compare"] in arguments:
        parameters = function.parameters[0].suffix[1:]
        order = f"static int {name}_order{parameters} {{ return (int)pick(3) - 1; }}\n"
    return f"{order}static void {name}(void *self) {{ {start} {call}; }}"


def write_mutators(project, schemas):
    diagnostics = Diagnostics()
    modules = plan(loader.load(schemas, [], diagnostics), diagnostics)
    lines = [
        _START,
        '#include "ref_values.h"',
        *(f'#include "{each.model.name}.h"' for each in modules),
    ]
    makers, mutators = [], []
    for cls in _with_standard_values(modules):
        for constructor in cls.constructors if is_tracked(cls.model) or cls.model.immutable else []:
            name = f"model_make_{len(makers)}"
            if definition := _maker(name, cls, constructor):
                lines.append(definition)
                makers.append(f"{{&{cls.class_object}, {name}}},")
        for kind in cls.fields:
            for function in (each for each in kind.functions if each.announcement):
                name = f"model_edit_{len(mutators)}"
                lines.append(_mutator(name, kind, function))
                mutators.append(f"{{&{cls.class_object}, {name}}},")
    lines += ["const Maker makers[] = {", *makers, "{NULL, NULL}};"]
    lines += ["const Mutator mutators[] = {", *mutators, "{NULL, NULL}};"]
    return project.write("mutators.c", "\n".join(lines) + "\n")


def _with_standard_values(modules):
    diagnostics = Diagnostics()
    [standard] = plan(loader.load([resources.STANDARD_SCHEMA], [], diagnostics), diagnostics)
    return [cls for module in [standard, *modules] for cls in module.classes]
