# RiMEA test 9: a thousand people take about twice as long through two doors as through four.
task: crowd
seed: 1
goal:
  remaining: {target: 0, tolerance: 0.01}
cases:
  - name: four-doors
    walkable: MULTIPOLYGON(
      ((0 0, 30 0, 30 20, 0 20, 0 0)),
      ((7 -0.5, 8 -0.5, 8 0, 7 0, 7 -0.5)),
      ((22 -0.5, 23 -0.5, 23 0, 22 0, 22 -0.5)),
      ((7 20, 8 20, 8 20.5, 7 20.5, 7 20)),
      ((22 20, 23 20, 23 20.5, 22 20.5, 22 20)))
    exits:
      - POLYGON((7 -0.5, 8 -0.5, 8 -0.3, 7 -0.3, 7 -0.5))
      - POLYGON((22 -0.5, 23 -0.5, 23 -0.3, 22 -0.3, 22 -0.5))
      - POLYGON((7 20.3, 8 20.3, 8 20.5, 7 20.5, 7 20.3))
      - POLYGON((22 20.3, 23 20.3, 23 20.5, 22 20.5, 22 20.3))
    start: {count: 1000, area: "POLYGON((0 0, 30 0, 30 20, 0 20, 0 0))"}
  - name: two-doors
    walkable: MULTIPOLYGON(
      ((0 0, 30 0, 30 20, 0 20, 0 0)),
      ((7 -0.5, 8 -0.5, 8 0, 7 0, 7 -0.5)),
      ((22 -0.5, 23 -0.5, 23 0, 22 0, 22 -0.5)))
    exits:
      - POLYGON((7 -0.5, 8 -0.5, 8 -0.3, 7 -0.3, 7 -0.5))
      - POLYGON((22 -0.5, 23 -0.5, 23 -0.3, 22 -0.3, 22 -0.5))
    start: {count: 1000, area: "POLYGON((0 0, 30 0, 30 20, 0 20, 0 0))"}
