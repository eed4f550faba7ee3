format: 1
kind: piece
description: A tall house, for a city's centre.
extends: house
meshes: [tower_needle.glb, tower_terraces.glb, tower_twins.glb, tower_saucers.glb]
symbols: B
