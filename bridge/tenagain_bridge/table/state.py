"""The records of one table, in memory."""

from collections.abc import Iterable, Mapping
from typing import cast

from tenagain_bridge.rows import RecordRow
from tenagain_bridge.table.burdens import Burdens
from tenagain_bridge.table.entry import Entry, is_all_play
from tenagain_bridge.table.kinds import KIND_OF, KINDS, R
from tenagain_bridge.table.pieces import one_by_one
from tenagain_bridge.table.records import Disguise, Record, SavedRolls, Scene, Settings
from tenagain_bridge.table.storing.reading import decode_record, played_on
from tenagain_bridge.table.storing.revisions import LastShown
from tenagain_rules.loading import load_ruleset
from tenagain_rules.model.actor import Actor
from tenagain_rules.model.ruleset import Ruleset


class TableState:
    __slots__ = (
        "actors",
        "burdens",
        "disguises",
        "head",
        "last_shown",
        "records",
        "rules",
        "saved_rolls",
        "scene",
        "settings",
    )

    disguises: dict[str, Disguise]
    rules: Ruleset
    scene: Scene
    settings: Settings

    def __init__(self, rows: Iterable[RecordRow], head: int) -> None:
        self.head = head
        self.records: dict[str, dict[str, Record]] = {kind.collection: {} for kind in KINDS}
        for row in one_by_one(rows):
            if row.data is not None:
                self.records[row.collection][row.id] = decode_record(row.data)
        self.last_shown = LastShown()
        self.actors = self.all(Actor)
        self.saved_rolls = self.all(SavedRolls)
        self._read_table_records()
        self.burdens = Burdens(self.rules, self.actors)

    def all(self, kind: type[R]) -> Mapping[str, R]:
        """The collection that holds that kind, by id. It follows the table as it changes."""
        return cast("Mapping[str, R]", self.records[KIND_OF[kind].collection])

    def apply(self, entry: Entry) -> Entry:
        """Returns the entry with its changes whole."""
        assert entry.seq == self.head + 1, "Entries are applied in order, each once."
        is_play = is_all_play(entry.changes)
        entry = entry if is_play else played_on(entry, self.records)
        self.head = entry.seq
        self.last_shown.remember(entry)
        if is_play:
            for change in entry.changes:
                self.records["actors"][change.id] = change.after  # type: ignore[assignment]
        else:
            self._apply_changes(entry)
        return entry

    def _apply_changes(self, entry: Entry) -> None:
        rules = self.rules
        for change in one_by_one(entry.changes):
            if change.after is None:
                self.records[change.collection].pop(change.id, None)
                if change.collection == "actors":
                    self.last_shown.forget(change.id)
            else:
                self.records[change.collection][change.id] = change.after
            if change.collection == "table":
                self._read_table_records()
            elif change.collection == "actors":
                self.burdens.follow(change, rules)
        if self.rules is not rules:
            self.burdens = Burdens(self.rules, self.actors)

    def _read_table_records(self) -> None:
        self.scene = self.all(Scene)["scene"]
        self.settings = self.all(Settings)["settings"]
        self.disguises = {
            id: each for id, each in self.records["table"].items() if isinstance(each, Disguise)
        }
        self.rules = load_ruleset(self.settings.ruleset, self.settings.house)
