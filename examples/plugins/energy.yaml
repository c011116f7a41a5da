# Build energy.so beside this file first; energy.c says how.
task: ./energy.so
energy:
  idle_power: 100 # W; a setting that the plugin declares
search:
  method: species
  population: 80
  generations: 40
  refine: 0.6
