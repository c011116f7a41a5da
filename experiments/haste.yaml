# A room empties through one door: how much jostling does each second saved cost?
# The result is a front of answers, from the calmest to the quickest.
task: crowd
seed: 1

search:
  method: nsga2
  population: 20
  generations: 12
  objectives: {evacuation_time: minimise, collisions: minimise}

groups:
  people: {model: social-force}

tune:
  groups.people.desired_speed.mean: [0.5, 3]
  groups.people.social_force.time_gap: [0, 1.5]
  groups.people.social_force.strength: [0.5, 10]

cases:
  - name: room
    walkable: POLYGON((0 0, 8 0, 8 3.5, 10 3.5, 10 4.5, 8 4.5, 8 8, 0 8, 0 0))
    exits: ["POLYGON((9.5 3.5, 10 3.5, 10 4.5, 9.5 4.5, 9.5 3.5))"]
    start: {count: 40, area: "POLYGON((0 0, 8 0, 8 8, 0 8, 0 0))"}
    duration: 120
