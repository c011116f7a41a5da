#include "viewer/render/display.h"

#include <string.h>

enum { SMALLEST_WINDOW = 160, HIDDEN_SIZE = 16 };

void display_close(Display *display) {
    if (display->context) SDL_GL_DeleteContext(display->context);
    if (display->window) SDL_DestroyWindow(display->window);
    *display = (Display){0};
    SDL_Quit();
}

static bool no_opengl(Display *display, Error *error) {
    error_set(error, ERROR_FAILED,
              "cannot start OpenGL 3.3 (%s). Software rendering is enough; on Debian or Ubuntu, "
              "install libegl1, libegl-mesa0, libgl1 and libgl1-mesa-dri",
              SDL_GetError());
    display_close(display);
    return false;
}

static bool create(Display *display, int width, int height, Uint32 flags, Error *error) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    display->window = SDL_CreateWindow("Bestiary", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       width, height, SDL_WINDOW_OPENGL | flags);
    if (display->window) display->context = SDL_GL_CreateContext(display->window);
    return display->context || no_opengl(display, error);
}

/* Without a display, SDL silently picks a driver whose windows nobody can see. */
static bool driver_is_visible(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 &&
           strcmp(driver, "evdev") != 0;
}

bool display_open_window(Display *display, int width, int height, Error *error) {
    *display = (Display){0};
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !driver_is_visible()) {
        display_close(display);
        return FAILURE(error, "there is no display to open a window on. To render to a file, add "
                              "-o FILE.png, -o FILE.gif or -o FILE.mp4");
    }
    TRY(create(display, width, height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI, error));
    SDL_SetWindowMinimumSize(display->window, SMALLEST_WINDOW, SMALLEST_WINDOW);
    SDL_GL_SetSwapInterval(1);
    return true;
}

static bool open_hidden_with(Display *display, const char *driver, Error *error) {
    *display = (Display){0};
    if (driver) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver, SDL_HINT_OVERRIDE);
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return no_opengl(display, error);
    return create(display, HIDDEN_SIZE, HIDDEN_SIZE, SDL_WINDOW_HIDDEN, error);
}

/* The offscreen driver needs EGL. Where that is missing, a display may still offer OpenGL. */
bool display_open_hidden(Display *display, Error *error) {
    return open_hidden_with(display, "offscreen", error) ||
           open_hidden_with(display, NULL, &(Error){0});
}
