format: 1
kind: piece
description: A door for pedestrians and a garage for cars.
meshes: [house_dome.glb, house_spire.glb, house_pods.glb, house_hive.glb]
symbols: H
# The road's centre line is at y = 20. The garage has a door in and a door out, at y = 6.5.
lanes:
  drive_in: [[-1.75, 13], [-1.75, 3.25]]
  drive_out: [[1.75, 3.25], [1.75, 13]]
links:
  - {from: street, to: drive_in, via: [[-6.5, 18.25], [-1.75, 18.25, 4.75]]}
  - {from: drive_out, to: street, via: [[1.75, 18.25, 4.75], [6.5, 18.25]]}
crossings:
  - {line: [[-4.6, 15], [4.6, 15]], width: 3}
sidewalks:
  - {line: [[7, 15], [7, 1.5]], width: 2.5}
places: [[7, 2.5]]
