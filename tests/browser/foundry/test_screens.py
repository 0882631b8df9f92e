"""The module's own part of every screen, in Foundry's light and dark themes."""

import pytest

from tests.browser.audit import findings
from tests.browser.foundry.tour import tour

OURS = ".tenagain, .tenagain-hud, .tenagain-light"


@pytest.mark.parametrize(
    ("generation", "theme", "ruleset"), [(13, "light", "deepblack"), (14, "dark", "nwod")]
)
def test_every_screen_is_accessible(foundry, generation, theme, ruleset, bridge):
    screens = tour(foundry(generation=generation), bridge, ruleset, theme)
    found = {name: findings(page, OURS) for name, page in screens}
    assert {"connect", "attack", "prompt", "gm-log"} <= found.keys()
    assert {name: faults for name, faults in found.items() if faults} == {}
