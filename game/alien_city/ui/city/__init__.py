"""The control room: a running city, and the tools that watch and change it."""
