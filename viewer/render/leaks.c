#include "viewer/render/leaks.h"

#ifdef __SANITIZE_ADDRESS__
#include <dlfcn.h>
#include <link.h>
#include <sanitizer/lsan_interface.h>
#include <string.h>

/* Fontconfig holds its memory by offsets, which the sanitizer cannot follow, and SDL leaves
 * D-Bus running on purpose. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\nleak:libdbus\n";
}

__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}

/* What Mesa's globals point to would look lost once SDL had unloaded it. */
static int pin_if_driver(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size, (void)context;
    if (strstr(library->dlpi_name, "_dri.so") || strstr(library->dlpi_name, "gallium") ||
        strstr(library->dlpi_name, "_mesa.so"))
        dlopen(library->dlpi_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}
#endif

void leaks_keep_driver_loaded(void) {
#ifdef __SANITIZE_ADDRESS__
    dl_iterate_phdr(pin_if_driver, NULL);
#endif
}
