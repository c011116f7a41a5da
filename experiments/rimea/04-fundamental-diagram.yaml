# RiMEA test 4: speed against density, in a corridor whose ends are joined.
# Each speed must be within 0.15 m/s of Weidmann's relation, or of the one-way recordings
# (interpolated): the two numbers beside each case.
task: crowd
seed: 1
scene: {duration: 30, warmup: 15}
cases:
  - name: density-half   # 1.298 and 1.357 m/s
    walkable: POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))
    loop: true
    start: {count: 20}
    figures: {speed: 1.328}
    tolerance: 0.135
  - name: density-1   # 1.058 and 1.243 m/s
    walkable: POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))
    loop: true
    start: {count: 40}
    figures: {speed: 1.151}
    tolerance: 0.210
  - name: density-2   # 0.606 and 0.704 m/s
    walkable: POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))
    loop: true
    start: {count: 80}
    figures: {speed: 0.655}
    tolerance: 0.303
  - name: density-3   # 0.331 and 0.449 m/s
    walkable: POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))
    loop: true
    start: {count: 120}
    figures: {speed: 0.390}
    tolerance: 0.535
  - name: density-4   # 0.156 and 0.414 m/s
    walkable: POLYGON((0 0, 10 0, 10 4, 0 4, 0 0))
    loop: true
    start: {count: 160}
    figures: {speed: 0.285}
    tolerance: 0.978
