#include "search/lookahead.h"

#include <stdlib.h>
#include <string.h>

/* A job that was run early. */
typedef struct {
    Job job; /* with its real id */
    Buffer genome;
    int64_t ticket; /* minus the id under which it went out */
    bool scored, claimed;
    int64_t forecast; /* the number of the last one that asked for it */
    Score score;
} EarlyJob;

struct Lookahead {
    const Search *search;
    Search *forecast; /* NULL until one is needed */
    int64_t forecast_number;
    /* One place for each effort of each birth of two generations in a row. */
    EarlyJob **places;
    int64_t place_count, tickets;
};

Lookahead *lookahead_create(const Search *search, const SearchOptions *options) {
    Lookahead *lookahead = NEW(Lookahead, 1);
    const int64_t count =
        (int64_t)EFFORT_COUNT * 2 * (options->population + search_birth_count(options));
    *lookahead =
        (Lookahead){.search = search, .places = NEW(EarlyJob *, count), .place_count = count};
    return lookahead;
}

static void clear_place(EarlyJob **place) {
    if (*place) buffer_free(&(*place)->genome);
    free(*place);
    *place = NULL;
}

void lookahead_free(Lookahead *lookahead) {
    if (!lookahead) return;
    search_free(lookahead->forecast);
    for (int64_t i = 0; i < lookahead->place_count; i++) clear_place(&lookahead->places[i]);
    free(lookahead->places);
    free(lookahead);
}

static int64_t place_of(const Lookahead *lookahead, const Job *job) {
    return (job->id * EFFORT_COUNT + job->effort) % lookahead->place_count;
}

static EarlyJob *find(const Lookahead *lookahead, const Job *job) {
    EarlyJob *early = lookahead->places[place_of(lookahead, job)];
    if (!early || early->job.id != job->id || early->job.trial_seed != job->trial_seed ||
        early->job.stop_below != job->stop_below || early->genome.size != job->genome.size)
        return NULL;
    return memcmp(early->genome.data, job->genome.data, job->genome.size) == 0 ? early : NULL;
}

/* The ticket tells the place, and also which of the jobs that have had that place this is. */
static void send_early(Lookahead *lookahead, Job *job) {
    const int64_t place = place_of(lookahead, job);
    clear_place(&lookahead->places[place]);
    EarlyJob *early = lookahead->places[place] = NEW(EarlyJob, 1);
    *early = (EarlyJob){.job = *job,
                        .ticket = ++lookahead->tickets * lookahead->place_count + place,
                        .forecast = lookahead->forecast_number};
    buffer_append(&early->genome, job->genome.data, job->genome.size);
    job->id = -early->ticket;
}

bool lookahead_ask(Lookahead *lookahead, Job *job) {
    if (!lookahead->forecast) lookahead->forecast = search_forecast(lookahead->search);
    Search *forecast = lookahead->forecast;
    const int last = search_generations_done(lookahead->search) + 1;
    while (forecast && search_generations_done(forecast) <= last && search_ask(forecast, job)) {
        EarlyJob *early = find(lookahead, job);
        if (!early) {
            send_early(lookahead, job);
            return true;
        }
        if (early->scored)
            search_tell(forecast, &early->score);
        else
            early->forecast = lookahead->forecast_number;
    }
    return false;
}

bool lookahead_is_under_way(const Lookahead *lookahead) {
    return lookahead->forecast != NULL;
}

bool lookahead_tell(Lookahead *lookahead, Score *score) {
    const int64_t ticket = -score->id;
    EarlyJob *early = lookahead->places[ticket % lookahead->place_count];
    if (!early || early->ticket != ticket) return false;
    /* A fault is for the real search to meet, so that it is reported. */
    if (score->status >= STATUS_BAD_FITNESS && !early->claimed) {
        clear_place(&lookahead->places[ticket % lookahead->place_count]);
        return false;
    }
    score->id = early->job.id;
    early->score = *score;
    early->scored = true;
    if (early->forecast == lookahead->forecast_number) search_tell(lookahead->forecast, score);
    return early->claimed;
}

LookaheadMatch lookahead_claim(Lookahead *lookahead, const Job *job, Score *score) {
    EarlyJob *early = find(lookahead, job);
    if (!early) return LOOKAHEAD_MISSED;
    early->claimed = true;
    if (!early->scored) return LOOKAHEAD_UNDER_WAY;
    *score = early->score;
    return LOOKAHEAD_SCORED;
}

void lookahead_reconsider(Lookahead *lookahead) {
    search_free(lookahead->forecast);
    lookahead->forecast = NULL;
    lookahead->forecast_number++;
}
