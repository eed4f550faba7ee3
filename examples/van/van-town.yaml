# A level with prefabs of its own, from the models folder beside it.
format: 1
name: Van town
settings:
  number_of_cars: 24
  number_of_pedestrians: 60
  car_prefabs: [van, van, speedster]   # two vans for each speedster
map: |
  ..HH.H..T.....
  .+>>=>-+....T.
  H|HH.HP|TT|...
  H|TH.H.|H.|H..
  -O--~--L--O-+.
  .|HPTH.vHH|H|H
  H|H.F.HvH.|H|H
  .+--+--S--+-+.
  .AAH|H..HP..T.
  .AA.|.........
