format: 1
kind: piece
description: One arrow makes its street one-way, from junction to junction.
extends: straight
meshes: [one_way.glb]
symbols: "<>^v-|+SLO"
arms: [west, east]
one_way: true
lanes:
  eastbound: [[-10, -1.75], [10, -1.75]]
