# A creature task.
task: swim
search:
  method: map-elites
  population: 100
