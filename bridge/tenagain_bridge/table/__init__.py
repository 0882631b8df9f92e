"""One table's state and decisions, with no I/O: the server stores what it decides, then applies it."""

from tenagain_bridge.table.announcement import Announcement
from tenagain_bridge.table.bulk import Bulk
from tenagain_bridge.table.decide.settings import new_seeds
from tenagain_bridge.table.draft import World
from tenagain_bridge.table.entry import Entry
from tenagain_bridge.table.founding import Founding, found_table, sample_commands
from tenagain_bridge.table.past import NO_ENTRIES, EntriesNeeded, Exhausted, Past
from tenagain_bridge.table.phases import Phased, at_one_go
from tenagain_bridge.table.storing.reading import LogReader, decode_entry
from tenagain_bridge.table.storing.writing import entry_row, making_row, record_row
from tenagain_bridge.table.table import Decision, Table
from tenagain_bridge.table.viewer import BRIDGE, BYSTANDER, Viewer

__all__ = [
    "BRIDGE",
    "BYSTANDER",
    "NO_ENTRIES",
    "Announcement",
    "Bulk",
    "Decision",
    "EntriesNeeded",
    "Entry",
    "Exhausted",
    "Founding",
    "LogReader",
    "Past",
    "Phased",
    "Table",
    "Viewer",
    "World",
    "at_one_go",
    "decode_entry",
    "entry_row",
    "found_table",
    "making_row",
    "new_seeds",
    "record_row",
    "sample_commands",
]
