#include "core/support/map.h"

#include "core/support/error.h"
#include "core/support/rng.h"

static MapSlot *slot_for(const Map *map, uint64_t key) {
    size_t mask = map->capacity - 1, index = scramble(key) & mask;
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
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
    if (2 * map->count >= map->capacity)
        grow(arena, map);
    MapSlot *slot = slot_for(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
}
