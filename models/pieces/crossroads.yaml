format: 1
kind: piece
description: A junction where cars go in order of arrival.
meshes: [crossroads.glb]
symbols: "+"
arms: [west, south, east, north]
lanes:
  west_in: [[-10, -1.75], [-9.5, -1.75]]
  west_out: [[-9.5, 1.75], [-10, 1.75]]
  south_in: [[1.75, -10], [1.75, -9.5]]
  south_out: [[-1.75, -9.5], [-1.75, -10]]
  east_in: [[10, 1.75], [9.5, 1.75]]
  east_out: [[9.5, -1.75], [10, -1.75]]
  north_in: [[-1.75, 10], [-1.75, 9.5]]
  north_out: [[1.75, 9.5], [1.75, 10]]
# A left turn cuts the corner, so that two opposite ones pass each other.
links:
  - {from: west_in, to: south_out, via: [[-1.75, -1.75, 4.75]]}
  - {from: west_in, to: east_out}
  - {from: west_in, to: north_out, via: [[1.75, -1.75, 10.25]]}
  - {from: south_in, to: east_out, via: [[1.75, -1.75, 4.75]]}
  - {from: south_in, to: north_out}
  - {from: south_in, to: west_out, via: [[1.75, 1.75, 10.25]]}
  - {from: east_in, to: north_out, via: [[1.75, 1.75, 4.75]]}
  - {from: east_in, to: west_out}
  - {from: east_in, to: south_out, via: [[-1.75, 1.75, 10.25]]}
  - {from: north_in, to: west_out, via: [[-1.75, 1.75, 4.75]]}
  - {from: north_in, to: south_out}
  - {from: north_in, to: east_out, via: [[-1.75, -1.75, 10.25]]}
roadway:
  - [[-10, 3.5], [-10, -3.5], [-3.5, -3.5, 3],
     [-3.5, -10], [3.5, -10], [3.5, -3.5, 3],
     [10, -3.5], [10, 3.5], [3.5, 3.5, 3],
     [3.5, 10], [-3.5, 10], [-3.5, 3.5, 3]]
sidewalks:
  - {line: [[-10, -5], [-5, -5, 1.5], [-5, -10]], width: 3}
  - {line: [[5, -10], [5, -5, 1.5], [10, -5]], width: 3}
  - {line: [[10, 5], [5, 5, 1.5], [5, 10]], width: 3}
  - {line: [[-5, 10], [-5, 5, 1.5], [-10, 5]], width: 3}
crossings:
  - {line: [[-7.75, -3.5], [-7.75, 3.5]], width: 2.5}
  - {line: [[3.5, -7.75], [-3.5, -7.75]], width: 2.5}
  - {line: [[7.75, 3.5], [7.75, -3.5]], width: 2.5}
  - {line: [[-3.5, 7.75], [3.5, 7.75]], width: 2.5}
