/* Run files: every query that a command makes, on a file that anyone may have changed. */
#include <unistd.h>

#include "archive/archive.h"
#include "experiment/subject.h"
#include "fuzz/fuzz.h"

static void query_everything(Archive *archive) {
    Arena arena = {0};
    Error error = {0};
    RunSummary summary = {0};
    GenerationList generations;
    IndividualList individuals;
    MemberList members;
    LaunchList launches;
    Tally tally;
    StoredAudit audit = {0};
    StoredTrack track;
    verdict(archive_summary(archive, &summary, &error), &error);
    int64_t id = summary.champion;
    verdict(archive_generations(archive, &arena, &generations, &error), &error);
    verdict(archive_progress(archive, &arena, &generations, &error), &error);
    verdict(archive_line(archive, id, DETAIL_WHOLE, &arena, &individuals, &error), &error);
    verdict(archive_ancestry(archive, id, DETAIL_ROW, &arena, &individuals, &error), &error);
    verdict(archive_page(archive, 0, 100, DETAIL_WHOLE, &arena, &individuals, &error), &error);
    verdict(archive_members(archive, &arena, &members, &error), &error);
    verdict(archive_launches(archive, &arena, &launches, &error), &error);
    verdict(archive_tally(archive, &tally, &error), &error);
    verdict(archive_track(archive, id, 0, &arena, &track, &error), &error);
    if (verdict(archive_audit(archive, id, &arena, &audit, &error), &error)) json_decref(audit.json);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char path[] = P_tmpdir "/bestiary-fuzz-XXXXXX.db";
    int descriptor = mkstemps(path, sizeof ".db" - 1);
    PROMISE(descriptor >= 0 && write(descriptor, data, size) == (ssize_t)size);
    close(descriptor);

    Archive *archive = NULL;
    Error error = {0};
    if (verdict(archive_open(path, &archive, &error), &error)) {
        query_everything(archive);
        archive_close(archive);
        Subject subject;
        if (verdict(subject_load(path, &(Overrides){.inspect_only = true}, &subject, &error), &error))
            subject_free(&subject);
    }
    unlink(path);
    return 0;
}
