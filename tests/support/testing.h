/* What every test includes: cmocka, with the headers that it needs first. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#ifdef __clang_analyzer__
/* cmocka does not declare that a failed check never returns. */
#undef fail
#define fail() abort()
#undef assert_true
#define assert_true(holds) ((holds) ? (void)0 : abort())
#undef assert_non_null
#define assert_non_null(pointer) assert_true(pointer)
#endif

/* How many random cases to try: `usual`, times the variable TEST_SCALE. */
static inline int test_rounds(int usual) {
    const char *scale = getenv("TEST_SCALE");
    long factor = scale ? strtol(scale, NULL, 10) : 1;
    return usual * (int)(factor > 1 ? factor : 1);
}
