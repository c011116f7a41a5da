"""A simulator for `task: command`: a mass on a damped spring is let go, one metre from rest.

It reads {"parameters": {...}, "seed": N} from standard input, and prints its measures as JSON.
Try it alone:  echo '{"parameters": {"stiffness": 50, "damping": 2}, "seed": 1}' | python3 spring.py
"""
import json
import random
import sys

STEP = 0.001  # s
DURATION = 5  # s
SETTLED = 0.02  # m

trial = json.load(sys.stdin)
stiffness = trial["parameters"]["stiffness"]  # N/m
damping = trial["parameters"]["damping"]  # N s/m
mass = random.Random(trial["seed"]).uniform(0.9, 1.1)  # kg: the load varies, by the seed alone

position, velocity = 1.0, 0.0
overshoot = peak_force = settling_time = 0.0
for step in range(1, round(DURATION / STEP) + 1):
    force = -stiffness * position - damping * velocity
    velocity += force / mass * STEP
    position += velocity * STEP
    overshoot = max(overshoot, -position)
    peak_force = max(peak_force, abs(force))
    if abs(position) > SETTLED:
        settling_time = step * STEP

print(json.dumps({
    "overshoot": overshoot,
    "settling_time": settling_time,
    "peak_force": peak_force,
    "unfinished": settling_time > DURATION - 1,  # it may well swing out again
}))
