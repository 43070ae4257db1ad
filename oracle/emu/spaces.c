#include "oracle/emu/spaces.h"

#include "core/support/rng.h"
#include "oracle/emu/late.h"
#include "oracle/emu/scheduler.h"
#include "oracle/emu/stack.h"

static bool is_own(uint64_t address) {
    return address < SCRATCH_LIMIT || address - ARGUMENT_BLOCK < WINDOW;
}

bool is_stray(uint64_t address) {
    return !is_own(address) && address != NOWHERE && !is_lds(address);
}

uint64_t scratch_address(const Machine *machine, uint32_t offset, unsigned lane) {
    return machine->scratch_start + ((uint64_t)(offset / 4) * machine->lanes + lane) * 4 + offset % 4;
}

static void fill_page(uint8_t *page, uint64_t seed) {
    Rng rng = rng_new(seed);
    for (size_t offset = 0; offset < OWN_PAGE; offset += sizeof(uint64_t))
        memcpy(page + offset, &(uint64_t){rng_next(&rng)}, sizeof(uint64_t));
}

void spoil_scratch_from(Machine *machine, uint64_t address) {
    VEC_EACH (page, &machine->scratch_pages)
        if (page->address >= address)
            fill_page(page->bytes, machine->junk_seed + page->address);
}

// Each wave has scratch of its own, at the same addresses.
static Map *pages_at(Machine *machine, uint64_t address) {
    return address >= SCRATCH_BASE ? &machine->pages : &machine->dispatch->pages;
}

// A page holds junk, but for the program's data.
static uint8_t *page_new(Machine *machine, uint64_t start) {
    uint8_t *page = arena_alloc(machine->arena, OWN_PAGE);
    fill_page(page, machine->junk_seed + start);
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
    map_put(machine->arena, pages_at(machine, start), start / OWN_PAGE, page);
    return page;
}

uint8_t *own_bytes(Machine *machine, uint64_t address) {
    uint64_t number = address / OWN_PAGE;
    if (number != machine->recent_page_number) {
        uint8_t *page = map_get(pages_at(machine, address), number);
        machine->recent_page = page ? page : page_new(machine, number * OWN_PAGE);
        machine->recent_page_number = number;
    }
    return machine->recent_page + address % OWN_PAGE;
}

static void watch_store(Machine *machine, uint64_t address, unsigned size) {
    const EmuOptions *options = machine->options;
    bool is_followed =
        machine->place.group_number == options->followed_wave / machine->dispatch->grid.group_waves;
    if (options->watch.address + (options->watch.lds ? SHARED_APERTURE : 0) - address >= size ||
        (options->watch.lds && !is_followed))
        return;
    machine->dispatch->runs[0]->watched_store = machine->site;
    machine->dispatch->runs[0]->watched_wave = machine->number;
}

static uint8_t *touch_own(Machine *machine, uint64_t address, bool writes) {
    if (is_stray(address))
        machine_stop(machine, RUN_FAULT,
                     writes ? "a store to a stray address" : "a load from a stray address");
    else if (writes)
        stack_check_store(machine, address);
    return is_own(address) ? own_bytes(machine, address) : NULL;
}

// The bytes of an access that stays within one line, marked as read or written; NULL if there are none.
static inline uint8_t *touch(Machine *machine, uint64_t address, unsigned size, bool writes) {
    bool lds = is_lds(address);
    if (address >= GLOBAL_LIMIT && !lds)
        return touch_own(machine, address, writes);
    Memory *memory = lds ? machine->lds : machine->global;
    address -= lds ? SHARED_APERTURE : 0;
    MemoryLine *line = writes ? memory_line_to_write(memory, address, 0) : memory_line(memory, address, 0);
    *(writes ? &line->written : &line->read) |= (uint64_t)((1U << size) - 1) << address % MEMORY_LINE;
    return line->bytes + address % MEMORY_LINE;
}

static inline uint32_t read_in_line(Machine *machine, uint64_t address, unsigned size) {
    if (machine->port && (address < GLOBAL_LIMIT || is_lds(address)))
        return late_read(machine, address, size);
    uint32_t word = 0;
    const uint8_t *bytes = touch(machine, address, size, false);
    if (bytes)
        memcpy(&word, bytes, size);
    if (machine->port && address < SCRATCH_BASE)
        late_note_own_read(machine, address, word);
    return word;
}

static inline void write_in_line(Machine *machine, uint64_t address, uint32_t word, unsigned size) {
    if (machine->options->watch.on)
        watch_store(machine, address, size);
    if (machine->port && (address < GLOBAL_LIMIT || is_lds(address))) {
        late_write(machine, address, word, size);
        return;
    }
    if (machine->port && address < SCRATCH_BASE)
        late_note_own_write(machine);
    uint8_t *bytes = touch(machine, address, size, true);
    if (bytes)
        memcpy(bytes, &word, size);
}

static bool is_simple_word(uint64_t address, unsigned size) {
    return size == 4 && address % MEMORY_LINE <= MEMORY_LINE - 4;
}

uint32_t space_read(Machine *machine, uint64_t address, unsigned size) {
    if (is_simple_word(address, size))
        return read_in_line(machine, address, 4);
    uint32_t word = 0;
    for (unsigned i = 0; i < size && address != NOWHERE; i++)
        word |= read_in_line(machine, address + i, 1) << 8 * i;
    return word;
}

void space_write(Machine *machine, uint64_t address, uint32_t word, unsigned size) {
    if (is_simple_word(address, size)) {
        write_in_line(machine, address, word, 4);
        return;
    }
    for (unsigned i = 0; i < size && address != NOWHERE; i++)
        write_in_line(machine, address + i, word >> 8 * i & 0xff, 1);
}
