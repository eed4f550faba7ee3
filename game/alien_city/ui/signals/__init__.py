"""The editor of signal plans, for the city, the level editor and the signal lab."""
