// Moves values between registers, lane masks and arrays of lanes, in loops that vectorise.
#include "oracle/emu/machine.h"

#include "core/support/rng.h"

#define FOUR_BITS(n) 1U << (n), 2U << (n), 4U << (n), 8U << (n)

// A table, because SSE2 cannot shift each element by a different amount.
static const uint32_t lane_bits[32] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                       FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

void write_mask(Machine *machine, unsigned reg, uint64_t mask) {
    if (machine->lanes == 64)
        write_pair(machine, reg, mask);
    else
        machine->scalars[reg] = (uint32_t)mask;
}

void write_scalar(Machine *machine, const Destination *destination, uint64_t value) {
    if (destination->type >= AS_U64)
        write_pair(machine, destination->reg, value);
    else if (destination->type != AS_NO)
        machine->scalars[destination->reg] = (uint32_t)value;
}

static void spread_bits(unsigned lanes, uint64_t mask, uint32_t if_set, uint32_t *restrict words) {
    for (size_t first = 0; first < lanes; first += 32)
        for (size_t i = 0; i < 32; i++)
            words[first + i] = (uint32_t)(mask >> first) & lane_bits[i] ? if_set : 0;
}

const uint32_t *expand_mask(Machine *machine, uint64_t mask) {
    if (mask != machine->expanded_mask)
        spread_bits(machine->lanes, mask, UINT32_MAX, machine->expanded.lane);
    machine->expanded_mask = mask;
    return machine->expanded.lane;
}

void mask_to_flags(const Machine *machine, uint64_t mask, uint32_t *flags) {
    spread_bits(machine->lanes, mask, 1, flags);
}

uint64_t flags_to_mask(const Machine *machine, const uint32_t *flags) {
    uint64_t mask = 0;
    for (size_t first = 0; first < machine->lanes; first += 32) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 32; i++)
            bits |= -flags[first + i] & lane_bits[i];
        mask |= (uint64_t)bits << first;
    }
    return mask;
}

void copy_lanes(Machine *machine, uint32_t *restrict to, const uint32_t *restrict from, uint64_t mask) {
    size_t lanes = machine->lanes;
    if (mask == machine->all_lanes) {
        memcpy(to, from, lanes * sizeof *to);
        return;
    }
    const uint32_t *on = expand_mask(machine, mask);
    for (size_t lane = 0; lane < lanes; lane++)
        to[lane] ^= (to[lane] ^ from[lane]) & on[lane];
}

void broadcast(const Machine *machine, uint32_t *to, uint32_t word) {
    for (size_t lane = 0, lanes = machine->lanes; lane < lanes; lane++)
        to[lane] = word;
}

// Each vector register is a different window on one run of junk, under a key of its own.
static void fill_vectors(Machine *machine, Rng *rng, unsigned first, unsigned count) {
    uint32_t junk[2 * MAX_LANES];
    for (size_t i = 0; count && i < COUNT_OF(junk); i += 2)
        memcpy(&junk[i], &(uint64_t){rng_next(rng)}, sizeof(uint64_t));
    for (unsigned reg = first; reg < first + count; reg++) {
        uint64_t key = rng_next(rng);
        uint32_t *words = vector_at(machine, reg);
        for (size_t lane = 0; lane < MAX_LANES; lane++)
            words[lane] = junk[(key >> 58) + lane] ^ (uint32_t)key;
    }
}

void fill_with_junk(Machine *machine) {
    Rng rng = rng_new(machine->junk_seed);
    for (unsigned reg = 0; reg < REG_SCC; reg += 2)
        write_pair(machine, reg, rng_next(&rng));
    machine->scalars[REG_SCC] = rng_next(&rng) & 1;
    fill_vectors(machine, &rng, REG_VGPR, machine->emulator->vgpr_count);
    fill_vectors(machine, &rng, REG_AGPR, machine->emulator->agpr_count);
}
