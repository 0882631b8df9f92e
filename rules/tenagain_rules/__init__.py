"""World of Darkness rules as pure functions."""
