# A creature task.
task: follow-land
search:
  method: map-elites
  population: 100
