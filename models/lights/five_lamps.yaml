# The light of the signal lab. From its foot: x away from the viewer, y to the right, z up.
format: 1
props:
  - {mesh: lab_post.glb}
lamps:
  - {mesh: lens.glb, signal: stop, colour: [1, 0.08, 0.06], at: [0.17, 0, 5.3], size: 2}
  - {mesh: lens.glb, signal: wait, colour: [1, 0.62, 0.05], at: [0.17, 0, 4.1], size: 2}
  - {mesh: lens.glb, signal: go, colour: [0.15, 1, 0.45], at: [0.17, 0, 2.9], size: 2}
  - {mesh: arrow_lamp.glb, signal: turn-left, colour: [0.15, 1, 0.45], at: [0.17, -1.2, 2.9], size: 2}
  - {mesh: bicycle_lamp.glb, signal: bicycle, colour: [0.3, 0.8, 1], at: [0.17, 1.2, 2.9], size: 2}
