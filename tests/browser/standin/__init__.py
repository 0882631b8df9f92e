"""A stand-in for Foundry VTT v13 and v14. README.md says what it models."""

from tests.browser.standin.tab import Tab
from tests.browser.standin.world import Token, World

__all__ = ["Tab", "Token", "World"]
