"""Typed, reference-counted C structs from a YAML schema."""

__version__ = "0.2.0"
