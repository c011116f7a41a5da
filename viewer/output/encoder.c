#include "viewer/output/encoder.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define CAIRO_PIXELS "bgr0"
#else
#define CAIRO_PIXELS "0rgb"
#endif

enum { MOST_WORDS = 48 };
enum { UNSEEN_CHANGE = 8 }; /* summed over red, green and blue, each out of 255 */

/* Ordered dither stays put from frame to frame, so it neither crawls nor swells the file. */
#define GIF_OPTIONS                                                         \
    "-filter_complex split[a][b];[a]trim=end_frame=%d,palettegen[colours];" \
    "[b]trim=start_frame=%d,setpts=PTS-STARTPTS[film];"                     \
    "[film][colours]paletteuse=dither=bayer:bayer_scale=5:diff_mode=rectangle -loop 0 -f gif"

/* Players want even sizes, and the index at the start. */
#define MP4_OPTIONS                                                                    \
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709 -pix_fmt yuv420p " \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "                \
    "%s -movflags +faststart -f mp4"

/* Those that browsers play, the most widely played first. Left to itself, an ffmpeg without
 * libx264 falls back on MPEG-4 part 2, which no browser does. */
static const struct {
    const char *name, *options;
} MP4_CODECS[] = {{"libx264", "-c:v libx264 -crf 18 -preset fast"},
                  {"libopenh264", "-c:v libopenh264 -b:v 8M"},
                  {"libvpx-vp9", "-c:v libvpx-vp9 -crf 26 -b:v 0 -cpu-used 4"}};

/* Starts ffmpeg with these words, then `path` unless it is NULL. Gives 0, or an errno. */
static int spawn(Encoder *encoder, const char *options, const char *path, int input) {
    Arena arena = {0};
    char *words[MOST_WORDS] = {0},
         *line = arena_print(&arena, "ffmpeg -nostdin -v error %s", options);
    int count = 0;
    while (line) words[count++] = strsep(&line, " ");
    /* The prefix keeps a name with a colon or a leading dash from meaning something else. */
    if (path) words[count] = arena_print(&arena, "file:%s", path);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->messages), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->messages), STDERR_FILENO);
    int fault = posix_spawnp(&encoder->child, "ffmpeg", &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    arena_free(&arena);
    return fault;
}

static bool start_ffmpeg(Encoder *encoder, const char *options, const char *path, Error *error) {
    int ends[2];
    *encoder = (Encoder){.messages = tmpfile()};
    if (!encoder->messages) return FAILURE(error, "cannot start ffmpeg: %s", strerror(errno));
    int fault = pipe2(ends, O_CLOEXEC) == 0 ? 0 : errno;
    if (!fault) {
        encoder->pipe = ends[1];
        fault = spawn(encoder, options, path, ends[0]);
        close(ends[0]);
        if (!fault) return true;
        close(ends[1]);
    }
    fclose(encoder->messages);
    if (fault != ENOENT) return FAILURE(error, "cannot start ffmpeg: %s", strerror(fault));
    return FAILURE(error,
                   "GIF and MP4 need ffmpeg, which is not on the PATH. Install it, or render "
                   "a PNG: -o FILE.png, with --frames N for a filmstrip");
}

/* A GIF stores only the pixels that change, so those that barely do are held as they were. */
static const unsigned char *hold_still(Buffer *held, const unsigned char *pixels, size_t size) {
    if (!held->size) buffer_append(held, pixels, size);
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t before, now;
        memcpy(&before, held->data + at, sizeof before);
        memcpy(&now, pixels + at, sizeof now);
        int change = 0;
        for (int shift = 0; shift < 24; shift += 8)
            change += abs((int)(now >> shift & 255) - (int)(before >> shift & 255));
        if (change > UNSEEN_CHANGE) memcpy(held->data + at, &now, sizeof now);
    }
    return held->data;
}

bool encoder_write(Encoder *encoder, cairo_surface_t *picture) {
    const unsigned char *rest = cairo_image_surface_get_data(picture);
    size_t size =
        (size_t)cairo_image_surface_get_stride(picture) * cairo_image_surface_get_height(picture);
    if (encoder->is_gif) rest = hold_still(&encoder->held, rest, size);
    while (size) {
        ssize_t written = write(encoder->pipe, rest, size);
        if (written < 0 && errno == EINTR) continue;
        if (written <= 0) return false;
        rest += written;
        size -= (size_t)written;
    }
    return true;
}

static bool wait_for_success(Encoder *encoder) {
    int status = 1;
    buffer_free(&encoder->held);
    close(encoder->pipe);
    while (waitpid(encoder->child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static bool choose_mp4_codec(const char **options, Error *error) {
    Encoder probe;
    TRY(start_ffmpeg(&probe, "-encoders", NULL, error));
    wait_for_success(&probe);
    rewind(probe.messages);
    int best = COUNT_OF(MP4_CODECS);
    for (char line[256], name[64]; fgets(line, sizeof line, probe.messages);) {
        if (sscanf(line, "%*s %63s", name) != 1) continue;
        for (int i = 0; i < best; i++)
            if (strcmp(name, MP4_CODECS[i].name) == 0) best = i;
    }
    fclose(probe.messages);
    if (best == COUNT_OF(MP4_CODECS))
        return FAILURE(error, "this ffmpeg has no encoder whose MP4 browsers can play (libx264, "
                              "libopenh264 or libvpx-vp9). Install one that has, or render a GIF");
    *options = MP4_CODECS[best].options;
    return true;
}

bool encoder_start(Encoder *encoder, const EncoderRequest *request, Error *error) {
    const char *codec = NULL;
    if (!request->is_gif) TRY(choose_mp4_codec(&codec, error));
    Buffer options = {0};
    buffer_print(&options,
                 "-y -f rawvideo -pixel_format " CAIRO_PIXELS
                 " -video_size %dx%d -framerate %.6f -i pipe:0 ",
                 request->width, request->height, request->rate);
    if (codec)
        buffer_print(&options, MP4_OPTIONS, codec);
    else
        buffer_print(&options, GIF_OPTIONS, request->palette_frames, request->palette_frames);
    bool started = start_ffmpeg(encoder, buffer_text(&options), request->path, error);
    encoder->is_gif = request->is_gif;
    buffer_free(&options);
    return started;
}

bool encoder_finish(Encoder *encoder, Error *error) {
    bool succeeded = wait_for_success(encoder);
    char said[400] = "";
    rewind(encoder->messages);
    size_t length = fread(said, 1, sizeof said - 1, encoder->messages);
    fclose(encoder->messages);
    while (length && said[length - 1] == '\n') said[--length] = '\0';
    /* After a failed last write, as on a full disk, it complains but still ends with status 0. */
    if (succeeded && !strstr(said, "Error ")) return true;
    return FAILURE(error, "ffmpeg failed%s%s", length ? ": " : "", said);
}

void encoder_abandon(Encoder *encoder) {
    kill(encoder->child, SIGKILL);
    wait_for_success(encoder);
    fclose(encoder->messages);
}
