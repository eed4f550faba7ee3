format: 1
kind: piece
extends: crosswalk
meshes: [one_way_crosswalk.glb]
arms: [west, east]
one_way: true
lanes:
  west_in: [[-10, -1.75], [-2, -1.75]]
  east_out: [[2, -1.75], [10, -1.75]]
links:
  - {from: west_in, to: east_out}
