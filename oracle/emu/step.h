// Instructions decoded for running: all that can be worked out once, before the first run.
#pragma once

#include "core/isa/program.h"
#include "oracle/emu/meaning.h"

typedef struct Machine Machine;
typedef struct EmuStep EmuStep;
typedef struct Conversion Conversion;
typedef struct MatrixProduct MatrixProduct;
typedef struct ImageAccess ImageAccess;
typedef void Handler(Machine *machine, const EmuStep *step);

enum { REG_SINK = 200 }; // takes what is written to `null`

// The MODE register. Each pair of denormal bits allows them in sources, then in results.
enum {
    MODE_F32_ROUNDING = 3,
    MODE_OTHER_ROUNDING = 3 << 2,
    MODE_F32_DENORMALS = 3 << 4,
    MODE_OTHER_DENORMALS = 3 << 6,
    MODE_DX10_CLAMP = 1 << 8,
    MODE_IEEE = 1 << 9,
    MODE_FP16_OVERFLOW = 1 << 23, // from gfx9 on
    MODE_FLOAT_BITS = 0x3ff | MODE_FP16_OVERFLOW,
};

typedef enum { READ_CONSTANT, READ_SCALAR, READ_VECTOR } ReadKind;

// A zeroed one is the constant 0.
typedef struct {
    uint8_t kind;         // ReadKind
    uint8_t type;         // OperandType
    uint8_t shift, width; // the field that is read; all of the register if `width` is 0
    bool sign_extends;    // the field
    uint8_t widens;       // the OperandType that becomes a float after `clear` and `flip`, or AS_NO
    bool indexed;         // M0 is added to the register's number
    uint16_t reg;
    uint32_t clear, flip; // bits of the top word, for abs and neg
    uint64_t value;
} Source;

// What becomes of the bits outside a destination's field. SDWA numbers them the same.
typedef enum { REST_ZERO, REST_SIGN, REST_KEPT } Rest;

typedef struct {
    uint8_t type;         // OperandType; AS_NO if nothing is written
    uint8_t shift, width; // as for a Source
    uint8_t rest;         // Rest
    bool indexed;
    uint16_t reg;
} Destination;

// One ALU operation. A packed instruction, a VOPD pair and a swap have two, which read before either writes.
typedef struct {
    Meaning *meaning;
    Properties properties;
    uint32_t control;
    Source sources[MAX_SOURCES];
    Source flag_in;
    Destination destination;
    uint16_t flag_out; // a register
    uint8_t source_count;
    uint8_t omod;
    uint8_t rounding_field; // the bits of MODE that it obeys
    bool clamp, sets_exec, has_floats, ignores_denormal_mode;
} Operation;

typedef struct {
    int16_t source_lane[MAX_LANES]; // -1 where it is out of range
    uint64_t enabled;               // by the row and bank masks
    bool zero_fills;                // a lane with no source reads 0 rather than being disabled
    bool reads_inactive;
    uint8_t source; // which one is permuted
} Dpp;

typedef struct {
    Meaning *atomic;
    Properties properties;
    uint8_t size; // in bytes
    uint8_t type; // the result's OperandType
    bool returns;
    bool has_signed_offset;                  // in its VGPR
    uint8_t scale;                           // of the offset in a register
    bool has_index, has_offset, has_pointer; // what a buffer instruction's VGPRs hold
    uint8_t components, format;              // of one that converts; the format only if it is typed
    bool is_typed, has_halves;
    bool in_gds;
    uint16_t destination, data[2];
    uint16_t descriptor;
    Source vector_address, scalar_address; // either may be absent, and so 0
    int32_t offsets[2];                    // the second is for DS instructions with two addresses
} MemoryAccess;

struct EmuStep {
    Handler *run;
    const Inst *inst;
    bool uses_exec;
    uint8_t operation_count;
    Operation *operations;
    const Dpp *dpp;
    MemoryAccess *access;
    const char *problem; // why it is unsupported
    const Conversion *conversion;
    const MatrixProduct *matrix;
    const ImageAccess *image;
};

static inline const Dpp *dpp_of_source(const EmuStep *step, unsigned index) {
    return step->dpp && step->dpp->source == index ? step->dpp : NULL;
}

// alu.c
enum { DISTANCE_WORDS = 4 }; // of the result and the last source of run_wide_distances
Handler run_scalar, run_vector, run_wide_distances;
// conversion.c
Handler run_conversion;
// image.c and interpolation.c
Handler run_image, run_interpolation, run_parameter_load;
// matrix.c
Handler run_matrix;
// access.c
Handler run_scalar_load, run_vector_access, run_transfer;
// barrier_steps.c
Handler run_barrier, run_barrier_signal, run_barrier_wait, run_barrier_init, run_barrier_join,
    run_barrier_leave;
// control.c
Handler run_unsupported, run_nothing, run_end, run_trap, run_branch, run_get_pc, run_jump, run_event,
    run_export;
Handler run_get_hardware_register, run_set_hardware_register, run_set_float_mode;
Handler run_set_indexing, run_indexed_move;
// cross_lane.c
Handler run_read_lane, run_write_lane, run_permute_rows, run_swap_halves, run_swap_rows, run_permute_groups;
Handler run_swizzle, run_pull_lanes, run_push_lanes;
