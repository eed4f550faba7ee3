format: 1
kind: piece
extends: curve
meshes: [one_way_outer_curve.glb]
arms: [south, west]
one_way: true
lanes:
  outer: [[1.75, -10], [1.75, 1.75, 11.75], [-10, 1.75]]
