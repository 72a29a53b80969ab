"""What a schema means, once it has been checked. No C and no YAML."""

from .declarations import *  # noqa: F403
from .queries import *  # noqa: F403
