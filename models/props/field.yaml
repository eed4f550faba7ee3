format: 1
kind: prop
description: Glowing crops.
meshes: [field_lime.glb, field_gold.glb, field_cyan.glb]
symbols: A
