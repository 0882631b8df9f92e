"""A handler for each command, in a file for each family. Importing a file registers its handlers."""

from tenagain_bridge.table.decide import (  # noqa: F401
    actors,
    answers,
    attacks,
    cards,
    characters,
    combat,
    conditions,
    contests,
    corrections,
    describing,
    downtime,
    encounters,
    extended,
    groups,
    hits,
    inbox,
    log,
    moves,
    odds,
    powers,
    prices,
    purchases,
    rehearsals,
    requests,
    resources,
    rolls,
    rulings,
    settings,
    sharing,
    undo,
    users,
    vehicles,
)
from tenagain_bridge.table.decide.registry import HANDLERS, PHASED_HANDLERS, REPLIERS

__all__ = ["HANDLERS", "PHASED_HANDLERS", "REPLIERS"]
