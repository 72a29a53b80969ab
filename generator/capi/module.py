"""A module in C, and the planning of all the modules of one run."""

from collections.abc import Sequence
from functools import cached_property

from ..base.diagnostics import Diagnostics
from ..model import Module, ObjectType
from . import names
from .classes import CClass
from .extern_rules import ExternRules
from .methods import Implementation
from .namespace import Namespace, Origin, check_file_name
from .values import CEnum, CExtern, CStruct

# The runtime's REF__ABI that this generator writes for.
ABI = 1


class CModule:
    def __init__(
        self, model: Module, all_classes: dict[ObjectType, CClass], namespace: Namespace
    ) -> None:
        """Adds its own classes to `all_classes`, which must hold those that it imports."""
        self.model = model
        self.all_classes = all_classes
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
    def source_includes(self) -> list[str]:
        """An extern names one header, and `copy: strdup, free: free` would need two."""
        frees = any(extern.model.free == "free" for extern in self.externs)
        wanted = frees and "<stdlib.h>" not in self.includes
        return ["<stdlib.h>", "<string.h>"] if wanted else ["<string.h>"]

    @property
    def thunks(self) -> list[Implementation]:
        """The implementations, some of them imported, that this module's method tables name."""
        return list(dict.fromkeys(own for cls in self.classes for own in cls.method_table))

    @property
    def tagged(self) -> list[CClass]:
        return [cls for cls in self.classes if cls.model.json_tag is not None]

    @cached_property
    def imported_ancestors(self) -> list[CClass]:
        levels = (level for cls in self.classes for level in cls.lineage)
        return list(dict.fromkeys(cls for cls in levels if cls.model.module is not self.model))

    @cached_property
    def visits(self) -> dict[CClass, str]:
        """The visitor's members. An imported type's has its module's name, if it needs to."""
        members: dict[str, CClass] = {}
        for cls in [*self.classes, *self.imported_ancestors]:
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
        origin = Origin(f"the file '{model.file_name}'", model.position, model, prefixed=False)
        if self.classes:
            ends = ("_accept", "__name", "__visit", "__tagged", "__register")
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
                planned[module].claim(namespace, diagnostics)
    rules = ExternRules(planned, namespace)
    for cmodule in planned.values():
        for extern in cmodule.externs:
            rules.check(extern, diagnostics)
    return [planned[module] for module in modules]
