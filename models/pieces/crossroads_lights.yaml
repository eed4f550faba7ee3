format: 1
kind: piece
description: A junction with traffic lights.
extends: crossroads
symbols: L
control:
  rule: lights
  solid: {length: 1, width: 3}
  approach:
    props:
      - {mesh: stop_line.glb}
      - {mesh: signal_post.glb, at: [-0.2, 1.95, 0]}
    lamps:
      - {mesh: lamp.glb, signal: stop, colour: [1, 0.08, 0.06], at: [-0.2, 1.95, 4.3]}
      - {mesh: lamp.glb, signal: wait, colour: [1, 0.62, 0.05], at: [-0.2, 1.95, 3.7]}
      - {mesh: lamp.glb, signal: go, colour: [0.15, 1, 0.45], at: [-0.2, 1.95, 3.1]}
      - {mesh: arrow_lamp.glb, signal: turn-left, colour: [0.15, 1, 0.45], at: [-0.2, 1.95, 2.52],
         mirrors: true}
  crosswalk:
    props:
      - {mesh: walk_post.glb, at: [0.2, 0, 0]}
    lamps:
      - {mesh: walk_lamp.glb, signal: stop, colour: [1, 0.08, 0.06], at: [0.2, 0, 2.55]}
      - {mesh: walk_lamp.glb, signal: walk, colour: [0.15, 1, 0.45], at: [0.2, 0, 2.2]}
