/* cmocka, with the assertions that the unit tests share. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "base/error.h"

/* cmocka's failures never return, but its header does not say so; abort() tells the analyser. */
#define FAIL_TEST(...) (fail_msg_call(__FILE__, __LINE__, __VA_ARGS__), abort())
#define fail_msg_call(file, line, ...) \
    (print_error(__VA_ARGS__), print_error("\n"), _fail(file, line))

#define TEST(name) static void name(void **state __attribute__((unused)))

/* Like assert_true, for a condition that the rest of the test depends on. */
#define require(condition) ((condition) ? (void)0 : FAIL_TEST("%s is false", #condition))

#define assert_near(actual, expected, tolerance)                                   \
    do {                                                                           \
        double actual_ = (actual), expected_ = (expected);                         \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                           \
            FAIL_TEST("%s is %.17g, not %.17g +- %g", #actual, actual_, expected_, \
                      (double)(tolerance));                                        \
    } while (0)

#define assert_contains(text, part) \
    (strstr(text, part) ? (void)0 : FAIL_TEST("\"%s\" lacks \"%s\"", text, part))

/* `call` passes &error, an Error that the macro declares. */
#define assert_ok(call)                                         \
    do {                                                        \
        Error error = {0};                                      \
        if (!(call)) FAIL_TEST("%s: %s", #call, error.message); \
    } while (0)

#define assert_refused(call, part)                     \
    do {                                               \
        Error error = {0};                             \
        if (call) FAIL_TEST("%s was accepted", #call); \
        assert_contains(error.message, part);          \
        assert_int_equal(error.kind, ERROR_INPUT);     \
    } while (0)
