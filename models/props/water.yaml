format: 1
kind: prop
description: A pond. Side by side, they run together into lakes and rivers.
meshes: [water.glb, water_lilies.glb]
symbols: W
