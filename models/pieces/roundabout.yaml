format: 1
kind: piece
description: A junction round an island, where cars can also turn back.
extends: crossroads
meshes: [roundabout.glb]
symbols: O
# Each way round the island is one link, granted whole. So no car stops in the circle, and it
# cannot lock.
links:
  - {from: west_in, to: south_out, via: [[-1.75, -1.75, 6.7]]}
  - {from: west_in, to: east_out,
     via: [[-5.715, -1.75, 7], [0, -7.35, 5.25], [5.715, -1.75, 7]]}
  - {from: west_in, to: north_out,
     via: [[-5.715, -1.75, 7], [0.038, -7.387, 5.25], [7.387, -0.038, 5.25], [1.75, 5.715, 7]]}
  - {from: west_in, to: west_out,
     via: [[-5.715, -1.75, 7], [0.05, -7.399, 5.25], [7.399, 0, 5.25], [0.05, 7.399, 5.25], [-5.715, 1.75, 7]]}
  - {from: south_in, to: east_out, via: [[1.75, -1.75, 6.7]]}
  - {from: south_in, to: north_out,
     via: [[1.75, -5.715, 7], [7.35, 0, 5.25], [1.75, 5.715, 7]]}
  - {from: south_in, to: west_out,
     via: [[1.75, -5.715, 7], [7.387, 0.038, 5.25], [0.038, 7.387, 5.25], [-5.715, 1.75, 7]]}
  - {from: south_in, to: south_out,
     via: [[1.75, -5.715, 7], [7.399, 0.05, 5.25], [0, 7.399, 5.25], [-7.399, 0.05, 5.25], [-1.75, -5.715, 7]]}
  - {from: east_in, to: north_out, via: [[1.75, 1.75, 6.7]]}
  - {from: east_in, to: west_out,
     via: [[5.715, 1.75, 7], [0, 7.35, 5.25], [-5.715, 1.75, 7]]}
  - {from: east_in, to: south_out,
     via: [[5.715, 1.75, 7], [-0.038, 7.387, 5.25], [-7.387, 0.038, 5.25], [-1.75, -5.715, 7]]}
  - {from: east_in, to: east_out,
     via: [[5.715, 1.75, 7], [-0.05, 7.399, 5.25], [-7.399, 0, 5.25], [-0.05, -7.399, 5.25], [5.715, -1.75, 7]]}
  - {from: north_in, to: west_out, via: [[-1.75, 1.75, 6.7]]}
  - {from: north_in, to: south_out,
     via: [[-1.75, 5.715, 7], [-7.35, 0, 5.25], [-1.75, -5.715, 7]]}
  - {from: north_in, to: east_out,
     via: [[-1.75, 5.715, 7], [-7.387, -0.038, 5.25], [-0.038, -7.387, 5.25], [5.715, -1.75, 7]]}
  - {from: north_in, to: north_out,
     via: [[-1.75, 5.715, 7], [-7.399, -0.05, 5.25], [0, -7.399, 5.25], [7.399, -0.05, 5.25], [1.75, 5.715, 7]]}
roadway:
  - [[-10, 3.5], [-10, -3.5], [-3.5, -3.5, 4.9],
     [-3.5, -10], [3.5, -10], [3.5, -3.5, 4.9],
     [10, -3.5], [10, 3.5], [3.5, 3.5, 4.9],
     [3.5, 10], [-3.5, 10], [-3.5, 3.5, 4.9]]
sidewalks:
  - {line: [[-10, -5], [-5, -5, 3.4], [-5, -10]], width: 3}
  - {line: [[5, -10], [5, -5, 3.4], [10, -5]], width: 3}
  - {line: [[10, 5], [5, 5, 3.4], [5, 10]], width: 3}
  - {line: [[-5, 10], [-5, 5, 3.4], [-10, 5]], width: 3}
crossings:
  - {line: [[-8.35, -3.55], [-8.35, 3.55]], width: 2.2}
  - {line: [[3.55, -8.35], [-3.55, -8.35]], width: 2.2}
  - {line: [[8.35, 3.55], [8.35, -3.55]], width: 2.2}
  - {line: [[-3.55, 8.35], [3.55, 8.35]], width: 2.2}
