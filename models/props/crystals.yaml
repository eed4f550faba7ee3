format: 1
kind: prop
description: An outcrop of glowing crystals.
meshes: [crystals_tall.glb, crystals_low.glb]
symbols: C
