// Growable arrays in an arena. A zeroed one is empty; growing moves the items.
#pragma once

#include "core/support/arena.h"

#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

#define VEC_PUSH(arena, vec, ...)                                                                   \
    do {                                                                                            \
        if ((vec)->count == (vec)->capacity)                                                        \
            (vec)->items =                                                                          \
                vec_grow(arena, (vec)->items, &(vec)->capacity, sizeof(__typeof__(*(vec)->items))); \
        (vec)->items[(vec)->count] = __VA_ARGS__;                                                   \
        (vec)->count++;                                                                             \
    } while (0)

// Declares `item` as a pointer to each element in turn.
#define VEC_EACH(item, vec)                                                                              \
    for (__typeof__(&*(vec)->items) item = (vec)->items; (item) && (item) < (vec)->items + (vec)->count; \
         (item)++)

typedef VEC(const char *) StringList;

void *vec_grow(Arena *arena, const void *items, size_t *capacity, size_t item_size);
