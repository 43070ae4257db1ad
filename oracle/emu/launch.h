// The entry state: where a function's arguments and results are, and what else a driver or caller sets up.
#pragma once

#include "oracle/emu/step.h"

enum { BARE_INPUTS = 16 }; // how many SGPRs and VGPRs are set for code that has no source

enum { REG_GROUP_X = REG_TTMP + 9, REG_GROUP_YZ = REG_TTMP + 7 }; // from gfx12 on

// The place of one word of a LaneValue.
typedef struct {
    uint16_t reg;
    uint8_t shift, bits; // an argument that is not passed has 0 bits
    bool as_float;       // a half float, on a chip that holds it as a float
    unsigned extension;  // IR_ZEROEXT, IR_SIGNEXT or 0
} Slot;

typedef VEC(Slot) SlotList;

typedef struct {
    uint16_t reg;
    uint32_t value;
} Preset;

typedef struct {
    const IrFunction *source; // NULL for bare machine code
    const char *problem;      // why it cannot be launched
    SlotList arguments;       // the words of all of them, in order
    SlotList results;
    VEC(Preset) presets; // the same in all runs and lanes; an argument in the same register wins
    uint32_t mode;
    uint32_t callers_mode_bits;  // that each input set chooses
    uint32_t constant_mode_bits; // that no IR of the module sets
    bool has_lane_id;
    uint16_t lane_id_reg;

    // Where a shader's code looks for the descriptor of its scratch, if that is in memory.
    bool has_table;
    uint16_t table_reg; // the low half of the address
    unsigned table_offset;

    // Kernels only.
    Target target;
    uint32_t scratch_size;   // bytes for each lane, or 0 if that is not known
    unsigned kernarg_offset; // of the first argument
    bool has_dispatch_packet;
    struct {
        unsigned reg, first_word, count;
    } preload;
} Launch;

typedef struct {
    Arena *arena;
    const MachineFunction *function;
    const IrFunction *source;
    const Target *target;
    const Capabilities *compiler;
    Launch *launch;
} Planner;

Launch launch_plan(Arena *arena, const MachineFunction *function, const IrFunction *source,
                   const Target *target, const Capabilities *compiler);
void launch_start(Machine *machine, const InputSet *input);
void launch_collect_results(Machine *machine);

// Shared by the launch*.c files.
// Whether the compiler does it the present way. If it follows no known way, the launch has a problem.
bool follows(const Planner *planner, Convention convention);
void preset(Planner *planner, unsigned reg, uint32_t value);
void preset_pair(Planner *planner, unsigned reg, uint64_t value);
void preset_scratch_descriptor(Planner *planner, unsigned reg);
void scratch_descriptor(Generation generation, unsigned lanes, uint32_t words[4]);
void plan_kernel(Planner *planner);
void start_kernel(Machine *machine, const InputSet *input);
