"""A module as its two templates read it."""

from functools import cached_property

from ...capi import text
from ...capi.classes import CClass
from ...capi.functions import Function
from ...capi.kinds.containers import ListField, SignalField
from ...capi.methods import Implementation
from ...capi.module import CModule
from .classes import Layout
from .upcasts import upcasts_of


class Unit:
    def __init__(self, module: CModule) -> None:
        self._module = module
        self._layouts: dict[CClass, Layout] = {}
        self.layouts = [self._layout(cls) for cls in module.classes]
        self.upcasts = upcasts_of(module)
        self.record = f"ref__module_{module.stem}"

    def _layout(self, cls: CClass) -> Layout:
        if cls not in self._layouts:
            self._layouts[cls] = Layout(cls, self._layout(cls.parent) if cls.parent else None)
        return self._layouts[cls]

    @property
    def runtime_part(self) -> str | None:
        """The highest part of the runtime that its code calls, unless the core is enough."""
        classes = self._module.classes
        signals = any(isinstance(f, SignalField) for cls in classes for f in cls.fields)
        if signals or any(cls.is_callback for cls in classes):
            return "events"
        if any(each.is_graph or each.cls.model.immutable for each in self.layouts):
            return "graph"
        return "containers" if self._module.model.tracked else None

    @property
    def runtime_header(self) -> str:
        return f"ref/{self.runtime_part or 'generated'}.h"

    @property
    def source_includes(self) -> list[str]:
        """An extern names one header, and `copy: strdup, free: free` would need two."""
        frees = any(extern.model.free == "free" for extern in self._module.externs)
        wanted = frees and "<stdlib.h>" not in self._module.includes
        return ["<stdlib.h>", "<string.h>"] if wanted else ["<string.h>"]

    @cached_property
    def meets_deprecated(self) -> bool:
        return any(module.deprecates for module in self._module.model.closure)

    @property
    def lists(self) -> list[ListField]:
        return [f for cls in self._module.classes for f in cls.fields if isinstance(f, ListField)]

    @property
    def thunks(self) -> list[Implementation]:
        """The implementations, some of them imported, that this module's method tables name."""
        return list(dict.fromkeys(own for each in self.layouts for own in each.method_table))

    @property
    def class_addresses(self) -> list[str]:
        return [f"&{cls.class_object}" for cls in self._module.classes]

    @property
    def enum_addresses(self) -> list[str]:
        return [f"&{enum.descriptor}" for enum in self._module.enums]

    @property
    def first_tagged(self) -> CClass | None:
        tagged = (cls for cls in self._module.classes if cls.model.json_tag_key is not None)
        return next(tagged, None)

    def definition(self, function: Function) -> str:
        """Parentheses keep a macro of the same name from expanding."""
        name = f"({function.name})" if function.name in self.upcasts else function.name
        return text.fill(f"{function.result.type}{name}(", function.declarations, ") {")
