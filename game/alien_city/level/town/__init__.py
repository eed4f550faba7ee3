"""The generator of irregular towns. A cell is column + row * 1j here, and so is a step."""
