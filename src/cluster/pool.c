#include "cluster/pool.h"

#include <limits.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cluster/channel.h"
#include "cluster/job_time.h"

/* A job that its worker does not survive is tried again, until it has used up its retry budget. A
 * crash or a hang costs half of that, since it may be the machine's fault once. A kill from outside
 * usually is, and costs little; but it may be the system's answer to a job that eats all memory. */
enum { RETRY_BUDGET = 12, COST_OF_FAULT = 6, COST_OF_KILL = 1 };

enum { CALL_TIMEOUT_FACTOR = 20, STALL_FACTOR = 10 /* times the usual job */ };
static const double setup_timeout = 600; /* s, beyond the job's own */
static const double bundle_seconds = 0.1;
static const double longest_wait = 0.25; /* s; timeouts are checked this often */

typedef struct {
    pid_t process; /* 0 while there is none */
    Channel channel;
    MessageQueue known_runs;
    MessageQueue orders;                /* sent, and not yet answered */
    double timeout, time_left, checked; /* s */
    double silent;                      /* s since it last answered */
    bool reported;                      /* as stalled, since then */
} Slot;

struct Pool {
    Spawner *spawner;
    Slot *slots;
    struct pollfd *polls;
    int size, load;
    double stall_seconds;
    bool reported_slow; /* slow trials are reported once, and stopped workers each time */
    JobTime job_time;
    MessageQueue setups, waiting;
};

Pool *pool_create(Spawner *spawner, int size, double stall_seconds) {
    Pool *pool = NEW(Pool, 1);
    *pool = (Pool){.spawner = spawner,
                   .slots = NEW(Slot, size),
                   .polls = NEW(struct pollfd, size),
                   .size = size,
                   .stall_seconds = stall_seconds};
    return pool;
}

/* True if the worker had died by a fault of its own. */
static bool stop_worker(Pool *pool, Slot *slot) {
    if (!slot->process) return false;
    bool at_fault = spawner_reap(pool->spawner, slot->process);
    channel_close(&slot->channel);
    queue_free(&slot->known_runs);
    slot->process = 0;
    return at_fault;
}

void pool_free(Pool *pool) {
    if (!pool) return;
    for (int i = 0; i < pool->size; i++) {
        stop_worker(pool, &pool->slots[i]);
        queue_free(&pool->slots[i].orders);
    }
    queue_free(&pool->setups);
    queue_free(&pool->waiting);
    free(pool->slots);
    free(pool->polls);
    free(pool);
}

int pool_load(const Pool *pool) {
    return pool->load;
}

void pool_accept(Pool *pool, QueuedMessage *queued) {
    const Message *message = &queued->message;
    if (message->type != MESSAGE_DROP) {
        pool->load += message->type != MESSAGE_SETUP;
        queue_push(message->type == MESSAGE_SETUP ? &pool->setups : &pool->waiting, queued);
        return;
    }
    queue_remove(&pool->setups, message->run);
    for (int i = 0; i < pool->size; i++)
        if (queue_remove(&pool->slots[i].known_runs, message->run))
            message_write(message, &pool->slots[i].channel.outgoing);
    free(queued);
}

static void finish_order(Pool *pool, Slot *slot, const Message *answer, MessageQueue *answers) {
    queue_push(answers, message_copy(answer));
    if (!slot->orders.count) return;
    free(queue_pop(&slot->orders));
    pool->load--;
    if (answer->type == MESSAGE_SCORE) job_time_note(&pool->job_time, answer->seconds);
}

static void start_clock(Slot *slot, double allowance) {
    slot->time_left = slot->timeout + allowance;
    slot->checked = clock_wall_seconds();
    slot->silent = 0;
    slot->reported = false;
}

/* Waking the coordinator costs more than a message does, so short jobs go in bundles, which a
 * worker answers together. Half of what is waiting stays back, for whoever comes free first. */
static void bundle_orders(Pool *pool, Slot *slot) {
    const int share = pool->waiting.count / (2 * pool->size);
    const int size = jobs_within(&pool->job_time, fmin(bundle_seconds, slot->timeout / 10), share);
    const QueuedMessage *first = slot->orders.first;
    if (first->spent || first->message.type != MESSAGE_JOB) return;
    while (slot->orders.count < size) {
        const QueuedMessage *next = pool->waiting.first;
        if (next->spent || next->message.type != MESSAGE_JOB ||
            next->message.run != first->message.run)
            return;
        queue_push(&slot->orders, queue_pop(&pool->waiting));
    }
}

static bool ensure_worker(Pool *pool, Slot *slot, MessageQueue *answers) {
    Error error = {0};
    if (slot->process ||
        spawner_spawn(pool->spawner, &slot->process, &slot->channel.socket, &error))
        return true;
    slot->process = 0;
    Buffer storage = {0};
    const Message failure = message_of_error(&error, &storage);
    queue_push(answers, message_copy(&failure));
    buffer_free(&storage);
    return false;
}

/* A worker that has just died is noticed by the next poll. */
static void send_orders(Pool *pool, Slot *slot) {
    queue_push(&slot->orders, queue_pop(&pool->waiting));
    const Message *first = &slot->orders.first->message;
    const Message *setup = &queue_find(&pool->setups, first->run)->message;
    slot->timeout = setup->seconds * (first->type == MESSAGE_CALL ? CALL_TIMEOUT_FACTOR : 1);
    if (first->type == MESSAGE_LEASE) slot->timeout += LEASE_SECONDS;
    bundle_orders(pool, slot);
    const bool needs_setup = !queue_find(&slot->known_runs, first->run);
    if (needs_setup) {
        queue_push(&slot->known_runs, message_copy(&(Message){.run = first->run}));
        message_write(setup, &slot->channel.outgoing);
    }
    for (const QueuedMessage *order = slot->orders.first; order; order = order->next)
        message_write(&order->message, &slot->channel.outgoing);
    start_clock(slot, needs_setup ? setup_timeout : 0);
    channel_flush(&slot->channel);
}

static void hand_out(Pool *pool, MessageQueue *answers) {
    for (Slot *slot = pool->slots; slot < pool->slots + pool->size && pool->waiting.count; slot++) {
        if (slot->orders.count) continue;
        if (!ensure_worker(pool, slot, answers)) return;
        send_orders(pool, slot);
    }
}

/* Any job of a bundle may have been the cause, so each is charged for it, and is then tried alone.
 */
static void replace_worker(Pool *pool, Slot *slot, Status cause, MessageQueue *answers) {
    const bool at_fault = stop_worker(pool, slot) || cause == STATUS_TIMED_OUT;
    while (slot->orders.count) {
        QueuedMessage *order = slot->orders.first;
        order->spent += at_fault ? COST_OF_FAULT : COST_OF_KILL;
        if (order->spent < RETRY_BUDGET && !(at_fault && order->message.type == MESSAGE_LEASE)) {
            queue_push(&pool->waiting, queue_pop(&slot->orders));
            continue;
        }
        Message answer = message_answer(&order->message);
        answer.score.status = cause;
        finish_order(pool, slot, &answer, answers);
    }
}

static void serve_events(Pool *pool, Slot *slot, int events, MessageQueue *answers) {
    if (events & POLLOUT) channel_flush(&slot->channel);
    if (!(events & ~POLLOUT)) return;
    bool alive = channel_fill(&slot->channel);
    for (Message message; channel_next(&slot->channel, &message);) {
        if (message.type != MESSAGE_READY) finish_order(pool, slot, &message, answers);
        start_clock(slot, 0);
    }
    if (!alive) replace_worker(pool, slot, STATUS_CRASHED, answers);
}

/* Stopped by a signal, or waiting for a disk or a file server. */
static bool is_held_up(pid_t process) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/stat", (long)process);
    Buffer text = {0};
    const char *name_end =
        file_read(path, MEBIBYTE, &text, &(Error){0}) ? strrchr(buffer_text(&text), ')') : NULL;
    const bool held = name_end && name_end[1] && name_end[2] && strchr("TtD", name_end[2]);
    buffer_free(&text);
    return held;
}

/* An audit may well take minutes, and so may every trial of a slow task. */
static void report_stall(Pool *pool, Slot *slot, MessageQueue *answers) {
    const bool held_up = is_held_up(slot->process);
    const bool slow = slot->orders.first->message.type != MESSAGE_CALL && !pool->reported_slow &&
                      slot->silent > STALL_FACTOR * pool->job_time.seconds;
    if (!held_up && !slow) return;
    slot->reported = true;
    pool->reported_slow |= !held_up;
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    Buffer text = {0};
    buffer_print(&text, "worker %ld on %s has %s for %.0f s", (long)slot->process, host,
                 held_up ? "been stopped, or waiting for a disk," : "not finished a trial",
                 slot->silent);
    if (isfinite(slot->time_left))
        buffer_print(&text, "; it is replaced in %.0f s, by trial_timeout", slot->time_left);
    queue_push(answers,
               message_copy(&(Message){.type = MESSAGE_STALL, .body = buffer_bytes(&text)}));
    buffer_free(&text);
}

/* Time in which this process did not run, as when a scheduler suspends the job or a laptop sleeps,
 * is not held against the workers. */
static void check_timeouts(Pool *pool, MessageQueue *answers) {
    const double now = clock_wall_seconds();
    for (int i = 0; i < pool->size; i++) {
        Slot *slot = &pool->slots[i];
        if (!slot->orders.count) continue;
        const double elapsed = fmin(now - slot->checked, 2 * longest_wait);
        slot->time_left -= elapsed;
        slot->checked = now;
        /* Once a second is often enough to ask the system about it. */
        const bool look = floor(slot->silent + elapsed) > floor(slot->silent);
        slot->silent += elapsed;
        if (look && slot->silent > pool->stall_seconds && !slot->reported)
            report_stall(pool, slot, answers);
        if (slot->time_left < 0) replace_worker(pool, slot, STATUS_TIMED_OUT, answers);
    }
}

void pool_work(Pool *pool, double seconds, MessageQueue *answers) {
    hand_out(pool, answers);
    for (int i = 0; i < pool->size; i++) {
        const Slot *slot = &pool->slots[i];
        pool->polls[i] =
            (struct pollfd){.fd = slot->process ? slot->channel.socket : -1,
                            .events = slot->channel.outgoing.size ? POLLIN | POLLOUT : POLLIN};
    }
    const struct timespec wait = {.tv_nsec = (long)(1e9 * fmax(0, fmin(seconds, longest_wait)))};
    if (ppoll(pool->polls, (nfds_t)pool->size, &wait, NULL) > 0)
        for (int i = 0; i < pool->size; i++)
            if (pool->polls[i].revents)
                serve_events(pool, &pool->slots[i], pool->polls[i].revents, answers);
    check_timeouts(pool, answers);
    hand_out(pool, answers);
}
