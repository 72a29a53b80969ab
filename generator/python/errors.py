"""The binding's exceptions."""


class BuildError(Exception):
    """A schema has mistakes, C code does not compile, or a library cannot be used."""


class RefusedError(TypeError, ValueError):
    """A value does not fit, or C refused the call for another reason. Nothing has changed."""
