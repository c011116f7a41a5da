/* Writes users' text into other formats so that it stays text there. */
#pragma once

#include <stdio.h>

/* One field (RFC 4180). Text that a spreadsheet would run as a formula gets a leading apostrophe.
 */
void escape_csv(FILE *out, const char *text);

/* For an attribute's value or an element's content. */
void escape_xml(FILE *out, const char *text);

/* For the inside of a quoted DOT label; a newline becomes a line break. */
void escape_dot(FILE *out, const char *text);
