"""A table's records as one command changes them. The table's own are left as they are."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from typing import Any

from tenagain_bridge.table.entry import Change, change_of
from tenagain_bridge.table.kinds import KIND_OF, R
from tenagain_bridge.table.pieces import give_way
from tenagain_bridge.table.records import Action, Record
from tenagain_bridge.table.state import TableState
from tenagain_bridge.table.steps import AnyEffect, Step, actor_after, applied
from tenagain_rules.errors import NotFound
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.combat import Combat
from tenagain_rules.model.dice import Dice
from tenagain_rules.model.events import ActorEvent
from tenagain_rules.model.ride import Ride
from tenagain_rules.model.ruleset import Kept, Play


class WorkingCopy(Play):
    __slots__ = (
        "_changed",
        "_changed_actors",
        "_fights",
        "_rides",
        "_stored_actors",
        "share",
        "state",
        "steps",
    )

    def __init__(self, state: TableState, dice: Dice) -> None:
        super().__init__(state.rules, dice)
        self.state = state
        self.share: int | None = None  # Of a hit, while it lands.
        self.steps: list[Step] = []
        self._stored_actors = state.actors
        self._changed_actors: dict[str, Actor | None] = {}
        # As they are now, since every attack asks after them again and again.
        self._fights: Mapping[str, Any] = state.records["combats"]
        self._rides: Mapping[str, Any] = state.records["rides"]
        # Like the state's records. None: removed.
        self._changed: dict[str, dict[str, Any]] = {"actors": self._changed_actors}

    @abstractmethod
    def no_such_actor(self, id: str) -> NotFound: ...

    def get(self, kind: type[R], id: str) -> R | None:
        record = self.record(KIND_OF[kind].collection, id)
        return record if isinstance(record, kind) else None

    def record(self, collection: str, id: str) -> Record | None:
        changed: dict[str, Record | None] | None = self._changed.get(collection)
        return changed[id] if changed and id in changed else self.state.records[collection].get(id)

    def all(self, kind: type[R]) -> dict[str, R]:
        collection = KIND_OF[kind].collection
        records = self.state.records[collection] | self._changed.get(collection, {})
        return {id: record for id, record in records.items() if isinstance(record, kind)}

    def changed_actors(self) -> list[str]:
        """Those that are still there."""
        return list(filter(self._changed_actors.get, self._changed_actors))

    def changes(self) -> tuple[Change, ...]:
        changes = []
        for collection, records in self._changed.items():
            for id in records:
                changes.append(change_of(collection, id, self.state.records[collection].get(id), records[id]))
        return tuple(changes)

    def count(self, kind: type[Record]) -> int:
        """Of its collection. Unlike `all`, it takes no longer at a crowded table."""
        collection = KIND_OF[kind].collection
        stored, changed = self.state.records[collection], self._changed.get(collection, {})
        return len(stored) + sum((record is not None) - (id in stored) for id, record in changed.items())

    def check_room(self, kind: type[Record]) -> None:
        """Refuses if the table can hold no more of that kind."""
        limit = KIND_OF[kind].limit
        if limit and self.count(kind) >= limit.most:
            raise limit.problem(f"{limit.rule} {limit.advice}")

    def put(self, id: str, record: Record) -> None:
        self.replace(KIND_OF[type(record)].collection, id, record)

    def drop(self, kind: type[Record], id: str) -> None:
        self.replace(KIND_OF[kind].collection, id, None)

    def replace(self, collection: str, id: str, record: Record | None) -> None:
        self._changed.setdefault(collection, {})[id] = record
        if collection == "combats":
            self._fights = self.all(Combat)
        elif collection == "rides":
            self._rides = self.all(Ride)

    def step(self, collection: str, id: str, effect: AnyEffect) -> None:
        give_way()
        self.replace(collection, id, applied(effect, self.record(collection, id), self.rules))
        self.steps.append(Step(collection, id, effect, self.share is not None, self.share or 0))

    def change(self, id: str, event: ActorEvent) -> None:
        give_way()
        actors, share = self._changed_actors, self.share
        was = actors[id] if id in actors else self._stored_actors.get(id)
        actors[id] = actor_after(event, was, self.rules)
        self.steps.append(Step("actors", id, event, share is not None, share or 0))

    def actor(self, id: str) -> Actor:
        actor = self._changed_actors[id] if id in self._changed_actors else self._stored_actors.get(id)
        if actor is None:
            raise self.no_such_actor(id)
        return actor

    def fight_of(self, id: str) -> Combat | None:
        fights: Collection[Combat] = self._fights.values()
        for combat in fights:
            if id in combat.members:
                return combat
        return None

    def ride(self, vehicle: str) -> Ride | None:
        return self._rides.get(vehicle)

    def rides(self) -> Collection[Ride]:
        return self._rides.values()

    def is_helping(self, id: str) -> bool:
        return any(action.status == "open" and id in action.helpers for action in self.all(Action).values())

    def keep(self, record: Kept) -> Kept:
        self.put(record.id if isinstance(record, Combat) else record.vehicle, record)
        return record
