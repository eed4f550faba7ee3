format: 1
kind: piece
description: A junction with stop signs.
extends: crossroads
symbols: S
control:
  rule: stop
  solid: {length: 1, width: 3}
  approach:
    props:
      - {mesh: stop_line.glb}
      - {mesh: stop_sign.glb, at: [-0.2, 1.95, 0]}
