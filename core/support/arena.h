// Region allocation. Everything in an arena dies together, so nothing in it is freed one by one.
// Allocation never fails: running out of memory aborts.
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define MAYBE_UNUSED __attribute__((unused))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
// Drops the contents but keeps some memory, for an arena that is refilled in a loop.
void arena_reset(Arena *arena);
size_t arena_size(const Arena *arena); // the bytes that it has taken from the system
// Notes all that it holds. Rewinding drops what came later, and undoes every write to the rest.
void arena_checkpoint(Arena *arena);
void arena_rewind(Arena *arena);

// Zeroed, and aligned to 16 bytes.
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_strdup(Arena *arena, const char *string);
char *arena_strndup(Arena *arena, const char *string, size_t length);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(Arena *arena, const char *format, va_list args) __attribute__((format(printf, 2, 0)));

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))
