"""The constructors of a callback type."""

from ..model import ObjectType
from .constructors import Constructor, constructor
from .functions import Parameter
from .methods import CMethod
from .namespace import Namespace


def constructors(model: ObjectType, call: CMethod, namespace: Namespace) -> list[Constructor]:
    """One for a function and its context, and one for a function and its target."""

    def function(last: str) -> Parameter:
        # The names are only for the reader, and are left out unless all can stand as they are.
        wanted = call.function.parameters
        named = all(namespace.is_ordinary(each.name) and each.name != last for each in wanted)
        declared = [each.declaration if named else each.type.rstrip() for each in wanted]
        suffix = f")({', '.join([*declared, f'void *{last}'])})"
        return Parameter(f"{call.function.result.type}(*", "function", suffix)

    with_context = [
        function("context"),
        Parameter("void *", "context"),
        Parameter("void (*", "free_context", ")(void *)"),
    ]
    with_target = [function("target"), Parameter("Ref *", "target", object_type="Ref")]
    frees = "`free_context`, which may be NULL, runs when the last copy dies."
    weakly = "It holds `target`, any object, weakly."
    return [
        constructor(model, "", namespace.parameters(with_context), doc=frees),
        constructor(model, "_bound", namespace.parameters(with_target), doc=weakly),
    ]
