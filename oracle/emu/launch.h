// The entry state: where a function's arguments and results are, and what else a driver or caller sets up.
#pragma once

#include "core/case/argument_block.h"
#include "core/isa/descriptor.h"
#include "oracle/emu/step.h"
#include "oracle/emu/usage.h"

enum { BARE_INPUTS = 16 }; // how many SGPRs and VGPRs are set for code that has no source

enum {
    REG_GROUP_X = REG_TTMP + 9,
    REG_GROUP_YZ = REG_TTMP + 7,
    REG_WAVE_INFO = REG_TTMP + 8
}; // from gfx12 on

enum { REG_STACK_POINTER = 32 };

enum { REG_CHAIN_SCRATCH = 48, REG_CHAIN_ARGUMENTS = REG_VGPR + 8 };

// The place of one word of a LaneValue.
typedef struct {
    uint16_t reg;
    uint8_t shift, bits; // an argument that is not passed has 0 bits
    bool as_float;       // a half float, on a chip that holds it as a float
    unsigned extension;  // IR_ZEROEXT, IR_SIGNEXT or 0
} Slot;

typedef VEC(Slot) SlotList;

// Where a call of llvm.amdgcn.cs.chain puts the next function's arguments.
typedef struct {
    const IrValue *call;
    SlotList arguments;
} ChainPlan;

typedef struct {
    uint16_t reg;
    uint32_t value;
} Preset;

// Offsets and sizes are those of one lane, in bytes.
typedef struct {
    bool bounded;        // stores are held to the rest
    unsigned offset_reg; // the SGPR with the wave's offset in scratch, if an argument may lie on it; or 0
    bool has_size;
    bool grows; // beyond `size`, by as much as the stack pointer says
    unsigned dynamic_allocas;
    uint32_t size;
    uint32_t floor; // below it is the frame of a callable entry's caller
    unsigned scale; // what the stack pointer counts for each byte; 0 if there is none that we understand
} StackPlan;

// What a callable entry must restore, besides the registers that every release saves.
typedef struct {
    bool checked;
    bool for_graphics, low_sgprs; // amdgpu_gfx saves other SGPRs
    bool scratch_descriptor, agprs, inactive_lanes;
    uint16_t
        first_preserved; // in a chain function: the VGPR from which on active lanes keep their values; or 0
} SavedRegisters;

typedef struct {
    const IrFunction *source; // NULL for bare machine code
    const char *problem;      // why it cannot be launched
    Target target;
    SlotList arguments; // the words of all of them, in order
    SlotList results;
    VEC(ChainPlan) chains;
    bool has_rings;      // see abi_has_rings
    VEC(Preset) presets; // the same in all runs and lanes; an argument in the same register wins
    uint32_t mode;
    uint32_t callers_mode_bits;  // that each input set chooses
    uint32_t constant_mode_bits; // that no IR of the module sets
    bool has_lane_id;
    uint16_t lane_id_reg;
    uint16_t first_stacked; // the slots from this VGPR on stand for words on the stack; or 0
    StackPlan stack;
    SavedRegisters saved;

    // Where a shader's code looks for the descriptor of its scratch, if that is in memory.
    bool has_table;
    uint16_t table_reg; // the low half of the address
    unsigned table_offset;

    // Of a function with an EntryAbi.
    bool has_block;
    ArgumentBlock block;
    unsigned first_shared_vgpr, shared_vgprs; // that the halves of a wave of 64 have in common

    // Kernels, and compute shaders with an EntryAbi.
    const uint8_t *descriptor; // or NULL
    bool has_allotment;
    Allotment allotment;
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
    const Usage *usage;
    Launch *launch;
} Planner;

Launch launch_plan(Arena *arena, const MachineFunction *function, const Usage *usage,
                   const IrFunction *source, const Target *target, const Capabilities *compiler);
void launch_start(Machine *machine, const InputSet *input);
void launch_collect_results(Machine *machine);
// Ends the run at a jump to the next function of a chain.
void launch_hand_over(Machine *machine, uint64_t callee);

// Shared by the launch*.c files.
// Whether the compiler does it the present way. If it follows no known way, the launch has a problem.
bool follows(const Planner *planner, Convention convention);
void preset(Planner *planner, unsigned reg, uint32_t value);
void preset_pair(Planner *planner, unsigned reg, uint64_t value);
void preset_scratch_descriptor(Planner *planner, unsigned reg);
void scratch_descriptor(Generation generation, unsigned lanes, uint32_t words[4]);
void plan_kernel(Planner *planner);
void plan_stack(Planner *planner);
void start_kernel(Machine *machine, const InputSet *input);
void plan_from_registers(Planner *planner); // what its descriptor says of the mode and the allotment
void start_compute_wave(Machine *machine);  // its ids

// launch_block.c
void plan_block(Planner *planner);
void start_block(Machine *machine, const InputSet *input);
void collect_from_block(Machine *machine);
uint64_t block_result_row(const Machine *machine, unsigned word); // its address
// After an instruction: what one half of the wave wrote to a shared VGPR, the other half has too.
void share_vgprs(Machine *machine);
