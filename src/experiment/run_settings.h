/* The settings of a run that are neither the task's nor the search's. */
#pragma once

#include "base/settings.h"

typedef enum { KEEP_ALL_INDIVIDUALS, KEEP_SURVIVORS } KeptIndividuals;
typedef enum { KEEP_ALL_GENOMES, KEEP_ANCESTORS } KeptGenomes;
typedef enum { KEEP_NO_TRACKS, KEEP_CHAMPION_TRACK, KEEP_LINEAGE_TRACKS } KeptTracks;

typedef struct {
    KeptIndividuals individuals;
    KeptGenomes genomes;
    KeptTracks tracks;
    double track_size;
} KeepSettings;

typedef struct {
    double trial_timeout;
    KeepSettings keep;
} RunSettings;

/* Top-level rows. */
extern const Setting run_settings[];
