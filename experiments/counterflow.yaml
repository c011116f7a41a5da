# Two streams of people meet in a corridor and sort themselves into lanes.
# The plan, the inflow and the figures are those of the recording bi_corr_400_b_03.txt
# (https://doi.org/10.34735/ped.2013.5), but this experiment needs no data file.
task: crowd
seed: 1

search: {population: 10, generations: 4}

scene: {routing: shortest, count_exits: false}

groups:
  people: {model: social-force}

tune:
  groups.people.social_force.sidestep: [1, 8]
  groups.people.social_force.caution: [0, 1]

goal:
  lanes: {at_least: 0.7, tolerance: 0.1}          # 0 is mixed, and 1 is perfectly sorted

cases:
  - name: corridor
    walkable: POLYGON((-6 -0.1, 5 -0.1, 5 4.3, -6 4.3, -6 -0.1))
    exits:
      - {name: west, area: "POLYGON((-6 -0.1, -5.7 -0.1, -5.7 4.3, -6 4.3, -6 -0.1))"}
      - {name: east, area: "POLYGON((4.7 -0.1, 5 -0.1, 5 4.3, 4.7 4.3, 4.7 -0.1))"}
    sources:
      - {exit: east, count: 240, rate: 2.03, area: "POLYGON((-5.7 0, -5.2 0, -5.2 4.2, -5.7 4.2, -5.7 0))"}
      - {exit: west, count: 240, rate: 2.03, area: "POLYGON((4.2 0, 4.7 0, 4.7 4.2, 4.2 4.2, 4.2 0))"}
    duration: 200
    line: LINESTRING(0 -0.1, 0 4.3)
    area: POLYGON((-1 0, 1 0, 1 4, -1 4, -1 0))
    figures: {density: 0.993, speed: 1.035}
    tolerance: 0.25
