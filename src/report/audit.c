/* The champion's audit: the one in the run file, or else a new one. */
#include "report/dossier.h"

enum { MOST_TRIALS = 100, AUDIT_BYTES = 500000 };

static bool can_audit(const Dossier *dossier) {
    const Experiment *experiment = dossier->subject.experiment;
    return dossier->request->may_audit && experiment && !experiment->lacks_plugin;
}

/* NULL, with a note, if the task cannot audit its champion. */
static json_t *audit_now(Dossier *dossier) {
    dossier_announce(dossier, "auditing the champion, which --no-audit leaves out");
    const Task *task = dossier_task(dossier);
    const AuditRequest request = {.genome = dossier->champion.genome,
                                  .trial_seed = dossier->champion.trial_seed,
                                  .fitness = dossier->champion.score.fitness};
    Audit audit = {0};
    Error problem = {0};
    json_t *json = NULL;
    if (task->type->audit(task, &request, &audit, &problem))
        json = json_incref(audit.json);
    else
        dossier_note(dossier, "The champion could not be audited: %s.", problem.message);
    audit_free(&audit);
    return json;
}

bool chapter_audit(Dossier *dossier, Error *error) {
    if (!dossier->champion.id) return true;
    StoredAudit stored;
    TRY(archive_audit(dossier->archive, dossier->champion.id, &dossier->arena, &stored, error));
    json_t *audit = stored.json;
    if (!audit && can_audit(dossier)) audit = audit_now(dossier);
    if (!audit) return true;

    json_t *trials = json_object_get(audit, "trials");
    json_object_set_new(audit, "trial_count", json_integer((json_int_t)json_array_size(trials)));
    while (json_array_size(trials) > MOST_TRIALS)
        json_array_remove(trials, json_array_size(trials) - 1);
    json_object_del(audit, "values");
    dossier_put(dossier, "audit", audit, AUDIT_BYTES);
    return true;
}
