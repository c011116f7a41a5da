/* Loading a user's task from a shared object, and checking what it declares. */
#include <dlfcn.h>
#include <string.h>

#include "base/file.h"
#include "base/plugin_settings.h"
#include "base/text.h"
#include "bestiary/plugin.h"
#include "creature/task.h"
#include "experiment/tasks.h"
#include "flock/task.h"

#define PLUGIN_LIMIT (256 * MEBIBYTE)

static bool is_plain_name(const char *name) {
    return name && *name && !name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_-")];
}

static bool check_declarations(const BestiaryTaskInfo *info, Arena *arena, Error *error) {
    if (info->version != BESTIARY_INTERFACE_VERSION)
        return BAD_INPUT(error,
                         "built for plugin interface version %d, but this program has version %d; "
                         "build it again with this release's headers",
                         info->version, BESTIARY_INTERFACE_VERSION);
    if (!is_plain_name(info->name))
        return BAD_INPUT(error, "its name must be lower-case letters, digits, - and _");
    for (int i = 0; info->settings && info->settings[i].name; i++) {
        const BestiarySetting *setting = &info->settings[i];
        if (i == BESTIARY_MAX_SETTINGS)
            return BAD_INPUT(error, "it declares more than %d settings", BESTIARY_MAX_SETTINGS);
        if (!is_plain_name(setting->name) || !isfinite(setting->fallback) ||
            !(setting->fallback >= setting->min && setting->fallback <= setting->max))
            return BAD_INPUT(error,
                             "its setting \"%s\" needs a lower-case name and a default in range",
                             setting->name);
    }
    for (int i = 0; info->measures && info->measures[i]; i++) {
        if (i == BESTIARY_MAX_MEASURES)
            return BAD_INPUT(error, "it declares more than %d measures", BESTIARY_MAX_MEASURES);
        if (!is_plain_name(plugin_measure(info, i, arena).name))
            return BAD_INPUT(error,
                             "its measure \"%s\" needs a lower-case name, and may have a unit "
                             "after it as in \"speed [m/s]\"",
                             info->measures[i]);
    }
    return true;
}

static bool find_task(Plugin *plugin, Arena *arena, Error *error) {
    const void *creature = dlsym(plugin->library, "bestiary_creature_task");
    const void *flock = dlsym(plugin->library, "bestiary_flock_task");
    if (!creature && !flock)
        return BAD_INPUT(error, "not a Bestiary plugin: it exports neither bestiary_creature_task "
                                "nor bestiary_flock_task");
    TRY(check_declarations(creature ? creature : flock, arena,
                           error)); /* both start with the info */
    if (creature) {
        TRY(creature_task_check(creature, error));
        plugin->type = creature_task_type(creature, arena);
    }
    if (!creature) plugin->type = flock_plugin_type(flock, arena);
    return true;
}

bool plugin_open(const char *path, Arena *arena, Plugin **plugin, Error *error) {
    if (text_ends_with(path, ".c"))
        return BAD_INPUT(error,
                         "%s: a plugin must be built first: cc -shared -fPIC "
                         "$(pkg-config --cflags bestiary) FILE.c -o FILE.so -lm",
                         path);
    Buffer contents = {0};
    bool read = file_read(path, PLUGIN_LIMIT, &contents, error);
    uint64_t hash = bytes_hash(buffer_bytes(&contents));
    buffer_free(&contents);
    TRY(read);

    /* Without a slash, dlopen would search the system's library folders. */
    const char *file = arena_print(arena, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(file, RTLD_NOW | RTLD_LOCAL);
    if (!library) return BAD_INPUT(error, "cannot load the plugin: %s", dlerror());
    *plugin = ARENA_NEW(arena, Plugin, 1);
    **plugin = (Plugin){.library = library, .path = file, .hash = hash};
    if (find_task(*plugin, arena, error)) return true;
    error_prefix(error, "%s", path);
    return false;
}

void plugin_close(Plugin *plugin) {
    if (plugin) dlclose(plugin->library);
}
