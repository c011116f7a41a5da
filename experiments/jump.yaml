# A creature task.
task: jump
search:
  method: map-elites
  population: 100
