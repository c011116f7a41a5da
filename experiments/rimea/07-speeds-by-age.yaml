# RiMEA test 7: people of each age walk at the speeds that they were given.
# The means are read from Weidmann's curve of speed against age.
task: crowd
seed: 1
scene: {duration: 20, warmup: 5}
groups:
  age-20: {desired_speed: {mean: 1.6, sd: 0.16}}
  age-40: {desired_speed: {mean: 1.5, sd: 0.15}}
  age-60: {desired_speed: {mean: 1.25, sd: 0.125}}
  age-80: {desired_speed: {mean: 0.7, sd: 0.07}}
cases:
  - name: age-20
    walkable: POLYGON((0 0, 60 0, 60 30, 0 30, 0 0))
    loop: true
    start: {group: age-20, count: 50}
    figures: {speed: 1.6}
    tolerance: 0.05
  - name: age-40
    walkable: POLYGON((0 0, 60 0, 60 30, 0 30, 0 0))
    loop: true
    start: {group: age-40, count: 50}
    figures: {speed: 1.5}
    tolerance: 0.05
  - name: age-60
    walkable: POLYGON((0 0, 60 0, 60 30, 0 30, 0 0))
    loop: true
    start: {group: age-60, count: 50}
    figures: {speed: 1.25}
    tolerance: 0.05
  - name: age-80
    walkable: POLYGON((0 0, 60 0, 60 30, 0 30, 0 0))
    loop: true
    start: {group: age-80, count: 50}
    figures: {speed: 0.7}
    tolerance: 0.05
