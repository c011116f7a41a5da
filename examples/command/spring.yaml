# Tunes a simulator of your own: a spring that settles in half a second, with little overshoot.
task: command
command: [python3, spring.py]        # no shell; run in this file's folder

parameters: {stiffness: 50, damping: 2}

tune:
  parameters.stiffness: {bounds: [1, 1000], scale: log}
  parameters.damping: [0, 50]

goal:
  overshoot: minimise
  settling_time: {target: 0.5}

search: {evaluations: 200}
