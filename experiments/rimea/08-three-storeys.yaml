# RiMEA test 8: how the time to leave a building of three storeys depends on its people.
# Faster people must leave sooner. To see that, run:
#   bestiary score 08-three-storeys.yaml --set groups.people.desired_speed=1
task: crowd
seed: 1
goal:
  remaining: {target: 0, tolerance: 0.01}
cases:
  - name: office
    floors:
      ground:
        height: 0
        walkable: &office MULTIPOLYGON(
          ((0 5, 26 5, 26 7, 0 7, 0 5)),
          ((24 3, 26 3, 26 9, 24 9, 24 3)),
          ((0 0, 5.8 0, 5.8 4.8, 0 4.8, 0 0)),
          ((2.4 4.8, 3.4 4.8, 3.4 5, 2.4 5, 2.4 4.8)),
          ((0 7.2, 5.8 7.2, 5.8 12, 0 12, 0 7.2)),
          ((2.4 7, 3.4 7, 3.4 7.2, 2.4 7.2, 2.4 7)),
          ((6 0, 11.8 0, 11.8 4.8, 6 4.8, 6 0)),
          ((8.4 4.8, 9.4 4.8, 9.4 5, 8.4 5, 8.4 4.8)),
          ((6 7.2, 11.8 7.2, 11.8 12, 6 12, 6 7.2)),
          ((8.4 7, 9.4 7, 9.4 7.2, 8.4 7.2, 8.4 7)),
          ((12 0, 17.8 0, 17.8 4.8, 12 4.8, 12 0)),
          ((14.4 4.8, 15.4 4.8, 15.4 5, 14.4 5, 14.4 4.8)),
          ((12 7.2, 17.8 7.2, 17.8 12, 12 12, 12 7.2)),
          ((14.4 7, 15.4 7, 15.4 7.2, 14.4 7.2, 14.4 7)),
          ((18 0, 23.8 0, 23.8 4.8, 18 4.8, 18 0)),
          ((20.4 4.8, 21.4 4.8, 21.4 5, 20.4 5, 20.4 4.8)),
          ((18 7.2, 23.8 7.2, 23.8 12, 18 12, 18 7.2)),
          ((20.4 7, 21.4 7, 21.4 7.2, 20.4 7.2, 20.4 7)))
      first: {height: 3, walkable: *office}
      second: {height: 6, walkable: *office}
      landing-1: {height: 1.5, walkable: "POLYGON((28.6 3.9, 30.2 3.9, 30.2 8.1, 28.6 8.1, 28.6 3.9))"}
      landing-2: {height: 4.5, walkable: "POLYGON((28.6 3.9, 30.2 3.9, 30.2 8.1, 28.6 8.1, 28.6 3.9))"}
    stairs:
      - from: {floor: ground, edge: "LINESTRING(26 3.9, 26 5.9)"}
        to: {floor: landing-1, edge: "LINESTRING(28.6 3.9, 28.6 5.9)"}
      - from: {floor: first, edge: "LINESTRING(26 6.1, 26 8.1)"}
        to: {floor: landing-1, edge: "LINESTRING(28.6 6.1, 28.6 8.1)"}
      - from: {floor: first, edge: "LINESTRING(26 3.9, 26 5.9)"}
        to: {floor: landing-2, edge: "LINESTRING(28.6 3.9, 28.6 5.9)"}
      - from: {floor: second, edge: "LINESTRING(26 6.1, 26 8.1)"}
        to: {floor: landing-2, edge: "LINESTRING(28.6 6.1, 28.6 8.1)"}
    exits: [{floor: ground, area: "POLYGON((0 5, 0.5 5, 0.5 7, 0 7, 0 5))"}]
    start:
      - {floor: ground, count: 48, area: "POLYGON((0 0, 24 0, 24 12, 0 12, 0 0))"}
      - {floor: first, count: 48, area: "POLYGON((0 0, 24 0, 24 12, 0 12, 0 0))"}
      - {floor: second, count: 48, area: "POLYGON((0 0, 24 0, 24 12, 0 12, 0 0))"}
