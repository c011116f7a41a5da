# Evolves a walker from nothing, in about half a minute on two cores.
task: walk
seed: 1

search:
  method: map-elites # keeps the best of each size of body; ga is Sims's own algorithm
  population: 160
  generations: 70 # raise it, and the same command goes on where it ended

# creature: {min_parts: 6}   # for more limbs
# world: {gravity: 1.62}     # on the Moon
