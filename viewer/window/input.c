#include "viewer/window/input.h"

#include <ctype.h>

#include "viewer/model/extent.h"
#include "viewer/model/keys.h"

static const double FARTHEST_MARKER = 3; /* in distances from the camera to its target */

/* Digits and punctuation come as text instead, since their keys differ between layouts. */
static int key_of(SDL_Keysym key) {
    bool shift = key.mod & KMOD_SHIFT;
    switch (key.sym) {
    case SDLK_LEFT: return shift ? KEY_SHIFT_LEFT : KEY_LEFT;
    case SDLK_RIGHT: return shift ? KEY_SHIFT_RIGHT : KEY_RIGHT;
    case SDLK_UP: return KEY_UP;
    case SDLK_DOWN: return KEY_DOWN;
    case SDLK_PAGEUP: return KEY_PAGE_UP;
    case SDLK_PAGEDOWN: return KEY_PAGE_DOWN;
    case SDLK_HOME: return KEY_HOME;
    case SDLK_END: return KEY_END;
    case SDLK_F1: return '?';
    case SDLK_SPACE:
    case SDLK_TAB: return key.sym;
    default: return key.sym >= SDLK_a && key.sym <= SDLK_z ? key.sym : 0;
    }
}

static bool press_key(UserInput *input, const SDL_KeyboardEvent *event, SDL_Window *window,
                      Show *show, Error *error) {
    int key = key_of(event->keysym);
    if ((event->repeat && key < KEY_LEFT) || event->keysym.mod & (KMOD_LALT | KMOD_GUI))
        return true;
    switch (event->keysym.sym) {
    case SDLK_ESCAPE:
        input->quit = !show->look.help;
        show->look.help = false;
        return true;
    case SDLK_q: input->quit = true; return true;
    case SDLK_s: input->screenshot = true; return true;
    case SDLK_F11:
        SDL_SetWindowFullscreen(window, SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN
                                            ? 0
                                            : SDL_WINDOW_FULLSCREEN_DESKTOP);
        return true;
    default: return keys_press(show, key, error);
    }
}

static void move_pointer(UserInput *input, SDL_Window *window, int x, int y) {
    int points = 1, pixels = 1;
    SDL_GetWindowSize(window, &points, NULL);
    SDL_GL_GetDrawableSize(window, &pixels, NULL);
    input->x = (double)x * pixels / points;
    input->y = (double)y * pixels / points;
    input->inside = input->moved = true;
}

static bool points_at(const UserInput *input, const Painter *painter, Box box) {
    double x = input->x / painter->canvas.scale, y = input->y / painter->canvas.scale;
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

static void scrub(const UserInput *input, Show *show, const Painter *painter) {
    Box rail = painter->timeline.rail;
    double duration = show_duration(show);
    if (show->casting.live) return;
    playback_seek(&show->playback,
                  (input->x / painter->canvas.scale - rail.x) / rail.width * duration, duration);
}

static bool press_button(UserInput *input, int button, Show *show, const Painter *painter,
                         Error *error) {
    const Timeline *timeline = &painter->timeline;
    if (button != SDL_BUTTON_LEFT || SDL_GetModState() & KMOD_SHIFT) {
        input->drag = DRAG_PAN;
        return true;
    }
    if (points_at(input, painter, timeline->button)) return keys_press(show, ' ', error);
    if (points_at(input, painter, timeline->help)) return keys_press(show, '?', error);
    input->drag = points_at(input, painter, timeline->rail) ? DRAG_TIMELINE : DRAG_ORBIT;
    if (input->drag == DRAG_TIMELINE) scrub(input, show, painter);
    return true;
}

static void drag(const UserInput *input, const UserInput *before, Show *show,
                 const Painter *painter) {
    const Pane *pane = show_lead_pane(show);
    double height = fmax(pane->camera.area.height, 1);
    double x = (input->x - before->x) / height, y = (input->y - before->y) / height;
    Orbit *orbit = &show->look.orbit;
    if (input->drag == DRAG_TIMELINE) scrub(input, show, painter);
    if (input->drag == DRAG_PAN) orbit_pan(orbit, x, y);
    if (input->drag == DRAG_ORBIT) {
        orbit_turn(orbit, x, y);
        orbit_limit(orbit, pane->shot.pitch, medium_has_ground(actor_medium(show_lead(show))));
    }
}

bool input_handle(UserInput *input, const SDL_Event *event, SDL_Window *window, Show *show,
                  const Painter *painter, Error *error) {
    UserInput before = *input;
    switch (event->type) {
    case SDL_QUIT: input->quit = true; break;
    case SDL_KEYDOWN: return press_key(input, &event->key, window, show, error);
    case SDL_TEXTINPUT: {
        unsigned char typed = (unsigned char)event->text.text[0];
        return !(ispunct(typed) || isdigit(typed)) || keys_press(show, typed, error);
    }
    case SDL_MOUSEBUTTONDOWN:
        move_pointer(input, window, event->button.x, event->button.y);
        return press_button(input, event->button.button, show, painter, error);
    case SDL_MOUSEBUTTONUP: input->drag = DRAG_NONE; break;
    case SDL_MOUSEMOTION:
        move_pointer(input, window, event->motion.x, event->motion.y);
        drag(input, &before, show, painter);
        break;
    case SDL_MOUSEWHEEL: orbit_zoom(&show->look.orbit, event->wheel.preciseY); break;
    case SDL_WINDOWEVENT: input->inside &= event->window.event != SDL_WINDOWEVENT_LEAVE; break;
    default: break;
    }
    return true;
}

/* On the ground, or else level with the camera's target. */
static Vec3 point_under(const Camera *camera, double x, double y, const Actor *actor) {
    double farthest = FARTHEST_MARKER * camera->shot.distance;
    if (!medium_has_ground(actor_medium(actor)))
        return camera_pick(camera, x, y, camera->shot.target, camera->forward, farthest);
    Vec3 level = {0, 0, actor->frame.has_marker ? actor->frame.marker.z : 0};
    Vec3 point = camera_pick(camera, x, y, level, vec3(0, 0, 1), farthest);
    point.z = level.z;
    return point;
}

/* A light stays where it was put, so that the creature can reach it. A predator stays under the
 * pointer. Every pane gets it at the same place, so that flocks can be compared. */
void input_place_marker(UserInput *input, Show *show) {
    const Rectangle *under = NULL;
    for (int i = 0; i < show->pane_count && input->inside && !input->drag; i++)
        if (rectangle_holds(show->panes[i].camera.area, input->x, input->y))
            under = &show->panes[i].camera.area;

    for (int i = 0; i < show->pane_count && show->casting.live; i++) {
        const Camera *camera = &show->panes[i].camera;
        Actor *actor = &show->actors[show->panes[i].first];
        bool is_light = medium_has_creatures(actor_medium(actor));
        if (under && (input->moved || !is_light)) {
            double x = camera->area.x + (input->x - under->x) * camera->area.width / under->width;
            double y = camera->area.y + (input->y - under->y) * camera->area.height / under->height;
            Vec3 point = point_under(camera, x, y, actor);
            reel_place_marker(actor->reel, &point);
        } else if (!is_light) {
            reel_place_marker(actor->reel, NULL);
        }
    }
    input->moved = false;
}
