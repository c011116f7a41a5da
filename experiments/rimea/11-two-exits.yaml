# RiMEA test 11: a crowd prefers the nearer of two exits, but as that jams, some take the other.
task: crowd
seed: 1
goal:
  near.evacuated: {at_least: 501, at_most: 950, tolerance: 0.01}
cases:
  - name: hall
    walkable: MULTIPOLYGON(
      ((0 0, 30 0, 30 20, 0 20, 0 0)),
      ((18 20, 19 20, 19 20.5, 18 20.5, 18 20)),
      ((25 20, 26 20, 26 20.5, 25 20.5, 25 20)))
    exits:
      - {name: near, area: "POLYGON((18 20.3, 19 20.3, 19 20.5, 18 20.5, 18 20.3))"}
      - {name: far, area: "POLYGON((25 20.3, 26 20.3, 26 20.5, 25 20.5, 25 20.3))"}
    start: {count: 1000, area: "POLYGON((0 0, 15 0, 15 20, 0 20, 0 0))"}
