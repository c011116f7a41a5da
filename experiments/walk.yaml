# A creature task.
task: walk
search:
  method: map-elites
  population: 100
