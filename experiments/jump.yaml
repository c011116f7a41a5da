# Evolves a jumper from nothing, in about ten seconds on two cores.
task: jump
seed: 1

search:
  method: map-elites # keeps the best of each size of body
  population: 160
  generations: 20 # raise it, and the same command goes on where it ended

# creature: {strength: 5000}   # for humbler leaps
