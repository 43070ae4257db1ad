#include "tests/testing.h"

#include "core/support/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int test_arena_open(void **state) {
    *state = arena_new();
    return 0;
}

int test_arena_close(void **state) {
    arena_free(*state);
    return 0;
}

void test_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("expected to find \"%s\" in:\n%s\n", part, text ? text : "(null)");
    _fail(file, line);
}

const Capabilities *test_llvm(Arena *arena, int release) {
    Capabilities capabilities = llvm_capabilities(release);
    return arena_copy(arena, &capabilities, sizeof capabilities);
}

const char *test_path(Arena *arena, const char *relative) {
    return path_join(arena, SOURCE_ROOT, relative);
}

uint64_t test_seed(void) {
    const char *setting = getenv("WAVEFUZZ_TEST_SEED");
    uint64_t seed = setting ? strtoull(setting, NULL, 0) : 1;
    print_message("WAVEFUZZ_TEST_SEED=%" PRIu64 "\n", seed);
    return seed;
}

const char *test_require_program(Arena *arena, const char *name) {
    const char *path = path_find_program(arena, name);
    if (path)
        return path;
    if (getenv("CI"))
        FAIL("%s is not on PATH, and no test may skip in CI", name);
    print_message("skipped: %s is not on PATH\n", name);
    skip();
    return NULL;
}
