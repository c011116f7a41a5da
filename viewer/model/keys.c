#include "viewer/model/keys.h"

/* Switches and other keys without a direction use none or few of their parameters. */
#define ACTION(name)                                               \
    static bool name(Show *show, int step __attribute__((unused)), \
                     Error *error __attribute__((unused)))

ACTION(toggle_pause) {
    show->playback.paused = !show->playback.paused;
    return true;
}

ACTION(step_tick) {
    playback_step(&show->playback, step, reel_stage(show_lead(show)->reel)->tick,
                  show_duration(show));
    return true;
}

ACTION(step_second) {
    playback_seek(&show->playback, show->playback.time + step, show_duration(show));
    return true;
}

ACTION(change_speed) {
    playback_scale_speed(&show->playback, exp2(step));
    return true;
}

ACTION(restart) {
    if (show->casting.live) return show_cast(show, show->casting, error);
    playback_seek(&show->playback, 0, 0);
    return true;
}

static bool run_entry(Show *show, Entry **entry, Error *error) {
    *entry = &show->entries[show->selected];
    if ((*entry)->family.archive) return true;
    return BAD_INPUT(error, "%s is not from a run file, so it has no family",
                     (*entry)->subject.label);
}

ACTION(visit_ancestor) {
    Entry *entry;
    int64_t next = 0;
    TRY(run_entry(show, &entry, error));
    TRY(family_next_ancestor(&entry->family, entry->subject.individual.id, step, &next, error));
    if (!next)
        return BAD_INPUT(error, step < 0 ? "This is the first of its line"
                                         : "This is the last of its line");
    return show_select(show, show->selected, next, error);
}

ACTION(visit_best) {
    Entry *entry;
    TRY(run_entry(show, &entry, error));
    int64_t next = family_next_best(&entry->family, &entry->subject.individual, step);
    if (!next)
        return BAD_INPUT(error, step < 0 ? "There is no earlier best" : "There is no later best");
    family_leave_line(&entry->family);
    return show_select(show, show->selected, next, error);
}

ACTION(visit_champion) {
    Entry *entry;
    TRY(run_entry(show, &entry, error));
    family_leave_line(&entry->family);
    return show_select(show, show->selected, entry->family.summary.champion, error);
}

ACTION(next_subject) {
    show->selected = (show->selected + 1) % show->entry_count;
    return true;
}

ACTION(next_trial) {
    int count = entry_task(&show->entries[show->selected])->trial_count;
    if (count < 2) return BAD_INPUT(error, "There is only one trial");
    Casting casting = show->casting;
    casting.trial = (casting.trial + 1) % count;
    return show_cast(show, casting, error);
}

ACTION(toggle_live) {
    Casting casting = show->casting;
    casting.live = !casting.live;
    return show_cast(show, casting, error);
}

ACTION(toggle_split) {
    Casting casting = show->casting;
    casting.split = !casting.split;
    return show_cast(show, casting, error);
}

ACTION(toggle_beside) {
    Role role = step < 0 ? ROLE_UNTUNED : ROLE_RECORDED;
    Casting casting = show->casting;
    casting.beside = casting.beside == role ? ROLE_SUBJECT : role;
    return show_cast(show, casting, error);
}

ACTION(toggle_anatomy) {
    const Entry *entry = &show->entries[show->selected];
    if (!entry_is_creature(entry) && !show->look.anatomy)
        return BAD_INPUT(error, "Only creatures have a genome graph and a brain");
    show->look.anatomy = !show->look.anatomy;
    return true;
}

ACTION(next_colouring) {
    show->look.colouring = (show_colouring(show, show_lead(show)) + 1) % COLOURING_COUNT;
    return true;
}

ACTION(toggle_trails) {
    show->look.trails = !show->look.trails;
    return true;
}

ACTION(toggle_close_up) {
    show->look.close_up = !show->look.close_up;
    return true;
}

ACTION(reset_camera) {
    show->look.orbit = (Orbit){0};
    return true;
}

ACTION(next_panels) {
    show->look.panels = (show->look.panels + PANELS_ALL) % (PANELS_ALL + 1);
    return true;
}

ACTION(toggle_help) {
    show->look.help = !show->look.help;
    return true;
}

const KeyRow KEYS[] = {
    {"Playback", "Space", "pause, play", {0}, {' '}, toggle_pause},
    {NULL, "← →", "one step", {KEY_LEFT, ','}, {KEY_RIGHT, '.'}, step_tick},
    {NULL, "Shift ← →", "one second", {KEY_SHIFT_LEFT}, {KEY_SHIFT_RIGHT}, step_second},
    {NULL, "- +", "slower, faster", {'-'}, {'+', '='}, change_speed},
    {NULL, "R", "restart", {0}, {'r', KEY_HOME}, restart},

    {"Subjects", "↑ ↓", "ancestors: older, younger", {KEY_UP}, {KEY_DOWN}, visit_ancestor},
    {NULL, "[ ]", "each generation's best", {'[', KEY_PAGE_UP}, {']', KEY_PAGE_DOWN}, visit_best},
    {NULL, "End", "the champion", {0}, {KEY_END}, visit_champion},
    {NULL, "Tab", "select the next subject", {0}, {'\t'}, next_subject},
    {NULL, "N", "next light or case", {0}, {'n'}, next_trial},
    {NULL, "L", "live: move a light or a predator", {0}, {'l'}, toggle_live},
    {NULL, "U", "untuned beside tuned", {'u'}, {0}, toggle_beside},
    {NULL, "V", "recording beside simulation", {0}, {'v'}, toggle_beside},
    {NULL, "X", "race, or a pane each", {0}, {'x'}, toggle_split},

    {"Camera", "Drag", "orbit", {0}, {0}, NULL},
    {NULL, "Right drag", "pan (or Shift and drag)", {0}, {0}, NULL},
    {NULL, "Wheel", "zoom", {0}, {0}, NULL},
    {NULL, "F", "follow closely", {0}, {'f'}, toggle_close_up},
    {NULL, "0", "reset", {0}, {'0'}, reset_camera},

    {"Picture", "G", "genome and brain", {0}, {'g'}, toggle_anatomy},
    {NULL, "C", "next colouring", {0}, {'c'}, next_colouring},
    {NULL, "T", "trails", {0}, {'t'}, toggle_trails},
    {NULL, "H", "panels: all, labels, none", {0}, {'h'}, next_panels},
    {NULL, "S", "screenshot", {0}, {0}, NULL},
    {NULL, "F11", "full screen", {0}, {0}, NULL},
    {NULL, "?", "these keys", {0}, {'?'}, toggle_help},
    {NULL, "Q, Esc", "quit", {0}, {0}, NULL},
    {0},
};

bool keys_press(Show *show, int key, Error *error) {
    for (const KeyRow *row = KEYS; key && row->names; row++) {
        if (key == row->back[0] || key == row->back[1]) return row->act(show, -1, error);
        if (key == row->forth[0] || key == row->forth[1]) return row->act(show, 1, error);
    }
    return true;
}
