#include "viewer/output/png.h"

static cairo_status_t write_bytes(void *stream, const unsigned char *data, unsigned size) {
    fwrite(data, 1, size, stream); /* output_commit reports a failure, with its cause */
    return CAIRO_STATUS_SUCCESS;
}

bool png_write(cairo_surface_t *image, OutputFile *file, Error *error) {
    cairo_status_t status = cairo_surface_write_to_png_stream(image, write_bytes, file->stream);
    if (status == CAIRO_STATUS_SUCCESS) return output_commit(file, error);
    error_set(error, ERROR_FAILED, "cannot write %s: %s", file->path,
              cairo_status_to_string(status));
    output_abandon(file);
    return false;
}
