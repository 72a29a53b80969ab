"""Runs inside gdb: holds the printer's layouts and constants against those of described.c."""

import gdb

STEPPED_OVER = {"Ref", "Ref__Field", "Ref__EnumValue", "Ref__Table", "Entry"}


def differences(printer):
    constants = gdb.parse_and_eval("constants")
    for index in range(constants.type.range()[1] + 1):
        name = constants[index]["name"].string()
        if constants[index]["value"] != printer[name.removeprefix("REF__")]:
            yield name
    for name in printer["LAYOUTS"]:
        packing, members = printer["layout"](name)
        size = gdb.lookup_type(name).sizeof
        if size < packing.size or (name in STEPPED_OVER and size != packing.size):
            yield f"the size of {name}"
            continue
        pattern = bytes(range(1, size + 1))
        real = gdb.Value(pattern, gdb.lookup_type(name))
        for member, number in zip(members, packing.unpack_from(pattern), strict=True):
            if type(number)(int(real[member])) != number:
                yield f"{name}.{member}"
