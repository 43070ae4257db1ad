#include "core/support/map.h"

#include "core/support/error.h"

// Multiplying by the golden ratio spreads keys that are evenly spaced, as addresses are, better than chance.
static inline MapSlot *slot_for(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1, index = key * 0x9e3779b97f4a7c15U >> __builtin_clzll(mask);
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

void map_reserve(Arena *arena, Map *map, size_t count) {
    if (2 * count <= map->capacity)
        return;
    Map old = *map;
    for (map->capacity = 16; map->capacity < 2 * count;)
        map->capacity *= 2;
    map->slots = ARENA_ARRAY(arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *slot_for(map, old.slots[i].key) = old.slots[i];
}

void *map_get(const Map *map, uint64_t key) {
    return map->count ? slot_for(map, key)->value : NULL;
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value) {
    INVARIANT(value);
    map_reserve(arena, map, map->count + 1);
    MapSlot *slot = slot_for(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
}
