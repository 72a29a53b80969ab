"""Writes a program that uses the whole C API of some schemas, and prints all that it learns.

Compiled with -DSTORE, it also prints the JSON of its objects, in lines that start with `stored`.
"""

from itertools import count

from generator.capi import names
from generator.capi.functions import Access
from generator.model import ArrayOf

START = r"""
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include "random_externs.h"
#include "ref_json.h"
#include "ref_values.h"

static int the_depth;
static const Ref *the_self;

static void say_object(const void *given) {
    const Ref *it = given;
    printf(" %s %d", it ? ref_class_name(ref_class_of(it)) : "none", it == the_self);
}

static void say_stored(const void *given) {
#ifdef STORE
    const Ref *it = given;
    for (unsigned how = 0; how <= REF_JSON_GRAPH; how += REF_JSON_GRAPH) {
        const RefString *json = ref_json_write(it, how ? how : REF_JSON_TREE, NULL);
        if (json) {
            printf("\nstored %s %u %s\n", ref_class_name(ref_class_of(it)), how,
                   ref_string_get_value(json));
        }
    }
#endif
}
"""
UNTRIED = ("_take_", "_sort", "_next", "_items")  # but their siblings, with the same types, are


class Caller:
    def __init__(self, modules):
        self.modules = modules
        self.classes = {cls.name: cls for cls in modules[0].all_classes.values()}
        self.own = [cls for module in modules for cls in module.classes]
        self.enums = {each.name: each for module in modules for each in module.enums}
        self.structs = {each.name: each for module in modules for each in module.structs}
        self.serial = count(1)

    def text(self):
        lines = [START, *(f'#include "{module.model.name}.h"' for module in self.modules)]
        made = [cls for cls in self.own if cls.constructors]
        lines += [f"static void *make_{cls.name}(void);" for cls in made]
        for cls in self.own:
            lines += map(self.definition, cls.users_functions)
        for cls in made:
            lines += [*self.maker(cls), *self.reader(cls), *self.user(cls)]
        lines.append("int main(void) {")
        lines += [f"    use_{cls.name}();" for cls in made]
        for enum in self.enums.values():
            for constant, _ in enum.constants:
                name = f"{enum.name_function}({constant})"
                lines.append(f"    {self.say(enum.name, constant)} puts({name});")
        return "\n".join([*lines, "    return 0;", "}", ""])

    # Values

    def sample(self, type_, braces=False):
        """Each differs from the last, so that two that change places show."""
        type_, number = type_.strip(), next(self.serial)
        if enum := self.enums.get(type_):
            return enum.constants[number % len(enum.constants)][0]
        if struct := self.structs.get(type_):
            members = (self.member_sample(member) for member in struct.members)
            return f"{'' if braces else f'({type_})'}{{{', '.join(members)}}}"
        wanted = self.classes.get(type_.removesuffix(" *"))
        if wanted and wanted.model.module.standard:
            return (
                'ref_string_create("it")'
                if wanted.name == "RefString"
                else f"{wanted.stem}_create()"
            )
        if wanted or type_ == "Ref *":
            fitting = [
                f"make_{cls.name}()"
                for cls in self.own
                if cls.constructors
                and (
                    not wanted or wanted in cls.lineage or wanted.model in cls.model.all_interfaces
                )
            ] or ["NULL"]
            return f"({type_}){fitting[number % len(fitting)]}"
        return {
            "bool": str(number % 2),
            "size_t": "0",
            "const char *": f'"text{number}"',
            "RefBytes": f'(RefBytes){{(const uint8_t *)"bytes", {number % 5}}}',
            "struct handle *": "&(struct handle){1}",
            "Extent": "(Extent){1, 2}",
            "RawHandler": "NULL",
            "float": f"{number}.5f",
            "double": f"{number}.1",
        }.get(type_) or self.integer(type_, number)

    def integer(self, type_, number):
        limit = type_.removesuffix("_t").upper()
        return [str(number % 100), f"{limit}_MAX", "0" if "u" in type_ else f"{limit}_MIN"][
            number % 3
        ]

    def member_sample(self, member):
        if not isinstance(member.field.type, ArrayOf):
            return self.sample(member.item.type, braces=True)
        items = (self.sample(member.item.type, True) for _ in range(member.field.type.length))
        return f"{{{', '.join(items)}}}"

    def say(self, type_, value):
        type_ = type_.strip()
        if struct := self.structs.get(type_):
            return " ".join(
                self.say(
                    m.item.type, f"({value}).{m.name}{'[0]' * isinstance(m.field.type, ArrayOf)}"
                )
                for m in struct.members
            )
        if type_ == "const char *":
            return f'printf(" %s", {value} ? {value} : "none");'
        if type_ == "Ref *" or type_.removesuffix(" *") in self.classes:
            return f"say_object({value});"
        if type_ in ("struct handle *", "RawHandler"):
            return f'printf(" %d", {value} != NULL);'
        part = {"RefBytes": ".size", "Extent": ".width"}.get(type_, "")
        return f'printf(" %Lg", (long double)({value}){part});'

    # Functions

    def call(self, function, cls=None, on="it"):
        arguments = [self.sample(parameter.type) for parameter in function.parameters]
        arguments[:0] = [f"{cls.upcast}({on})"] if function.receiver else []
        call, result = f"{function}({', '.join(arguments)})", function.result.type
        said = (
            f"{call};" if result == "void " else f"{result}got = {call}; {self.say(result, 'got')}"
        )
        return f'    {{ printf("\\n{function}"); {said} }}'

    def definition(self, function, head=None):
        parameters = (each for each in function.parameters if "_on_" not in function.name)
        said = " ".join(self.say(each.type, each.name) for each in parameters)
        result = function.result.type
        end = {"void ": "", "bool ": "return true;"}.get(
            result, f"static {result}zero_; return zero_;"
        )
        head = head or f"{function}({', '.join(function.declarations)})"
        return f'{result}{head} {{ printf(" [{function}]"); {said} {end} }}'

    def maker(self, cls):
        if cls.is_callback:
            call = cls.methods[0].function
            declared = ", ".join([*call.declarations[1:], "void *its_context"])
            yield "static " + self.definition(call, f"answer_{cls.name}({declared})")
            creates = [f"{cls.constructors[0].create}(answer_{cls.name}, NULL, NULL)"]
        else:
            creates = [
                f"{each.create}({', '.join(self.sample(p.type) for p in each.create.parameters)})"
                for each in cls.constructors
            ]
        yield f"static void *make_{cls.name}(void) {{"
        yield "    static int its_turn; void *it = NULL; the_depth++;"
        yield f"    switch (the_depth > 6 ? -1 : its_turn++ % {len(creates)}) {{"
        yield from (f"    case {n}: it = {create}; break;" for n, create in enumerate(creates))
        yield "    }\n    the_depth--; return it;\n}"

    def accessors(self, cls, access):
        return [
            (function, level)
            for level in cls.lineage
            for field in level.fields
            for function in field.functions
            if function.receiver.access is access and not any(w in function.name for w in UNTRIED)
        ]

    def reader(self, cls):
        yield f"static void read_{cls.name}({cls.name} *it) {{"
        yield from (self.call(*each) for each in self.accessors(cls, Access.READS))
        yield from [self.call(cls.case_function, cls)] if cls.is_union else []
        yield "}"

    def user(self, cls):
        yield f"static void use_{cls.name}(void) {{"
        yield f"    {cls.name} *it = make_{cls.name}(), *its_copy = NULL;"
        yield "    if (!it) return;\n    the_self = REF(it); (void)its_copy;"
        yield f"    read_{cls.name}(it); say_stored(it);"
        changes = self.accessors(cls, Access.CHANGES) + self.accessors(cls, Access.BUILDS)
        filling = [
            each for each in changes if not any(w in each[0].name for w in ("_clear", "_remove"))
        ]
        for function, level in [*changes, *filling]:
            yield f"    its_copy = {cls.clones[1]}(it);" if cls.clones else ""
            yield self.call(function, level)
            yield '    printf(" %d", ref_equal(it, its_copy));'
            yield f"    read_{cls.name}(it); say_stored(it);" if cls.is_union else ""
        yield f"    read_{cls.name}(it); say_stored(it);"
        if cls.clones:
            yield f"    if ((its_copy = {cls.clones[1]}(it))) {{ read_{cls.name}(its_copy);"
            for function, level in self.accessors(cls, Access.READS):
                if function.result.type.removesuffix(" *") in ("Ref", *self.classes):
                    arguments = "".join(f", {self.sample(p.type)}" for p in function.parameters)
                    both = (
                        f"{function}({level.upcast}({on}){arguments})" for on in ("it", "its_copy")
                    )
                    yield f'    printf(" %d", {" == ".join(both)});'
            yield "    }"
        interfaces = [self.classes[names.type_name(each)] for each in cls.model.all_interfaces]
        for level in [*cls.lineage, *interfaces]:
            yield f"    say_object({level.upcast}(it));"
            yield from (self.call(method.function, level) for method in level.dispatchers)
        module = next(module for module in self.modules if cls in module.classes)
        if cls in module.visited:
            visitor = f"&({module.visitor}){{.{module.visits[cls]} = NULL}}"
            yield f"    {module.accept_function}(REF(it), {visitor}, NULL);"
        yield "}"
