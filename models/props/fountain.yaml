format: 1
kind: prop
description: A paved square with a fountain.
meshes: [fountain.glb]
symbols: F
