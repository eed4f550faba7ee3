# The map is that of `alien-city new --town 23 --seed 1`.
format: 1
name: Village
settings:
  number_of_cars: 30
  number_of_pedestrians: 90
  driving_side: left
map: |
  ...AAAAA....T+-T........
  ...AAAAAA...T|TTTTTT....
  ....AA..+-+--S.TCWWTT...
  ....-+HH|H|HH|HTCTWTTTC.
  ....A+--L-+TT|HTTTTTTTT.
  ....T.HH|HTTH|HT..TT.TT.
  ...AT..H|H.TH|HH.HCTTTT.
  ..AA.TTH|HTT+L--+--+TTT.
  --+A.T.H|H.H|HHH|H.=..TT
  .A|THHHH|H.H|H.H|HH|.T..
  .A+O----+.FH|H.H|PH|H..A
  .AH|HHHH|PHH|H.H|HH|THA|
  ...|H...+---O-+H|HH+---+
  ..++..T.THHH|H+-+--+HHH.
  ..|H..TTT..H|HTH|HH.T...
  ..=T..TT.T.H|HTH|HPT.A..
  ..+-+H.HHHH++..TS--+AA..
  ...H+-+----+T..T|TH|AA..
  .....H|HHHH|HT..|H.|AAA.
  ..T...|HH.H|H..H|HAAAAA.
  ..CTT.+---++T..T|..AAAA.
  ..TTTTWWWP|HT.T.T...AAA.
  ...TTCT...|..........A..
  ...TTCT..-+.............
