#include "core/support/arena.h"

#include "core/support/error.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if __has_include(<sanitizer/asan_interface.h>) // clang has it only with its runtime libraries
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) (void)0
#endif

enum { ALIGNMENT = 16, FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 4 << 20 };

// Under ASan each allocation is followed by a poisoned gap, so overruns inside a chunk are seen.
#ifdef WAVEFUZZ_SANITIZED
enum { GAP = ALIGNMENT };
#else
enum { GAP = 0 };
#endif

typedef struct Chunk {
    struct Chunk *previous;
    size_t size, used;
    char *saved; // the bytes that were in use at the checkpoint
    size_t saved_size;
    alignas(ALIGNMENT) char bytes[];
} Chunk;

struct Arena {
    Chunk *current;
    size_t size; // of all its chunks
};

static Chunk *chunk_new(size_t size, Chunk *previous) {
    Chunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        PANIC("out of memory allocating %zu bytes", size);
    *chunk = (Chunk){.previous = previous, .size = size};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    return chunk;
}

static void chunks_free(Chunk *chunk) {
    while (chunk) {
        Chunk *previous = chunk->previous;
        free(chunk->saved);
        free(chunk);
        chunk = previous;
    }
}

Arena *arena_new(void) {
    Arena *arena = malloc(sizeof *arena);
    if (!arena)
        PANIC("out of memory");
    *arena = (Arena){chunk_new(FIRST_CHUNK, NULL), FIRST_CHUNK};
    return arena;
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    chunks_free(arena->current);
    free(arena);
}

size_t arena_size(const Arena *arena) {
    return arena->size;
}

void arena_reset(Arena *arena) {
    Chunk *kept = arena->current;
    chunks_free(kept->previous);
    kept->previous = NULL;
    arena->size = kept->size;
    kept->used = kept->saved_size = 0;
    ASAN_POISON_MEMORY_REGION(kept->bytes, kept->size);
}

void arena_checkpoint(Arena *arena) {
    for (Chunk *chunk = arena->current; chunk; chunk = chunk->previous) {
        if (!chunk->saved && !(chunk->saved = malloc(chunk->size)))
            PANIC("out of memory");
        ASAN_UNPOISON_MEMORY_REGION(chunk->bytes, chunk->used);
        memcpy(chunk->saved, chunk->bytes, chunk->used);
        chunk->saved_size = chunk->used;
    }
}

void arena_rewind(Arena *arena) {
    for (Chunk *chunk = arena->current; chunk; chunk = chunk->previous) {
        chunk->used = chunk->saved_size;
        if (chunk->used)
            memcpy(chunk->bytes, chunk->saved, chunk->used);
        ASAN_POISON_MEMORY_REGION(chunk->bytes + chunk->used, chunk->size - chunk->used);
    }
}

// A request too large for an ordinary chunk gets its own, behind the current one, which stays in use.
static Chunk *chunk_with_room(Arena *arena, size_t size) {
    Chunk *current = arena->current;
    if (size <= current->size - current->used)
        return current;
    size_t next_size = current->size < LARGEST_CHUNK ? 2 * current->size : current->size;
    bool is_large = size > next_size / 2;
    arena->size += is_large ? size : next_size;
    if (is_large)
        return current->previous = chunk_new(size, current->previous);
    return arena->current = chunk_new(next_size, current);
}

static void *take(Arena *arena, size_t size) {
    size_t padded = (size + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    INVARIANT(padded >= size);
    Chunk *chunk = chunk_with_room(arena, padded);
    void *bytes = chunk->bytes + chunk->used;
    chunk->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return bytes;
}

void *arena_alloc(Arena *arena, size_t size) {
    return memset(take(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = take(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strdup(Arena *arena, const char *string) {
    return string ? arena_copy(arena, string, strlen(string) + 1) : NULL;
}

char *arena_strndup(Arena *arena, const char *string, size_t length) {
    char *copy = take(arena, length + 1);
    memcpy(copy, string, length);
    copy[length] = '\0';
    return copy;
}

char *arena_vprintf(Arena *arena, const char *format, va_list args) {
    char small[256];
    va_list again;
    va_copy(again, args);
    int length = vsnprintf(small, sizeof small, format, args);
    INVARIANT(length >= 0);
    char *string = take(arena, (size_t)length + 1);
    if ((size_t)length < sizeof small)
        memcpy(string, small, (size_t)length + 1);
    else
        vsnprintf(string, (size_t)length + 1, format, again);
    va_end(again);
    return string;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *string = arena_vprintf(arena, format, args);
    va_end(args);
    return string;
}
