#include "experiment/evolution/observer.h"

#include "base/numbers.h"

bool evolution_should_stop(const EvolutionOptions *options) {
    return *options->stop || clock_wall_seconds() >= options->deadline;
}

void evolution_warn(const EvolutionOptions *options, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprint(&text, format, arguments);
    va_end(arguments);
    options->observer.warning(options->observer.context, buffer_text(&text));
    buffer_free(&text);
}
