"""A module in C, and the planning of all the modules of one run."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from ..base.diagnostics import Diagnostics
from ..model import Module, ObjectType
from . import names
from .classes import CClass
from .extern_rules import ExternRules
from .functions import VOID, Function, Parameter
from .namespace import Namespace, Origin, check_file_name
from .values import CEnum, CExtern, CStruct

# The runtime's REF__ABI that this generator writes for.
ABI = 3


class CModule:
    def __init__(
        self, model: Module, all_classes: dict[ObjectType, CClass], namespace: Namespace
    ) -> None:
        """Adds its own classes to `all_classes`, which must hold those that it imports."""
        self.model = model
        self.all_classes = all_classes
        self.imports: list[CModule] = []
        self.stem = names.module_stem(model)
        self.visitor = f"{names.pascal(self.stem)}Visitor"
        self.guard = f"REF__MODULE_{self.stem.upper()}_H"
        self.enums = [CEnum(enum) for enum in model.enums]
        self.structs = [CStruct(struct) for struct in model.structs]
        self.externs = [CExtern(extern) for extern in model.externs]
        for index, type_ in enumerate(model.types):
            parent = all_classes[type_.parent] if type_.parent else None
            all_classes[type_] = CClass(type_, index, parent, namespace)
        self.classes = [all_classes[type_] for type_ in model.types]

    @property
    def includes(self) -> list[str]:
        headers = [f'"{module.name}.h"' for module in self.model.imports]
        headers += [header for extern in self.externs if (header := extern.include)]
        return list(dict.fromkeys(headers))

    @property
    def functions(self) -> Iterator[Function]:
        """All that users call."""
        for enum in self.enums:
            yield from enum.functions
        for cls in self.classes:
            yield from cls.functions
        yield from [self.accept_function] if self.visited else []

    @cached_property
    def visited(self) -> list[CClass]:
        """Its own types that the visitor has a member for."""
        return [cls for cls in self.classes if not (cls.is_interface or cls.is_callback)]

    @property
    def accept_function(self) -> Function:
        parameters = [
            Parameter("Ref *", "object", object_type="Ref"),
            Parameter(f"const {self.visitor} *", "visitor", braced=True),
            Parameter("void *", "context"),
        ]
        doc = "Calls the member for the object's class or nearest ancestor, or else `otherwise`."
        return Function(f"{self.stem}_accept", VOID, None, parameters, doc)

    @cached_property
    def imported_ancestors(self) -> list[CClass]:
        levels = (level for cls in self.classes for level in cls.lineage)
        return list(dict.fromkeys(cls for cls in levels if cls.model.module is not self.model))

    @cached_property
    def visits(self) -> dict[CClass, str]:
        """The visitor's members. An imported type's has its module's name, if it needs to."""
        members: dict[str, CClass] = {}
        for cls in [*self.visited, *self.imported_ancestors]:
            member = names.snake(cls.model.name)
            while member in members:
                member = f"{names.module_stem(cls.model.module)}_{member}"
            members[member] = cls
        return {cls: f"visit_{member}" for member, cls in members.items()}

    def claim(self, namespace: Namespace, diagnostics: Diagnostics) -> None:
        if check_file_name(self.model, diagnostics):
            self._claim_own(namespace)
        for group in (self.enums, self.structs, self.externs, self.classes):
            for declaration in group:
                declaration.claim(namespace)

    def _claim_own(self, namespace: Namespace) -> None:
        model = self.model
        what = f"the file '{model.file_name}'"
        if model.given_name:
            what = f"module '{model.given_name}' of {what}"
        origin = Origin(what, model.position, model, prefixed=False)
        if self.visited:
            ends = ("_accept", "__visit")
            namespace.claim(origin, [*(self.stem + end for end in ends), self.visitor])
        namespace.claim_private(origin, [self.guard])


def plan(modules: Sequence[Module], diagnostics: Diagnostics) -> list[CModule]:
    """Decides the C of each module, and reports what C could not take."""
    namespace = Namespace(modules, diagnostics)
    classes: dict[ObjectType, CClass] = {}
    planned: dict[Module, CModule] = {}
    for root in modules:
        for module in () if root in planned else root.closure:
            if module not in planned:
                planned[module] = CModule(module, classes, namespace)
                planned[module].imports = [planned[each] for each in module.imports]
                planned[module].claim(namespace, diagnostics)
    namespace.settle()
    rules = ExternRules(planned, namespace)
    for cmodule in planned.values():
        for extern in cmodule.externs:
            rules.check(extern, diagnostics)
    return [planned[module] for module in modules]
