/* A host that saves a search, or goes on from a saved one.
 *
 *   saved_search METHOD save FILE      two generations, and then the state
 *   saved_search METHOD restore FILE   from that state to the end
 *   saved_search METHOD                from the start to the end
 *
 * The last two print the champion. */
#include <stdio.h>
#include <string.h>

#include <bestiary/search.h>

static int save(const BestiarySearch *search, const char *path) {
    size_t size;
    const void *state = bestiary_search_state(search, &size);
    FILE *file = fopen(path, "wb");
    if (!file) return 1;
    const bool written = fwrite(state, 1, size, file) == size;
    return fclose(file) != 0 || !written;
}

static bool restore(BestiarySearch *search, const char *path, BestiaryError *error) {
    static char state[1 << 16];
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(state, 1, sizeof state, file) : 0;
    if (file) fclose(file);
    return bestiary_search_restore(search, state, size, error);
}

int main(int count, char **words) {
    if (count != 2 && count != 4) return 2;
    const BestiaryParameter values[] = {{.name = "x", .low = -5, .high = 5, .start = 4},
                                        {.name = "y", .low = -5, .high = 5, .start = 4}};
    const bool saves = count == 4 && strcmp(words[2], "save") == 0;
    char settings[128];
    snprintf(settings, sizeof settings, "{method: %s, population: 10, generations: 6}", words[1]);
    BestiaryError error;
    BestiarySearch *search = bestiary_search_create(values, 2, 1, settings, &error);
    if (!search || (count == 4 && !saves && !restore(search, words[3], &error))) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    BestiaryCandidate one;
    while (!(saves && bestiary_search_generations(search) == 2) &&
           bestiary_search_ask(search, &one))
        bestiary_search_tell(search, &one,
                             -one.values[0] * one.values[0] - one.values[1] * one.values[1]);
    const int status = saves ? save(search, words[3]) : !bestiary_search_best(search, &one);
    if (!saves && !status) printf("%g %g\n", one.values[0], one.values[1]);
    bestiary_search_free(search);
    return status;
}
