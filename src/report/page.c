#include "report/page.h"

#include <string.h>

#define DATA_SLOT "@DATA@"

enum { DIGITS = 7 };

/* Without "<", no text in the data can end its script element or open a comment. */
static int append_escaped(const char *text, size_t size, void *out) {
    for (const char *bracket; (bracket = memchr(text, '<', size));) {
        buffer_append(out, text, (size_t)(bracket - text));
        buffer_print(out, "\\u003c");
        size -= (size_t)(bracket + 1 - text);
        text = bracket + 1;
    }
    buffer_append(out, text, size);
    return 0;
}

static void write_value(const json_t *value, Buffer *out) {
    json_dump_callback(value, append_escaped, out,
                       JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(DIGITS));
}

size_t page_empty_size(void) {
    return strlen((const char *)report_template);
}

size_t page_size_of(const json_t *value) {
    Buffer text = {0};
    write_value(value, &text);
    const size_t size = text.size;
    buffer_free(&text);
    return size;
}

void page_write(const json_t *data, Buffer *page) {
    const char *template = (const char *)report_template, *slot = strstr(template, DATA_SLOT);
    buffer_append(page, template, (size_t)(slot - template));
    write_value(data, page);
    buffer_print(page, "%s", slot + strlen(DATA_SLOT));
}
