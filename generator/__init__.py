"""Typed, reference-counted C structs from a YAML schema."""

__version__ = "0.1.0"
