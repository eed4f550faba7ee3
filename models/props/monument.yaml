format: 1
kind: prop
description: A landmark, seen from afar.
meshes: [monument.glb]
symbols: M
