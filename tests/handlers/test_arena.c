/* A large body reads the same in the arena as outside it, whether or not its block is enough. */
#include "handlers/handler.h"
#include "handlers/request/arena.h"
#include "tests/support/testing.h"

enum {
    ROWS = 25000,
    VALUES_PER_ROW = 4,
};

/* Returns the count of references that the pinned tree has. */
static size_t load_rows(size_t values) {
    buffer_t text = {0};
    for (int i = 0; i < ROWS; i++)
        buffer_printf(&text, "%c{\"name\":\"card %d\",\"cost\":{\"ore\":%d}}", i ? ',' : '[', i, i);
    buffer_add_char(&text, ']');
    json_t *plain = json_loadb(text.data, text.size, 0, NULL);
    arena_open();
    json_t *root = arena_pin(arena_load(text.data, text.size, values, 0, NULL));
    json_t *second = arena_load(text.data, text.size, values, 0, NULL);
    assert_true(json_equal(root, plain));
    assert_true(json_equal(second, plain));
    size_t references = root->refcount;
    json_decref(second);
    json_decref(root);
    arena_close();
    json_decref(plain);
    buffer_free(&text);
    return references;
}

static void a_body_fits_its_block(void **state) {
    (void)state;
    load_rows((size_t)ROWS * VALUES_PER_ROW);
}

static void a_body_that_overflows_its_block_is_freed_value_by_value(void **state) {
    (void)state;
    assert_int_equal(load_rows(ROWS), 1);
}

int main(void) {
    handler_setup();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_fits_its_block),
        cmocka_unit_test(a_body_that_overflows_its_block_is_freed_value_by_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
