"""The only way out: all that a viewer is sent is built here, from what they may see."""
