"""A whole test program, as its template reads it."""

from ...capi import names
from ...capi.module import CModule
from ...model import ObjectType
from .cases import cases_of
from .classes import TypeDescription
from .context import Context
from .naming import Declared


class Program:
    def __init__(self, module: CModule, declared: Declared) -> None:
        context = Context(module, declared)
        self.name = module.model.name
        self.file_name = module.model.file_name
        self.local = context.local
        self.hidden_by_cmocka = context.names.hidden_by_cmocka

        # The module's own types, and the imported ones that they can reach.
        described: dict[ObjectType, TypeDescription] = {}
        for type_ in module.model.types:
            context.describe(type_)
        while context.undescribed:
            type_ = context.undescribed.pop()
            described[type_] = TypeDescription(module.all_classes[type_], context)
        self.types = [described[type_] for type_ in context.types if type_ in described]
        self.distant = {context.descriptions[t]: names.class_object(t) for t in context.distant}

        suites = (described[type_] for type_ in module.model.types)
        self.suites = [(type_, cases) for type_ in suites if (cases := cases_of(type_, context))]

        self.helpers = context.values.helpers
        for description in self.types:
            description.finish(described)
