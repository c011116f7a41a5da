/* The HTML around a report's data. */
#pragma once

#include <jansson.h>

#include "base/buffer.h"

/* page/index.html with its styles and scripts in place, made by cmake/EmbedReport.cmake. */
extern const unsigned char report_template[];

/* Bytes in the page without any data. */
size_t page_empty_size(void);

/* Bytes that a value takes in the page. */
size_t page_size_of(const json_t *value);

void page_write(const json_t *data, Buffer *page);
