"""The command: its arguments, and the files that it writes."""

from .main import main, run

__all__ = ["main", "run"]
