"""The tree panel: one node graph in which to watch and edit the agents' behavior."""
