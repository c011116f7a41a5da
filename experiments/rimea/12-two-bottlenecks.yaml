# RiMEA test 12: of two equal bottlenecks in a row, only the first has a jam before it.
task: crowd
seed: 1
goal:
  first.density: {at_least: 3, tolerance: 0.01}
  second.density: {at_most: 2, tolerance: 0.01}
cases:
  - name: rooms
    walkable: MULTIPOLYGON(
      ((0 0, 10 0, 10 10, 0 10, 0 0)),
      ((10 4.5, 15 4.5, 15 5.5, 10 5.5, 10 4.5)),
      ((15 0, 25 0, 25 10, 15 10, 15 0)),
      ((25 4.5, 26 4.5, 26 5.5, 25 5.5, 25 4.5)))
    exits: ["POLYGON((25.5 4.5, 26 4.5, 26 5.5, 25.5 5.5, 25.5 4.5))"]
    start: {count: 150, area: "POLYGON((0 0, 5 0, 5 10, 0 10, 0 0))"}
    lines:
      first: LINESTRING(10 4.5, 10 5.5)
      second: LINESTRING(25 4.5, 25 5.5)
    areas:
      first: POLYGON((8 4, 10 4, 10 6, 8 6, 8 4))
      second: POLYGON((23 4, 25 4, 25 6, 23 6, 23 4))
