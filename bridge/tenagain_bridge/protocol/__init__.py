"""The one definition of the wire: what clients send, and what they are shown."""

VERSION = 1
