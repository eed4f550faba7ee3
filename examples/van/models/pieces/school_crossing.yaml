# A crosswalk with stop signs, drawn as ~ on the map.
format: 1
kind: piece
description: A crosswalk where every car stops.
extends: [crossroads_stop, crosswalk]   # the signs of the first, on the road of the second
symbols: "~"
