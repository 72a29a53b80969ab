"""File names as text. Schemas and generated code spell them in UTF-8, whatever the locale."""

import os
from pathlib import Path


def from_text(text: str) -> Path:
    return Path(os.fsdecode(text.encode()))


def as_text(path: Path | str) -> str:
    return os.fsencode(path).decode(errors="surrogateescape")
