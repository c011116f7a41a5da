/* bestiary/score.h, over a subject. */
#include "bestiary/score.h"

#include "experiment/rescoring.h"
#include "library/host.h"

static json_t *score_subject(const char *name, const BestiaryScoreOptions *options, Error *error) {
    Overrides overrides = host_overrides(options->settings, options->plugin);
    overrides.will_score = true;
    Subject subject;
    if (!name) error_set(error, ERROR_INPUT, "expected the name of a subject");
    if (!name || !subject_load(name, &overrides, &subject, error)) return NULL;
    Rescoring result = rescore(&subject, options->plain, options->trial_seed);
    json_t *json = rescoring_check(&result, error) ? rescoring_json(&result) : NULL;
    json_decref(result.details);
    subject_free(&subject);
    return json;
}

char *bestiary_score(const char *subject, const BestiaryScoreOptions *options,
                     BestiaryError *error) {
    const locale_t locale = host_locale_leave();
    Error failure = {0};
    json_t *json = score_subject(subject, options ? options : &(BestiaryScoreOptions){0}, &failure);
    char *text = json ? host_json(json) : NULL;
    if (!text) host_error_set(error, &failure);
    host_locale_restore(locale);
    return text;
}
