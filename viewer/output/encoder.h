/* GIF and MP4, by piping pictures to ffmpeg: a child process, started without a shell. */
#pragma once

#include <cairo.h>
#include <stdio.h>
#include <sys/types.h>

#include "base/buffer.h"

typedef struct {
    const char *path;
    bool is_gif;
    int width, height;
    double rate; /* frames a second */
    /* A GIF's colours are chosen from this many pictures, which come first and are not shown. So
     * ffmpeg need not hold the whole film in memory. */
    int palette_frames;
} EncoderRequest;

typedef struct {
    pid_t child;
    int pipe;
    FILE *messages;
    bool is_gif;
    Buffer held; /* a GIF's latest picture */
} Encoder;

bool encoder_start(Encoder *encoder, const EncoderRequest *request, Error *error);

/* False once ffmpeg has stopped reading; encoder_finish then says why. */
bool encoder_write(Encoder *encoder, cairo_surface_t *picture);

/* One of these ends it. */
bool encoder_finish(Encoder *encoder, Error *error);
void encoder_abandon(Encoder *encoder);
