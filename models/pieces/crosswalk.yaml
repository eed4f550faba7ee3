format: 1
kind: piece
description: A road with a crosswalk.
extends: straight
meshes: [crosswalk.glb]
symbols: "="
frontage: false
lanes:
  west_in: [[-10, -1.75], [-2, -1.75]]
  east_out: [[2, -1.75], [10, -1.75]]
  east_in: [[10, 1.75], [2, 1.75]]
  west_out: [[-2, 1.75], [-10, 1.75]]
links:
  - {from: west_in, to: east_out}
  - {from: east_in, to: west_out}
crossings:
  - {line: [[0, -3.5], [0, 3.5]], width: 3}
