format: 1
kind: prop
description: Trees.
meshes: [grove_bulbs.glb, grove_parasols.glb, grove_mixed.glb]
symbols: T
