"""Plays whole evenings from a seed through the real rooms, tables and SQL, and checks every step."""
