/* What a pedestrian trial reports. Run files hold measures in this order: only append. */
#pragma once

typedef enum {
    CROWD_PEOPLE,
    CROWD_FLOW,
    CROWD_DENSITY,
    CROWD_SPEED,
    CROWD_EVACUATION_TIME,
    CROWD_TRAVEL_TIME,
    CROWD_EVACUATED,
    CROWD_REMAINING,
    CROWD_COLLISIONS,
    CROWD_LANES,
    CROWD_FALLS,
    CROWD_PANICKED,
    CROWD_REROUTED,
    CROWD_MEASURE_COUNT
} CrowdMeasure;
