format: 1
kind: piece
description: A road with a lane each way.
meshes: [straight.glb]
symbols: "-|+SLO"
arms: [east, west]
frontage: true
lanes:
  eastbound: [[-10, -1.75], [10, -1.75]]
  westbound: [[10, 1.75], [-10, 1.75]]
roadway:
  - [[-10, -3.5], [10, -3.5], [10, 3.5], [-10, 3.5]]
sidewalks:
  - {line: [[-10, -5], [10, -5]], width: 3}
  - {line: [[-10, 5], [10, 5]], width: 3}
