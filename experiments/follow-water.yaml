# Evolves a swimmer that steers to a light, in about fifteen seconds on two cores.
task: follow-water
seed: 1

creature:
  max_parts: 6 # each individual has four trials, and small bodies are quick

search:
  method: map-elites
  population: 120
  generations: 40 # raise it, and the same command goes on where it ended
  # start_from: [swim.db]   # teach a swimmer of your own to steer
