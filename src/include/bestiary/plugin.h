/* What every task declares, built in or plugin. See creature_task.h and flock_task.h. */
#ifndef BESTIARY_PLUGIN_H
#define BESTIARY_PLUGIN_H

#define BESTIARY_INTERFACE_VERSION 1
#define BESTIARY_MAX_SETTINGS 32
#define BESTIARY_MAX_MEASURES 16

#ifdef __cplusplus
#define BESTIARY_EXPORT extern "C" __attribute__((visibility("default")))
#else
#define BESTIARY_EXPORT __attribute__((visibility("default")))
#endif

/* A number that experiments set as TASK_NAME.NAME. */
typedef struct {
    const char *name, *unit;
    double fallback, min, max;
    const char *help;
} BestiarySetting;

typedef struct {
    int version;                     /* BESTIARY_INTERFACE_VERSION */
    const char *name;                /* also the section that holds its settings */
    const char *help;                /* one line */
    const char *unit;                /* of the fitness */
    const BestiarySetting *settings; /* ends with a zeroed row; may be NULL */
    const char *const *measures;     /* each "name" or "name [unit]"; ends with NULL; may be NULL */
} BestiaryTaskInfo;

#endif
