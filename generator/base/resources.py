"""Where the templates, the runtime's sources and the standard schema are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]

# A wheel holds these folders inside the package; a checkout holds them beside it.
_ROOT = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent

TEMPLATES = _ROOT / "templates"
RUNTIME = _ROOT / "runtime"
STANDARD_SCHEMA = _ROOT / "schema" / "ref_values.yaml"
