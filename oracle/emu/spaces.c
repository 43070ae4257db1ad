#include "oracle/emu/spaces.h"

#include "core/support/rng.h"
#include "oracle/emu/stack.h"

static bool is_lds(uint64_t address) {
    return address - SHARED_APERTURE < LDS_SIZE;
}

bool is_stray(uint64_t address) {
    return address >= SCRATCH_LIMIT && address != NOWHERE && !is_lds(address);
}

uint64_t scratch_address(const Machine *machine, uint32_t offset, unsigned lane) {
    return SCRATCH_BASE + ((uint64_t)(offset / 4) * machine->lanes + lane) * 4 + offset % 4;
}

static void fill_page(uint8_t *page, uint64_t seed) {
    Rng rng = rng_new(seed);
    for (size_t offset = 0; offset < OWN_PAGE; offset += sizeof(uint64_t))
        memcpy(page + offset, &(uint64_t){rng_next(&rng)}, sizeof(uint64_t));
}

void spoil_scratch_from(Machine *machine, uint64_t address) {
    VEC_EACH (page, &machine->scratch_pages)
        if (page->address >= address)
            fill_page(page->bytes, machine->options->junk_seed + page->address);
}

// A page holds junk, but for the program's data.
static uint8_t *page_new(Machine *machine, uint64_t start) {
    uint8_t *page = arena_alloc(machine->arena, OWN_PAGE);
    fill_page(page, machine->options->junk_seed + start);
    if (start >= SCRATCH_BASE)
        VEC_PUSH(machine->arena, &machine->scratch_pages, (Page){start, page});
    VEC_EACH (segment, &machine->emulator->layout.segments) {
        uint64_t from = GREATER(start, segment->address);
        uint64_t to = LESSER(start + OWN_PAGE, segment->address + segment->size);
        if (from < to && segment->bytes)
            memcpy(page + (from - start), segment->bytes + (from - segment->address), to - from);
        else if (from < to)
            memset(page + (from - start), 0, to - from);
    }
    map_put(machine->arena, &machine->pages, start / OWN_PAGE, page);
    return page;
}

uint8_t *own_bytes(Machine *machine, uint64_t address) {
    uint64_t number = address / OWN_PAGE;
    if (number != machine->recent_page_number) {
        uint8_t *page = map_get(&machine->pages, number);
        machine->recent_page = page ? page : page_new(machine, number * OWN_PAGE);
        machine->recent_page_number = number;
    }
    return machine->recent_page + address % OWN_PAGE;
}

static void note_store(Machine *machine, bool lds, uint64_t address, unsigned size) {
    if (machine->options->watch.lds == lds && machine->options->watch.address - address < size)
        machine->run->watched_store = machine->site;
}

static uint8_t *touch_own(Machine *machine, uint64_t address, bool writes) {
    if (is_stray(address))
        machine_stop(machine, RUN_FAULT,
                     writes ? "a store to a stray address" : "a load from a stray address");
    else if (writes)
        stack_check_store(machine, address);
    return address < SCRATCH_LIMIT ? own_bytes(machine, address) : NULL;
}

// The bytes of an access that stays within one line, marked as read or written; NULL if there are none.
static inline uint8_t *touch(Machine *machine, uint64_t address, unsigned size, bool writes) {
    bool lds = is_lds(address);
    if (address >= GLOBAL_LIMIT && !lds)
        return touch_own(machine, address, writes);
    Memory *memory = lds ? &machine->run->seen.lds : &machine->run->seen.global;
    address -= lds ? SHARED_APERTURE : 0;
    MemoryLine *line = writes ? memory_line_to_write(memory, address, 0) : memory_line(memory, address, 0);
    *(writes ? &line->written : &line->read) |= (uint64_t)((1U << size) - 1) << address % MEMORY_LINE;
    if (writes && machine->options->watch.on)
        note_store(machine, lds, address, size);
    return line->bytes + address % MEMORY_LINE;
}

static bool is_simple_word(uint64_t address, unsigned size) {
    return size == 4 && address % MEMORY_LINE <= MEMORY_LINE - 4;
}

uint32_t space_read(Machine *machine, uint64_t address, unsigned size) {
    uint32_t word = 0;
    if (is_simple_word(address, size)) {
        const uint8_t *bytes = touch(machine, address, 4, false);
        if (bytes)
            memcpy(&word, bytes, sizeof word);
        return word;
    }
    for (unsigned i = 0; i < size && address != NOWHERE; i++) {
        const uint8_t *byte = touch(machine, address + i, 1, false);
        word |= byte ? (uint32_t)*byte << 8 * i : 0;
    }
    return word;
}

void space_write(Machine *machine, uint64_t address, uint32_t word, unsigned size) {
    if (is_simple_word(address, size)) {
        uint8_t *bytes = touch(machine, address, 4, true);
        if (bytes)
            memcpy(bytes, &word, sizeof word);
        return;
    }
    for (unsigned i = 0; i < size && address != NOWHERE; i++) {
        uint8_t *byte = touch(machine, address + i, 1, true);
        if (byte)
            *byte = (uint8_t)(word >> 8 * i);
    }
}
