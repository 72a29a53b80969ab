"""Headers and sources."""

from ...capi.module import CModule
from ..environment import environment


def module_files(module: CModule) -> dict[str, str]:
    """The text of each file, by its path in the output folder."""
    templates = {end: environment().get_template(f"module.{end}.j2") for end in ("h", "c")}
    return {f"{module.model.name}.{end}": templates[end].render(module=module) for end in templates}
