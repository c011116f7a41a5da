# A train empties into a station with stairs and ticket gates: how wide should the stair be?
# Commuters and families climb from the platform and queue at the gates, while others buy a ticket
# and go down to wait. The search sizes the stair: `width` is a variable in its shapes.
task: crowd
seed: 1

search: {population: 8, generations: 4}
trials: {plain: 1, confirm: 2, audit: 4}

variables: {width: 1.6}
tune:
  variables.width: [1.2, 4]
goal:
  foot.density: {at_most: 2, tolerance: 0.3}    # no crush at the foot of the stair
  foot.flow: {at_most: 2.5, tolerance: 0.5}     # but no more than the gates can take

groups:
  commuters: {}
  families: {together: {min: 2, max: 4}, desired_speed: {min: 0.9, max: 1.3}}

cases:
  - name: arrival
    floors:
      platform: {height: 0, walkable: "POLYGON((0 0, 30 0, 30 8, 0 8, 0 0))"}
      hall:
        height: 4
        # The holes are a barrier, with four gaps in it for the gates.
        walkable: POLYGON((32 -4, 52 -4, 52 12, 32 12, 32 -4),
          (44 -4, 45 -4, 45 0, 44 0, 44 -4), (44 0.8, 45 0.8, 45 2, 44 2, 44 0.8),
          (44 2.8, 45 2.8, 45 4, 44 4, 44 2.8), (44 4.8, 45 4.8, 45 9, 44 9, 44 4.8),
          (44 10, 45 10, 45 12, 44 12, 44 10))
    stairs:
      - from: {floor: platform, edge: "LINESTRING(25 ${3 - width / 2}, 25 ${3 + width / 2})"}
        to: {floor: hall, edge: "LINESTRING(32 ${3 - width / 2}, 32 ${3 + width / 2})"}
    places:
      gate-1:
        floor: hall
        area: POLYGON((44 0, 45 0, 45 0.8, 44 0.8, 44 0))
        queue: LINESTRING(43.6 0.4, 35 0.4)
        capacity: 1
        service_time: {median: 0.8, sigma: 0.3}
      gate-2:
        floor: hall
        area: POLYGON((44 2, 45 2, 45 2.8, 44 2.8, 44 2))
        queue: LINESTRING(43.6 2.4, 35 2.4)
        capacity: 1
        service_time: {median: 0.8, sigma: 0.3}
      gate-3:
        floor: hall
        area: POLYGON((44 4, 45 4, 45 4.8, 44 4.8, 44 4))
        queue: LINESTRING(43.6 4.4, 35 4.4)
        capacity: 1
        service_time: {median: 0.8, sigma: 0.3}
      tickets:
        floor: hall
        area: POLYGON((47 11, 48 11, 48 12, 47 12, 47 11))
        capacity: 1
        service_time: {min: 3, max: 6}
      way-in: {floor: hall, area: "POLYGON((44 9, 45 9, 45 10, 44 10, 44 9))"}
      bench: {floor: platform, area: "POLYGON((8 5, 16 5, 16 8, 8 8, 8 5))", service_time: 10}
    exits:
      - {name: street, floor: hall, area: "POLYGON((51.5 -2, 52 -2, 52 5, 51.5 5, 51.5 -2))"}
      - {name: train, floor: platform, area: "POLYGON((2 7.7, 20 7.7, 20 8, 2 8, 2 7.7))"}
    start:
      - group: commuters
        count: 70
        floor: platform
        area: &train POLYGON((0 0, 20 0, 20 3, 0 3, 0 0))
        delay: {min: 0, max: 10}
        journey: &out [[gate-1, gate-2, gate-3], street]
      - {group: families, count: 20, floor: platform, area: *train, delay: 8, journey: *out}
    sources:
      - group: commuters
        count: 12
        rate: 0.25
        floor: hall
        area: POLYGON((51 6, 52 6, 52 9, 51 9, 51 6))
        journey: [tickets, way-in, bench, train]
    lines:
      foot: {floor: platform, line: "LINESTRING(25 0, 25 6)"}
    areas:
      foot: {floor: platform, area: "POLYGON((23 2, 25 2, 25 4, 23 4, 23 2))"}
