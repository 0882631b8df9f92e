"""A table away from a bridge: its export file, the check of its dice, and its log for reading."""
