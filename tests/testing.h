// What every unit test needs: cmocka, an arena, data files, seeds, and a way to skip.
#pragma once

#include "backend/llvm/releases.h"
#include "core/support/arena.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#undef fail // cmocka's macro would hide the function in error.h

// Defines a test, whose body has a fresh `arena`. List it with RUN_TESTS(CASE(name), ...).
#define TEST(name)                         \
    static void name##_body(Arena *arena); \
    static void name(void **state) {       \
        name##_body(*state);               \
    }                                      \
    static void name##_body(__attribute__((unused)) Arena *arena)

#define CASE(name) cmocka_unit_test_setup_teardown(name, test_arena_open, test_arena_close)

#define RUN_TESTS(...)                                    \
    int main(void) {                                      \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

// Fails the test with a message.
#define FAIL(...) (print_error(__VA_ARGS__), print_error("\n"), _fail(__FILE__, __LINE__))
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

int test_arena_open(void **state);
int test_arena_close(void **state);
void test_contains(const char *text, const char *part, const char *file, int line);

const Capabilities *test_llvm(Arena *arena, int release);
// A path, given from the root of the source tree.
const char *test_path(Arena *arena, const char *relative);
// The seed for property tests: $WAVEFUZZ_TEST_SEED, or 1. It is logged.
uint64_t test_seed(void);
// The path of a program such as "llc-9". If it is absent the test skips and says why; under CI it fails.
const char *test_require_program(Arena *arena, const char *name);
