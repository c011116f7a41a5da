/* Keeps LeakSanitizer's reports to this program's own leaks. Does nothing in other builds. */
#pragma once

/* Call it while an OpenGL context exists. */
void leaks_keep_driver_loaded(void);
