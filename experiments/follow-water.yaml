# A creature task.
task: follow-water
search:
  method: map-elites
  population: 100
