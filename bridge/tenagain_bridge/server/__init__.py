"""Connections, the tables in memory, HTTP and limits."""
