format: 1
kind: piece
description: Pedestrians stay here a while.
meshes: [park.glb]
symbols: P
# The road's centre line is at y = 20.
sidewalks:
  - {line: [[0, 15], [0, -7]], width: 3}
  - {line: [[-7, 0], [7, 0]], width: 3}
places: [[-5.5, 0], [5.5, 0], [0, -5.5]]
