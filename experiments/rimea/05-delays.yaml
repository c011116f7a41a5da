# RiMEA test 5: ten people each start after a delay of 10 to 100 s.
# The mean of ten delays is 55 s, within 25 s at three deviations, and the walk takes up to 8 s.
task: crowd
seed: 1
goal:
  travel_time: {at_least: 30, at_most: 88, tolerance: 0.01}
  evacuation_time: {at_most: 108, tolerance: 0.01}
cases:
  - name: room
    walkable: MULTIPOLYGON(
      ((0 0, 8 0, 8 5, 0 5, 0 0)),
      ((8 2, 9 2, 9 3, 8 3, 8 2)))
    exits: ["POLYGON((8.5 2, 9 2, 9 3, 8.5 3, 8.5 2))"]
    start: {count: 10, area: "POLYGON((0 0, 8 0, 8 5, 0 5, 0 0))", delay: {min: 10, max: 100}}
