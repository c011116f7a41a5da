# Evolves a swimmer from nothing, in about ten seconds on two cores.
task: swim
seed: 1

search:
  method: map-elites # keeps the best of each size of body; ga is Sims's own algorithm
  population: 160
  generations: 60 # raise it, and the same command goes on where it ended

# creature: {min_parts: 6}   # for longer bodies
# world: {viscosity: 200}    # for thicker water
