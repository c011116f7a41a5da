# Swimmers trade speed against energy: the result is a front, from the thriftiest to the fastest.
task: swim
seed: 1

search:
  method: nsga2
  population: 80
  generations: 60
  objectives: {speed: maximise, energy: minimise}
