// The libFuzzer target, with the IR mutators in place of libFuzzer's own.
#include "fuzz/engines/target.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t max_size, unsigned seed);

// NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables): the entry points take no context
static EngineTarget *target;
__attribute__((used, section("__libfuzzer_extra_counters"))) static uint8_t counters[ENGINE_COUNTERS];
// NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables)

static void flush(void) {
    engine_target_flush(target);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) { // NOLINT(readability-non-const-parameter)
    (void)argc, (void)argv;
    target = engine_target_open();
    return atexit(flush);
}

static void count(unsigned counter) {
    counters[counter] = 1;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    engine_target_try(target, (Bytes){data, size}, count);
    engine_target_report(target);
    return 0;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t max_size, unsigned seed) {
    Arena *arena = arena_new();
    const char *text = engine_mutate(arena, engine_target_options(target), (Bytes){data, size},
                                     (Bytes){other, other_size}, seed);
    size_t length = strlen(text) <= max_size ? strlen(text) : 0;
    memcpy(out, text, length); // NOLINT(bugprone-not-null-terminated-result): these are bytes
    arena_free(arena);
    return length;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    size_t length = LLVMFuzzerCustomCrossOver(data, size, NULL, 0, data, max_size, seed);
    return length ? length : size;
}
