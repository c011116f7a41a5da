# A hundred people leave a room by one door: a start for floor plans of your own.
# Change the shapes, then: bestiary score room.yaml, or view, or report.
task: crowd
seed: 1

groups:
  people: {}      # the calibrated defaults; `bestiary settings crowd` lists them

cases:
  - name: room
    walkable: POLYGON((0 0, 10 0, 10 4.5, 10.2 4.5, 10.2 3, 13 3, 13 7, 10.2 7, 10.2 5.5, 10 5.5,
      10 10, 0 10, 0 0))
    exits: ["POLYGON((12.5 3, 13 3, 13 7, 12.5 7, 12.5 3))"]
    start: [{count: 100, area: "POLYGON((0 0, 10 0, 10 10, 0 10, 0 0))"}]
    line: LINESTRING(10.1 4.5, 10.1 5.5)
    area: POLYGON((8.5 4.5, 9.5 4.5, 9.5 5.5, 8.5 5.5, 8.5 4.5))
