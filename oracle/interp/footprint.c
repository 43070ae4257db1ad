#include "oracle/interp/footprint.h"

#include "core/support/hash.h"

bool footprint_is_ordered(const Footprint *footprint, const Access *access) {
    const Visit *visit = footprint->visit;
    uint64_t own = visit->wave == access->visit->wave ? UINT64_C(1) << access->lane : 0;
    return visit->tick != IN_FLIGHT &&
           !(footprint->lanes & ~(own | clock_lanes(access->known, visit->wave, visit->tick)));
}

bool visits_are_atomic(const Visit *a, const Visit *b) {
    SyncScope distance = a->group != b->group ? WITHIN_AGENT
                         : a->wave != b->wave ? WITHIN_GROUP
                                              : WITHIN_WAVE;
    return a->scope >= distance && b->scope >= distance;
}

// The lanes of one turn share an entry.
static bool joins_latest(Footprint *latest, const Access *access, unsigned bytes, uint8_t update) {
    if (!latest || latest->visit != access->visit || latest->bytes != bytes || latest->update != update ||
        latest->overwritten)
        return false;
    latest->lanes |= UINT64_C(1) << access->lane;
    return true;
}

// `spare` is an entry that has gone out of use, or NULL.
static void add_footprint(Footprint **list, Footprint *spare, const Access *access, unsigned bytes,
                          uint8_t update) {
    if (joins_latest(*list, access, bytes, update))
        return;
    Footprint *entry = spare ? spare : ARENA_NEW(access->memory->arena, Footprint);
    *entry = (Footprint){*list, access->visit, UINT64_C(1) << access->lane, (uint8_t)bytes, update};
    *list = entry;
}

void footprints_add_read(Footprints *footprints, const Access *access, unsigned bytes) {
    Footprint *last = footprints->reads;
    if (last && last->bytes == bytes && is_own_footprint(last, access))
        last->visit = access->visit;
    else
        add_footprint(&footprints->reads, NULL, access, bytes, 0);
}

// A write that races with a read makes the run undefined, even once the word has been written again. To keep
// the list short, the reads that are two writes old are taken to be as late as the older of those writes.
static void age_reads(Footprints *footprints, const Access *access, unsigned bytes) {
    const Footprint *write = footprints->writes;
    bool may_merge = write && !write->earlier && !(write->lanes & (write->lanes - 1));
    Footprint *merged = NULL;
    for (Footprint **link = &footprints->reads, *read; (read = *link);) {
        bool is_old = may_merge && read->overwritten && read->bytes == write->bytes;
        if (is_old && merged) {
            *merged =
                (Footprint){merged->earlier, write->visit, write->lanes, write->bytes, .overwritten = true};
            *link = read->earlier;
            continue;
        }
        merged = is_old ? read : merged;
        if ((read->bytes & bytes) && (is_own_footprint(read, access) || footprint_is_ordered(read, access)))
            read->overwritten = true;
        link = &read->earlier;
    }
}

// A loop that updates a counter, or in which all lanes store to one place, would otherwise leave an entry for
// each round.
static bool is_repeat(const Footprint *write, const Access *access, unsigned bytes) {
    const Visit *old = write->visit, *new = access->visit;
    return old->inst == new->inst && old->wave == new->wave && old->tick == new->tick &&
           write->bytes == bytes && write->update == access->update && !ir_op_has(new->inst->op, OP_WAVE);
}

void footprints_add_write(Footprints *footprints, const Access *access, unsigned bytes) {
    if (footprints->reads)
        age_reads(footprints, access, bytes);
    Footprint *spare = NULL;
    uint64_t repeated = 0;
    // Updates that commute with this one may yet race with an earlier write of another kind.
    bool commutes = access->update && access->update != UNIQUE_UPDATE;
    if (commutes && joins_latest(footprints->writes, access, bytes, access->update))
        return;
    for (Footprint **link = &footprints->writes, *write; (write = *link);) {
        bool is_like = write->update == access->update && write->visit->scope == access->visit->scope;
        if ((write->bytes & bytes) && (is_like || !commutes) &&
            (is_own_footprint(write, access) || footprint_is_ordered(write, access)))
            write->bytes &= ~bytes;
        if (write->visit != access->visit && is_repeat(write, access, bytes)) {
            repeated |= write->lanes;
            write->bytes = 0;
        }
        if (write->bytes)
            link = &write->earlier;
        else
            *link = (spare = write)->earlier;
    }
    add_footprint(&footprints->writes, spare, access, bytes, access->update);
    footprints->writes->lanes |= repeated;
}

uint64_t race_key(const IrValue *first, const IrValue *second) {
    return hash_pair(LESSER((uintptr_t)first, (uintptr_t)second),
                     GREATER((uintptr_t)first, (uintptr_t)second));
}

Race *note_race(Arena *arena, const Visit *first, const Visit *second) {
    if (visits_are_atomic(first, second))
        return NULL;
    uint64_t key = race_key(first->inst, second->inst);
    Race *race = map_get(&second->races->by_pair, key);
    if (!race) {
        race = arena_copy(arena, &(Race){first->inst, second->inst}, sizeof *race);
        map_put(arena, &second->races->by_pair, key, race);
        VEC_PUSH(arena, &second->races->list, race);
    }
    return race;
}

static const char *race_text(Arena *arena, const Visit *first, const Visit *second) {
    const char *kind = visits_are_atomic(first, second) ? "a dependence on the order of atomic accesses"
                       : first->tick == IN_FLIGHT       ? "a race with a transfer that is still under way"
                       : first->group != second->group  ? "a race between work-groups"
                       : first->wave != second->wave    ? "a race between waves"
                                                        : "a race between lanes";
    if (!first->inst->line || !second->inst->line)
        return kind;
    return arena_printf(arena, "%s (the %s on line %u, and the %s on line %u)", kind,
                        ir_op_info(first->inst->op)->name, first->inst->line,
                        ir_op_info(second->inst->op)->name, second->inst->line);
}

const char *describe_race(Arena *arena, const Visit *first, const Visit *second) {
    Race *race = note_race(arena, first, second);
    if (race && !race->description)
        race->description = race_text(arena, first, second);
    return race ? race->description : race_text(arena, first, second);
}
