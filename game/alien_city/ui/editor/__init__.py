"""The level editor's window: its scene, panels and keys."""
