format: 1
props:
  - {mesh: lab_post.glb}
lamps:
  - {mesh: lens.glb, signal: tram, colour: [1, 1, 1], at: [0.17, 0, 5.3], size: 2}
