"""Jinja, set up as every back end's templates expect it."""

from contextlib import suppress

import jinja2
from jinja2.bccache import Bucket

from .. import __version__
from ..base import resources
from ..capi import text


class _TemplateCache(jinja2.FileSystemBytecodeCache):
    """Compiling the templates takes longer than the rest of a small run. Saving may fail."""

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        # Jinja encodes the path as UTF-8, which fails if the locale could not decode it.
        return super().get_cache_key(name, ascii(filename))

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def make() -> jinja2.Environment:
    result = jinja2.Environment(
        loader=jinja2.FileSystemLoader(resources.TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    with suppress(OSError, RuntimeError):  # there is no private temporary folder
        result.bytecode_cache = _TemplateCache(pattern=f"refgen-{__version__}-%s.cache")
    result.filters.update(comment=text.comment, string=text.string, fill=text.fill)
    return result
