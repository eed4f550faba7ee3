format: 1
name: Marché
map: |
  .H.H.H.P.
  +-=-L---+
  |H.H|H.Hv
  |.T.|...v
  +---S---+
  .H.H.H.H
settings:
  number_of_cars: 12
  hourly_demand: workday
  start_hour: 7.5
  car_prefabs: [miner, speedster]
  car_trees: 80% car.xml + 20% reckless.xml
  driving_side: right
pieces:
  - {at: [7, 5], name: Market, weight: 8, facing: north}
  - {at: [4, 3], name: Middle Street}
  - {at: [4, 1], name: Cross, plan: arrows, offset: 10, control: fixed}
plans:
  arrows:
    steps:
      - {seconds: 5, east: turn-left, west: turn-left}
      - {seconds: 3, east: wait, west: wait}
      - {seconds: 17, east: go, west: go, south: walk, blink: 3}
      - {seconds: 3, east: wait, west: wait}
      - {seconds: 12, south: go, east: walk, west: walk}
      - {seconds: 3, south: wait}
    schedule:
      - {from: 23, to: 5, run: flashing}
events:
  - {time: 2, do: close_street, at: Middle Street}
  - {time: 3, do: crash_car, at: [2, 1], seconds: 4}
  - {time: 4, do: make_drunk, cars: 2, pedestrians: 5, at: Market}
  - {time: 5, do: change, chaos_chance: 0.2, number_of_cars: 15}
  - {time: 6, do: send_car, row: 14, to: Market}
  - {time: 7, do: set_light, at: Cross, east: go}
  - {time: 8, do: open_street, at: Middle Street}
