#include "tuning/command_reply.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum { QUOTED_ERRORS = 300, QUOTED_LINE = 120 };

void command_fail(Score *outcome, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(outcome->problem, sizeof outcome->problem, format, arguments);
    va_end(arguments);
    outcome->status = STATUS_FAILED;
}

static Bytes trimmed(Bytes text) {
    while (text.size && isspace(text.data[text.size - 1])) text.size--;
    while (text.size && isspace(text.data[0])) text = (Bytes){text.data + 1, text.size - 1};
    return text;
}

static Bytes last_line(Bytes text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    text = trimmed(text);
    const uint8_t *end = text.size ? memrchr(text.data, '\n', text.size) : NULL;
    size_t skipped = end ? (size_t)(end + 1 - text.data) : 0;
    if (text.size - skipped >= 3 && memcmp(text.data + skipped, byte_order_mark, 3) == 0)
        skipped += 3;
    return skipped ? (Bytes){text.data + skipped, text.size - skipped} : text;
}

/* The end of a text, where a traceback has its cause, on one line and without control characters.
 */
static const char *quote_end(Bytes text, size_t most, Arena *arena) {
    text = trimmed(text);
    Buffer quote = {0};
    size_t i = text.size > most ? text.size - most : 0;
    if (i) buffer_print(&quote, "...");
    for (; i < text.size; i++) {
        const uint8_t c = text.data[i];
        if (c == '\n')
            buffer_print(&quote, " | ");
        else if (c != '\r' && !(c == ' ' && quote.size && quote.data[quote.size - 1] == ' '))
            buffer_print(&quote, "%c", c == '\t' ? ' ' : iscntrl(c) ? '?' : c);
    }
    const char *copy = arena_print(arena, "%s", buffer_text(&quote));
    buffer_free(&quote);
    return copy;
}

/* Python, among others, writes NaN and Infinity, which JSON lacks. They become null. */
static void replace_non_finite(Bytes line, Buffer *json) {
    static const char *const words[] = {"NaN",  "Infinity", "-Infinity", "nan",
                                        "-nan", "inf",      "-inf"};
    bool quoted = false;
    for (size_t i = 0; i < line.size;) {
        size_t word = 0;
        for (int k = 0; k < COUNT_OF(words) && !quoted && !word; k++)
            if (strlen(words[k]) <= line.size - i &&
                memcmp(line.data + i, words[k], strlen(words[k])) == 0)
                word = strlen(words[k]);
        const size_t length = quoted && line.data[i] == '\\' && i + 1 < line.size ? 2 : 1;
        quoted ^= line.data[i] == '"';
        if (word)
            buffer_print(json, "null");
        else
            buffer_append(json, line.data + i, length);
        i += word ? word : length;
    }
}

static json_t *read_last_line(Bytes output, const char *errors, Score *outcome, Arena *arena) {
    const Bytes line = last_line(output);
    if (line.size == 0) {
        command_fail(outcome, "the command printed no line of measures%s", errors);
        return NULL;
    }
    Buffer text = {0};
    replace_non_finite(line, &text);
    json_t *reply = json_loadb(buffer_text(&text), text.size, JSON_DECODE_INT_AS_REAL, NULL);
    buffer_free(&text);
    if (json_is_object(reply)) return reply;
    json_decref(reply);
    command_fail(outcome, "the command's last line is not a JSON object of measures: %s",
                 quote_end(line, QUOTED_LINE, arena));
    return NULL;
}

json_t *command_reply_read(const ProgramResult *result, const ProgramRequest *request,
                           Score *outcome) {
    Arena arena = {0};
    const Buffer *said =
        result->errors.size || result->code == 0 ? &result->errors : &result->output;
    const char *errors = quote_end(buffer_bytes(said), QUOTED_ERRORS, &arena);
    if (*errors) errors = arena_print(&arena, ": %s", errors);
    json_t *reply = NULL;
    if (result->end == PROGRAM_NOT_STARTED) {
        command_fail(outcome, "the command could not be started: \"%s\", in the folder %s: %s",
                     request->arguments[0], request->folder, strerror(result->code));
    } else if (result->end == PROGRAM_TIMED_OUT) {
        command_fail(outcome, "the command ran past trial_timeout, %g s%s", request->timeout,
                     errors);
        outcome->status = STATUS_TIMED_OUT;
    } else if (result->end == PROGRAM_KILLED) {
        command_fail(outcome, "the command was killed by signal %d (%s)%s", result->code,
                     strsignal(result->code), errors);
    } else if (result->code != 0) {
        command_fail(outcome, "the command ended with status %d%s", result->code, errors);
    } else {
        reply = read_last_line(buffer_bytes(&result->output), errors, outcome, &arena);
    }
    arena_free(&arena);
    return reply;
}
