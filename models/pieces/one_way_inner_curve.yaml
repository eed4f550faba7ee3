format: 1
kind: piece
extends: curve
meshes: [one_way_inner_curve.glb]
arms: [west, south]
one_way: true
lanes:
  inner: [[-10, -1.75], [-1.75, -1.75, 8.25], [-1.75, -10]]
