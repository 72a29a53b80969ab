"""How large a schema may be. docs/schema.md states each of these."""

MIB = 1 << 20

# For each file. They bound the generator's time and memory.
FILE_BYTES = 16 * MIB
ALIASED_TEXT = 64 * MIB
NODES = 2_000_000
NESTING = 32
DECLARATIONS = 20_000
DEFAULT_VALUES = 2_000_000
NAME_LENGTH = 255

# For each declaration. They keep the generated code within what compilers take, on 32 bits too.
INHERITANCE = 64
ARRAY_LENGTH = 65_536
STRUCT_NESTING = 32
STRUCT_BYTES = 1 * MIB
OBJECT_BYTES = 64 * MIB
PARAMETERS = 30_000

# The refusals that two stages can give, each as a message and a hint.
SPLIT = "split it into files that import each other"
TOO_MANY_DECLARATIONS = (
    f"the file has more than the limit of {DECLARATIONS:,} declarations",
    SPLIT,
)
TOO_MANY_NODES = (
    f"the file has more than the limit of {NODES:,} YAML nodes",
    "an alias counts as all the nodes that it stands for",
)
TOO_DEEP = (f"YAML nesting is deeper than the limit of {NESTING} levels", None)
