"""One model of any number of types, written both as a refgen schema and as a .proto file."""

from pathlib import Path

# name, refgen's type, protobuf's type
_FIELDS = (
    ("id", "int64", "int64"),
    ("rank", "int32", "int32"),
    ("weight", "double", "double"),
    ("active", "bool", "bool"),
    ("name", "string", "string"),
    ("payload", "bytes", "bytes"),
    ("owner", "optional<{other}>", "{other}"),
    ("parts", "list<{other}>", "repeated {other}"),
)


def write(folder: Path, type_count: int) -> tuple[Path, Path]:
    """Write model.yaml and model.proto, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    schema, proto = folder / "model.yaml", folder / "model.proto"
    numbers = range(type_count)
    schema.write_text("types:\n" + "".join(map(_refgen_type, numbers)), encoding="utf-8")
    proto.write_text('syntax = "proto3";\n' + "".join(map(_message, numbers)), encoding="utf-8")
    return schema, proto


def _spell(field_type: str, number: int) -> str:
    """Each type refers to the one with half its number."""
    return field_type.format(other=f"Record{number // 2}")


def _refgen_type(number: int) -> str:
    fields = "".join(f"      {name}: {_spell(kind, number)}\n" for name, kind, _ in _FIELDS)
    return f"  Record{number}:\n    fields:\n{fields}"


def _message(number: int) -> str:
    fields = "".join(
        f"  {_spell(kind, number)} {name} = {tag};\n"
        for tag, (name, _, kind) in enumerate(_FIELDS, start=1)
    )
    return f"message Record{number} {{\n{fields}}}\n"
