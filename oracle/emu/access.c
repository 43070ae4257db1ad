// Runs loads, stores and atomics. An access is split into words, each with its own address, because scratch
// interleaves the words of the lanes and buffers check the range of each. Lanes go in ascending order.
#include "oracle/emu/buffer.h"
#include "oracle/emu/helpers.h"
#include "oracle/emu/late.h"
#include "oracle/emu/spaces.h"
#include "oracle/emu/stack.h"
#include "oracle/emu/stale.h"

enum { MAX_WORDS = 4, LDS_BOUND_MASK = 0x1ffff };

// What is the same in all lanes.
typedef struct {
    Machine *machine;
    const MemoryAccess *access;
    Family family;
    uint64_t scalar_part;
    Buffer buffer;
    uint32_t lds_bound;
    unsigned lane_stride;    // of an access that has the lane's number for its address
    uint64_t ignored_offset; // where it reaches global memory
} Addressing;

static uint64_t lds_address(const Addressing *at, uint32_t offset) {
    uint32_t window = at->machine->scalars[REG_M0]; // into GDS: its start, then its size
    if (at->access->in_gds)
        return offset < (window & 0xffff) ? GDS_BASE + (window >> 16) + offset : NOWHERE;
    return offset < at->lds_bound ? SHARED_APERTURE + offset : NOWHERE;
}

// With GLOBAL_SCRATCH, a pointer says whose scratch it is in.
static uint64_t flat_scratch_address(const Machine *machine, uint64_t address) {
    unsigned shift = machine->lanes == 32 ? 52 : 51;
    uint64_t place = address - FLAT_SCRATCH_BASE, lane = place >> shift, offset = place & low_bits(shift);
    return lane < machine->lanes && offset <= UINT32_MAX
               ? scratch_address(machine, (uint32_t)offset, (unsigned)lane)
               : address;
}

// No global memory lies behind the apertures. One entry of the driver's table is the emulator's own.
static inline uint64_t global_address(const Machine *machine, uint64_t address) {
    if (address < BESIDE_CODE || address - machine->scratch_descriptor < 16)
        return address;
    return address >> 32 == SHARED_APERTURE >> 32 ? UNMAPPED : memory_alias(address);
}

// `offset` is the instruction's, plus that of the word in the access.
static inline uint64_t address_in_lane(const Addressing *at, uint64_t vector_part, int32_t offset,
                                       unsigned lane) {
    uint64_t sum = vector_part + at->scalar_part + (uint64_t)offset;
    if ((vector_part + at->scalar_part) >> 58 == FLAT_SCRATCH_BASE >> 58 && at->family == FAMILY_FLAT &&
        CHIP_HAS(at->machine->emulator->chip, GLOBAL_SCRATCH))
        return flat_scratch_address(at->machine, sum);
    if (at->family == FAMILY_BUFFER)
        return memory_alias(
            buffer_address(&at->buffer, at->access, at->scalar_part, vector_part, (uint32_t)offset, lane));
    // The aperture is that of the registers alone, whatever the offset adds.
    uint64_t aperture = at->family == FAMILY_FLAT ? (vector_part + at->scalar_part) >> 32 : 0;
    if (at->family == FAMILY_DS || aperture == SHARED_APERTURE >> 32)
        return lds_address(at, (uint32_t)sum);
    if (at->family == FAMILY_SCRATCH || aperture == PRIVATE_APERTURE >> 32)
        return scratch_address(at->machine, (uint32_t)sum, lane);
    return global_address(at->machine, sum - at->ignored_offset);
}

static inline uint64_t vector_part(const Addressing *at, unsigned lane) {
    const Source *source = &at->access->vector_address;
    if (source->kind != READ_VECTOR)
        return (uint64_t)lane * at->lane_stride;
    uint32_t low = vector_at(at->machine, source->reg)[lane];
    if (source->type == AS_U64)
        return join_words(low, vector_at(at->machine, source->reg + 1)[lane]);
    return (at->access->has_signed_offset ? (uint64_t)sign_extend(low, 32) : low) * at->access->scale;
}

static Addressing addressing_new(Machine *machine, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    Addressing at = {machine, access, step->inst->is.family, .lds_bound = machine->lds_size};
    at.scalar_part = read_scalar(machine, &access->scalar_address);
    at.scalar_part &= access->scalar_address.type == AS_U64 ? UINT64_MAX : UINT32_MAX;
    if (at.family == FAMILY_BUFFER)
        at.buffer = read_descriptor(machine, access->descriptor);
    if (step->inst->is.form == INST_ADDTID) {
        at.scalar_part = machine->scalars[REG_M0] & UINT16_MAX;
        at.lane_stride = access->size;
    }
    if (at.family == FAMILY_DS && machine->emulator->chip->generation < GFX9)
        at.lds_bound = LESSER(machine->scalars[REG_M0] & LDS_BOUND_MASK, machine->lds_size);
    if (at.family == FAMILY_FLAT && machine->emulator->chip->generation == GFX10_1)
        at.ignored_offset = (uint64_t)access->offsets[0]; // LLVM's flat-segment-offset-bug
    return at;
}

uint32_t extend_loaded(const MemoryAccess *access, uint32_t word, uint32_t old) {
    if (access->type == AS_I32 || access->type == AS_I16)
        word = (uint32_t)sign_extend(word, 8U * access->size);
    if (access->type >= AS_U32)
        return word;
    return access->properties & HIGH_HALF ? pack_halves(old, word) : pack_halves(word, old >> 16);
}

// An unaligned word of scratch continues in the lane's next dword, which is not the next in memory.
static bool is_split(const Machine *machine, uint64_t address, unsigned size) {
    return address - SCRATCH_BASE < SCRATCH_LIMIT - SCRATCH_BASE &&
           (address - machine->scratch_start) % 4 + size > 4;
}

static inline uint32_t load_word(const Addressing *at, uint64_t part, int32_t offset, unsigned lane,
                                 unsigned size) {
    uint64_t address = address_in_lane(at, part, offset, lane);
    if (!is_split(at->machine, address, size))
        return space_read(at->machine, address, size);
    uint32_t word = 0;
    for (unsigned i = 0; i < size; i++)
        word |= space_read(at->machine, address_in_lane(at, part, offset + (int32_t)i, lane), 1) << 8 * i;
    return word;
}

static inline void store_word(const Addressing *at, uint64_t part, int32_t offset, unsigned lane,
                              unsigned size, uint32_t word) {
    uint64_t address = address_in_lane(at, part, offset, lane);
    if (!is_split(at->machine, address, size)) {
        space_write(at->machine, address, word, size);
        return;
    }
    for (unsigned i = 0; i < size; i++)
        space_write(at->machine, address_in_lane(at, part, offset + (int32_t)i, lane), word >> 8 * i, 1);
}

// One word of an access: where it is, and the register that it comes from.
typedef struct {
    int32_t offset;
    unsigned data;
} Piece;

static unsigned split_into_words(const MemoryAccess *access, Piece *pieces) {
    unsigned count = 0;
    for (unsigned half = 0; half < (access->properties & TWO_ADDRESSES ? 2U : 1U); half++)
        for (unsigned byte = 0; byte < access->size; byte += 4)
            pieces[count++] =
                (Piece){(int32_t)((uint32_t)access->offsets[half] + byte), access->data[half] + byte / 4};
    return count;
}

static void run_atomic(const Addressing *at, const Piece *pieces, unsigned count, unsigned lane) {
    const MemoryAccess *access = at->access;
    uint64_t part = vector_part(at, lane);
    uint32_t values[MAX_SOURCES][2] = {{0}}, result[2], flag;
    for (unsigned word = 0; word < count; word++) {
        values[0][word] = load_word(at, part, pieces[word].offset, lane, 4);
        values[1][word] = vector_at(at->machine, access->data[0] + word)[lane];
        values[2][word] = vector_at(at->machine, access->data[1] + word)[lane];
    }
    access->atomic(&(Lanes){{values[0], values[1], values[2]},
                            {values[0] + 1, values[1] + 1, values[2] + 1},
                            result,
                            result + 1,
                            &flag,
                            .count = 1});
    for (unsigned word = 0; word < count; word++) {
        store_word(at, part, pieces[word].offset, lane, 4, result[word]);
        if (access->returns)
            vector_at(at->machine, access->destination + word)[lane] = values[0][word];
    }
}

// Most accesses are of whole words that lie together in one line of global memory.
static inline bool run_within_line(Machine *machine, const MemoryAccess *access, uint64_t address,
                                   unsigned lane) {
    unsigned start = address % MEMORY_LINE, size = access->size;
    if (address >= GLOBAL_LIMIT || start + size > MEMORY_LINE)
        return false;
    Memory *memory = machine->global;
    MemoryLine *line =
        access->returns ? memory_line(memory, address, lane) : memory_line_to_write(memory, address, lane);
    *(access->returns ? &line->read : &line->written) |= (uint64_t)((1U << size) - 1) << start;
    for (unsigned word = 0; word < size / 4; word++) {
        uint8_t *bytes = line->bytes + start + 4 * word;
        if (access->returns)
            memcpy(&vector_at(machine, access->destination + word)[lane], bytes, 4);
        else
            memcpy(bytes, &vector_at(machine, access->data[0] + word)[lane], 4);
    }
    return true;
}

static inline void load_register(const Addressing *at, uint64_t part, int32_t offset, unsigned lane,
                                 uint32_t *reg) {
    uint32_t word = load_word(at, part, offset, lane, LESSER(at->access->size, 4));
    *reg = extend_loaded(at->access, word, *reg);
    if (at->machine->port)
        late_note_load(at->machine, address_in_lane(at, part, offset, lane), word, reg);
}

static void run_load_or_store(const Addressing *at, const Piece *pieces, unsigned count, uint64_t exec) {
    const MemoryAccess *access = at->access;
    unsigned size = LESSER(access->size, 4), shift = access->properties & HIGH_HALF ? 16 : 0;
    bool plain = (at->family == FAMILY_GLOBAL || at->family == FAMILY_FLAT) && size == 4 &&
                 !at->machine->options->watch.on && !at->machine->port;
    EACH_LANE (lane, exec) {
        uint64_t part = vector_part(at, lane);
        if (plain &&
            run_within_line(at->machine, access, address_in_lane(at, part, pieces[0].offset, lane), lane))
            continue;
        for (unsigned i = 0; i < count; i++) {
            uint32_t *reg =
                &vector_at(at->machine, access->returns ? access->destination + i : pieces[i].data)[lane];
            if (access->returns)
                load_register(at, part, pieces[i].offset, lane, reg);
            else
                store_word(at, part, pieces[i].offset, lane, size, *reg >> shift);
        }
    }
}

// A spill moves whole registers to or from rows of scratch. Unoptimised code does little else.
static bool run_as_spill(const Addressing *at, const Piece *pieces, unsigned count, uint64_t exec) {
    Machine *machine = at->machine;
    const MemoryAccess *access = at->access;
    bool by_rows =
        at->family == FAMILY_SCRATCH || (at->buffer.adds_lane && at->buffer.swizzle_lanes >= machine->lanes);
    if (!by_rows || access->vector_address.kind == READ_VECTOR || access->size < 4 || access->atomic)
        return false;
    uint64_t first = address_in_lane(at, 0, pieces[0].offset, 0);
    if (first % (4 * machine->lanes) || first < SCRATCH_BASE || first >= SCRATCH_LIMIT)
        return false;
    for (unsigned i = 0; i < count; i++) {
        uint64_t address = address_in_lane(at, 0, pieces[i].offset, 0);
        uint32_t *row = (uint32_t *)own_bytes(machine, address);
        if (access->returns) {
            copy_lanes(machine, vector_at(machine, access->destination + i), row, exec);
        } else if (exec) {
            stack_check_store(machine, address);
            copy_lanes(machine, row, vector_at(machine, pieces[i].data), exec);
        }
    }
    return true;
}

static void note_ring_store(Machine *machine, MAYBE_UNUSED const MemoryAccess *access,
                            const AccessedWord *word) {
    Observation *seen = &machine->run->seen;
    if (word->first < GLOBAL_LIMIT)
        VEC_PUSH(machine->arena, &seen->ring_stores,
                 (RingStore){word->first, word->lane, seen->events.count, machine->site});
}

static void note_contact(Machine *machine, MAYBE_UNUSED const MemoryAccess *access,
                         const AccessedWord *word) {
    machine_note_contact(machine, word->first / 4 * 4);
}

static bool writes_to_buffer(const Machine *machine, const EmuStep *step) {
    return inst_has(step->inst, IS_STORE | IS_ATOMIC) && !may_be_through_pointer(machine, step->access);
}

uint64_t stray_lanes(Machine *machine, const EmuStep *step, uint64_t lanes) {
    Addressing at = addressing_new(machine, step);
    uint64_t stray = 0;
    EACH_LANE (lane, lanes) {
        uint64_t address = address_in_lane(&at, vector_part(&at, lane), step->access->offsets[0], lane);
        stray |= address >= GLOBAL_LIMIT && is_stray(address) ? UINT64_C(1) << lane : 0;
    }
    return stray;
}

// A descriptor vouches for all of its range, so a compiler may let helper lanes load at any index.
static bool cannot_fault(const Addressing *at) {
    return at->family == FAMILY_BUFFER && at->machine->emulator->entry_usage.adds_helpers &&
           at->access->returns && !at->access->atomic && !at->access->has_pointer &&
           memory_alias(at->buffer.base) < GLOBAL_LIMIT;
}

// Helper lanes have scratch of their own.
static void watch_for_helper(Machine *machine, MAYBE_UNUSED const MemoryAccess *access,
                             const AccessedWord *word) {
    if (word->first < GLOBAL_LIMIT && running_helpers(machine) >> word->lane & 1)
        note_helper_write(machine);
}

void run_vector_access(Machine *machine, const EmuStep *step) {
    Addressing at = addressing_new(machine, step);
    Piece pieces[MAX_WORDS] = {{0}};
    unsigned count = split_into_words(step->access, pieces);
    uint64_t exec = read_exec(machine);
    if (cannot_fault(&at))
        exec &= ~stray_lanes(machine, step, exec);
    if (machine->emulator->launch.has_rings && at.family == FAMILY_BUFFER && inst_has(step->inst, IS_STORE))
        visit_accessed_words(machine, step, note_ring_store);
    if (at.family == FAMILY_BUFFER && running_helpers(machine) && writes_to_buffer(machine, step))
        visit_accessed_words(machine, step, watch_for_helper);
    if (at.family == FAMILY_BUFFER && machine->options->lists_contacts)
        visit_accessed_words(machine, step, note_contact);
    if (step->access->components) {
        BufferFormat format = format_of_access(machine, step->access);
        EACH_LANE (lane, exec)
            run_formatted(machine, step->access, &format,
                          address_in_lane(&at, vector_part(&at, lane), pieces[0].offset, lane), lane);
    } else if (step->access->atomic) {
        EACH_LANE (lane, exec)
            run_atomic(&at, pieces, count, lane);
    } else if (!run_as_spill(&at, pieces, count, exec)) {
        run_load_or_store(&at, pieces, count, exec);
    }
}

// The asynchronous transfers have an address in LDS for each lane. The others fill a word, or four, for each
// lane from M0 on. The instruction's offset applies to both ends.
void run_transfer(Machine *machine, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    Addressing at = addressing_new(machine, step);
    bool by_lane = step->inst->is.form == INST_ASYNC;
    unsigned size = LESSER(access->size, 4), stride = access->size > 4 ? 16 : 4;
    EACH_LANE (lane, read_exec(machine)) {
        uint64_t part = vector_part(&at, lane);
        uint32_t start = by_lane ? vector_at(machine, access->data[0])[lane]
                                 : machine->scalars[REG_M0] + (uint32_t)lane * stride;
        for (int32_t byte = 0; byte < access->size; byte += 4) {
            int32_t offset = access->offsets[0] + byte;
            uint64_t in_lds = lds_address(&at, start + (uint32_t)offset);
            if (access->properties & IS_STORE)
                store_word(&at, part, offset, lane, size, space_read(machine, in_lds, size));
            else
                space_write(machine, in_lds,
                            extend_loaded(access, load_word(&at, part, offset, lane, size), 0),
                            by_lane ? size : 4);
        }
    }
}

void visit_accessed_words(Machine *machine, const EmuStep *step,
                          void (*visit)(Machine *machine, const MemoryAccess *access,
                                        const AccessedWord *word)) {
    const MemoryAccess *access = step->access;
    Addressing at = addressing_new(machine, step);
    Piece pieces[MAX_WORDS] = {{0}};
    unsigned count = split_into_words(access, pieces);
    EACH_LANE (lane, read_exec(machine)) {
        uint64_t part = vector_part(&at, lane);
        for (unsigned i = 0; i < count; i++)
            visit(machine, access,
                  &(AccessedWord){
                      address_in_lane(&at, part, pieces[i].offset, lane),
                      address_in_lane(&at, part, pieces[i].offset + LESSER(access->size, 4) - 1, lane),
                      access->returns ? access->destination + i : pieces[i].data, lane});
    }
}

unsigned descriptor_words(const EmuStep *step) {
    if (step->run == run_scalar_load)
        return step->access->has_pointer ? 2 : 4;
    return step->inst->is.family == FAMILY_BUFFER ? 4 : 0;
}

// Helper lanes may load what the IR does not.
static void note_null_load(Machine *machine, uint64_t address) {
    EmuRun *run = machine->run;
    if (run->null_load.rule || !read_exec(machine) || machine->emulator->entry_usage.adds_helpers)
        return;
    run->null_load = (Breach){"null-load", NULL,
                              "the code loads through a null pointer, which the IR does not", machine->site};
    run->null_load_address = address;
}

static void note_stale_load(Machine *machine, uint64_t address) {
    EmuRun *run = machine->run;
    if (run->null_load.rule)
        return;
    run->null_load =
        (Breach){"stale-load", NULL,
                 "with no lanes on, the code loads from an address that v_readfirstlane_b32 left to chance",
                 machine->site};
    run->null_load_address = address;
}

void run_scalar_load(Machine *machine, const EmuStep *step) {
    const MemoryAccess *access = step->access;
    Buffer buffer = read_descriptor(machine, access->descriptor);
    uint64_t base = access->has_pointer ? read_pair(machine, access->descriptor) : buffer.base;
    uint64_t offset = (uint64_t)(uint32_t)read_scalar(machine, &access->scalar_address) * access->scale +
                      (uint64_t)access->offsets[0];
    uint64_t limit = buffer.size * GREATER(buffer.stride, 1);
    unsigned size = LESSER(access->size, 4);
    if (access->has_pointer && !base)
        note_null_load(machine, offset);
    if (access->has_pointer && machine->stale && reads_stale(machine, step))
        note_stale_load(machine, base + offset);
    for (unsigned byte = 0; byte < access->size; byte += 4) {
        uint64_t address = global_address(machine, base + offset + byte) &
                           -(uint64_t)size; // the hardware drops the low bits
        // With no lanes on, the address may come from a stale register, and then the value is never used.
        if (is_stray(address) && !read_exec(machine))
            return;
        if (!access->has_pointer)
            machine_note_contact(machine, address / 4 * 4);
        bool in_range = access->has_pointer || offset + byte < limit;
        machine->scalars[access->destination + byte / 4] =
            extend_loaded(access, in_range ? space_read(machine, address, size) : 0, 0);
    }
}
