"""The model of the level editor: drafts, brushes, undo and problems. It draws nothing."""
