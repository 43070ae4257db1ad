// The state of one wave, and what stays the same from run to run.
#pragma once

#include "core/case/grid.h"
#include "oracle/emu/launch.h"
#include "oracle/emu/layout.h"
#include "oracle/emu/step.h"

struct Emulator {
    Arena *arena;
    const MachineFunction *entry;
    const Chip *chip;
    Layout layout;
    Launch launch;
    EmuStep **steps; // for each function of the program; decoded when it is first entered
    EmuStep *entry_steps;
    Usage *usages, entry_usage; // like the steps
    // The vector registers from REG_VGPR on. Only those that the code can reach exist.
    LaneWord *vectors;
    unsigned vgpr_count, agpr_count;
    bool reaches_all;   // by indexing them, or by calling other functions
    bool has_transfers; // between memory and LDS
};

// Follows whether EXEC still holds what it held at launch.
typedef struct {
    bool current;
    bool has_copy;
    uint16_t copy; // the SGPR that holds it while a spill has changed EXEC
} LaunchExec;

typedef struct {
    uint64_t return_address;
    uint32_t stack_pointer; // as it was at the call
} Frame;

typedef struct {
    uint64_t address;
    uint8_t *bytes;
} Page;

typedef struct Dispatch Dispatch;
typedef struct Group Group;
typedef struct Barrier Barrier;
typedef struct Traffic Traffic;
typedef struct Home Home;
typedef struct Port Port;
typedef struct Tracer Tracer;
typedef struct Recorder Recorder;
typedef struct Doubt Doubt;
typedef struct EntryState EntryState;

struct Machine {
    Emulator *emulator;
    Arena *arena;
    const EmuOptions *options;
    EmuRun *run;
    unsigned lanes;
    uint64_t all_lanes;

    Dispatch *dispatch;
    Group *group;
    unsigned number; // in the launch
    GridWave place;
    uint64_t junk_seed;
    Memory *global, *lds;
    uint32_t lds_size;
    Port *port; // NULL if every access takes effect at once: see late.h
    Tracer *tracer;
    Recorder *recorder;

    uint64_t last_step; // of its turn, as Observation.steps counts
    bool spins;         // it seems to be waiting for a flag
    bool stalled;       // at its next instruction, once already
    Barrier *awaited, *joined;
    unsigned passed_phase, passed_named_phase; // see barrier_steps.c

    bool running;
    const MachineFunction *function;
    const EmuStep *steps; // of `function`
    const Usage *usage;   // likewise
    size_t next;
    int32_t site; // the current instruction of the entry; in a callee, the call

    uint32_t scalars[REG_VGPR];
    LaneWord *vectors;
    LaneWord *shared; // the shared VGPRs, as they were before the current instruction
    uint32_t mode;
    bool indexing; // s_set_gpr_idx_on
    LaunchExec launch_exec;
    uint64_t scratch_descriptor; // its address in the driver's table, or 0
    Uint128 stale;               // a bit for each SGPR: see stale.h
    Doubt *doubt;                // NULL until it passes over an instruction: see doubt.h

    VEC(Frame) frames;              // of the entry, then of each call that has not returned: see stack.c
    uint64_t highest_store;         // in scratch
    uint64_t scratch_start;         // where its scratch lies, with the offset that the wave is given
    uint32_t highest_stack_pointer; // 0 until the code sets it
    EntryState *entry_state;        // of a callable entry

    VEC(Page) scratch_pages;
    Map pages; // of scratch: see spaces.c
    uint64_t recent_page_number;
    uint8_t *recent_page;

    uint64_t expanded_mask; // a cache for expand_mask
    LaneWord expanded;
};

#define EACH_LANE(lane, mask)                                                                     \
    for (uint64_t rest_ = (mask), lane; rest_ && (lane = (uint64_t)__builtin_ctzll(rest_), true); \
         rest_ &= rest_ - 1)

static inline uint32_t *vector_at(const Machine *machine, unsigned reg) {
    return machine->vectors[reg - REG_VGPR].lane;
}

static inline unsigned vector_end(const Emulator *emulator) {
    return emulator->agpr_count ? REG_AGPR + emulator->agpr_count : REG_VGPR + emulator->vgpr_count;
}

static inline uint64_t read_pair(const Machine *machine, unsigned reg) {
    return join_words(machine->scalars[reg], machine->scalars[reg + 1]);
}

static inline void write_pair(Machine *machine, unsigned reg, uint64_t value) {
    machine->scalars[reg] = (uint32_t)value;
    machine->scalars[reg + 1] = (uint32_t)(value >> 32);
}

static inline uint64_t read_mask(const Machine *machine, unsigned reg) {
    return read_pair(machine, reg) & machine->all_lanes;
}

static inline uint64_t read_exec(const Machine *machine) {
    return read_mask(machine, REG_EXEC);
}

// A constant or scalar source, without its modifiers. Only as many bits as its type has are meaningful.
static inline uint64_t read_scalar(const Machine *machine, const Source *source) {
    if (source->kind == READ_CONSTANT)
        return source->value;
    if (source->reg == REG_VCCZ || source->reg == REG_EXECZ)
        return !read_mask(machine, source->reg == REG_VCCZ ? REG_VCC : REG_EXEC);
    return read_pair(machine, source->reg);
}

// registers.c
void write_mask(Machine *machine, unsigned reg, uint64_t mask);
void write_scalar(Machine *machine, const Destination *destination, uint64_t value);
const uint32_t *expand_mask(Machine *machine, uint64_t mask); // all ones or zeros in each lane
void mask_to_flags(const Machine *machine, uint64_t mask, uint32_t *flags);
uint64_t flags_to_mask(const Machine *machine, const uint32_t *flags);
void copy_lanes(Machine *machine, uint32_t *restrict to, const uint32_t *restrict from, uint64_t mask);
void broadcast(const Machine *machine, uint32_t *to, uint32_t word);
void fill_with_junk(Machine *machine);

// alu.c
enum { INDEX_MODE_SHIFT = 12, INDEX_DESTINATION = 3 }; // in M0, after s_set_gpr_idx_on
// The register that an operand names once M0 is added, or 0 if that is out of range.
unsigned indexed_register(const Machine *machine, unsigned reg, bool by_m0, unsigned operand);
// One word of a source, with its modifiers. Returns the lanes that stay on.
uint64_t fetch_word(const Machine *machine, const Operation *operation, unsigned index, const Dpp *dpp,
                    uint32_t *to);
void store_vector_word(Machine *machine, const Destination *destination, uint32_t *words, uint64_t on);

// cross_lane.c
unsigned lane_of_step(const Machine *machine, const EmuStep *step); // that readlane or writelane picks

// access.c: one word, or less, of one lane's access.
typedef struct {
    uint64_t first, last; // the addresses of its first and last byte
    unsigned reg, lane;
} AccessedWord;

void visit_accessed_words(Machine *machine, const EmuStep *step,
                          void (*visit)(Machine *machine, const MemoryAccess *access,
                                        const AccessedWord *word));
uint64_t stray_lanes(Machine *machine, const EmuStep *step, uint64_t lanes); // in which it would fault
// What a register holds after `word` is loaded into it.
uint32_t extend_loaded(const MemoryAccess *access, uint32_t word, uint32_t old);
unsigned descriptor_words(const EmuStep *step); // how many SGPRs it reads from MemoryAccess.descriptor on

// emu.c
void machine_stop(Machine *machine, RunEnd end, const char *reason);
void machine_note_contact(Machine *machine, uint64_t place);
void machine_breach(Machine *machine, const char *rule, const char *signature, const char *message);
void machine_jump(Machine *machine, uint64_t address);
