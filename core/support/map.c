#include "core/support/map.h"

#include "core/support/error.h"

void map_reserve(Arena *arena, Map *map, size_t count) {
    if (2 * count <= map->capacity)
        return;
    Map old = *map;
    for (map->capacity = 16; map->capacity < 2 * count;)
        map->capacity *= 2;
    map->slots = ARENA_ARRAY(arena, MapSlot, map->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].value)
            *map_slot(map, old.slots[i].key) = old.slots[i];
}

void map_put(Arena *arena, Map *map, uint64_t key, void *value) {
    INVARIANT(value);
    map_reserve(arena, map, map->count + 1);
    MapSlot *slot = map_slot(map, key);
    map->count += !slot->value;
    *slot = (MapSlot){key, value};
}
