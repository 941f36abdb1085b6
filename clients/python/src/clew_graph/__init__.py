"""Clew's library for Python. Each project or memory runs a `clew serve --mcp` child until it is closed."""

from ._errors import ClewError
from ._methods import Memory, Project
from ._open import open_memory, open_project

__all__ = ["ClewError", "Memory", "Project", "open_memory", "open_project"]
