// What a function does with its arguments, as far as it matters for choosing their values.
#pragma once

#include "core/case/input.h"
#include "core/ir/cfg.h"
#include "core/isa/target.h"
#include "core/support/rng.h"

// The job of one leaf of an argument. If it has several, the later one here wins.
typedef enum {
    ROLE_DATA,
    ROLE_FLOAT, // an integer that is read as a float
    ROLE_BOUND, // decides how long a loop runs
    ROLE_INDEX, // part of an address, which should differ between lanes
    ROLE_LOW,   // the halves of a global address, or the first two words of a buffer descriptor
    ROLE_HIGH,
    ROLE_ADDRESS, // a whole one
    ROLE_TABLE,   // the low half of one whose high half the function has from elsewhere
    ROLE_RECORDS, // the other two words of a descriptor
    ROLE_FORMAT,
} Role;

// A value that must be within bounds, or else the result is undefined.
typedef enum { MUST_BE_NONZERO, MUST_BE_BELOW, MUST_BE_ACTIVE_LANE } Demand;

typedef struct {
    Demand demand;
    const IrValue *value;
    unsigned limit;
} Requirement;

// What accesses ask of a buffer's descriptor.
typedef struct {
    unsigned components; // that they convert by its format; or 0
    bool is_indexed, is_swizzled;
    bool is_wide;   // they are longer than a word
    bool is_edited; // the function puts a stride into it
    bool stores;    // by its format
} DescriptorUse;

// A leaf of an argument or of a load, which is or holds one word of a descriptor.
typedef struct {
    const IrValue *value;
    unsigned leaf, word;
    DescriptorUse use;
} DescriptorSource;

// Which arguments steering may change: a bit for each kind.
typedef enum { DIVERGENT_ARGUMENTS = 1, UNIFORM_ARGUMENTS = 2, ALL_ARGUMENTS = 3 } Reach;

typedef struct {
    Arena *arena;
    const IrFunction *function;
    Generation generation;
    const IrCfg *cfg;
    Role **roles;     // by argument and leaf
    Reach *steerable; // by value id: the arguments that reach it in a way that can be worked backwards
    // Instructions with an operand that such arguments steer. The more promising ones stand there often.
    IrValueList goals[ALL_ARGUMENTS + 1];
    IrValueList constants;
    VEC(Requirement) requirements;
    VEC(DescriptorSource) descriptors;
    VEC(DescriptorSource) loaded_counts; // words of buffers that bound a loop or are an index
    const IrValue *init_exec;            // either form, or NULL
    bool takes_turns; // it has an atomic operation, whose result may be defined only for a lane on its own
    bool has_helpers; // it samples with derivatives, or has llvm.amdgcn.wqm
    bool votes;       // it has wqm.vote, which needs whole quads

    // For packed.c; NULL unless the function has an operation that it serves.
    uint32_t *packed_fills; // by argument: a bit for each FillKind that it, or what it points to, should have
    uint32_t all_packed_fills;
    bool *packed_seen; // by FillKind and value id
    bool has_matrix, needs_whole_wave;
} Survey;

Survey survey_function(Arena *arena, const IrFunction *function, const Target *target);
void survey_descriptor(Arena *arena, Survey *survey, const IrValue *access);    // descriptors.c
void survey_packed_operands(Arena *arena, Survey *survey, const IrValue *inst); // packed.c

static inline bool is_uniform_argument(const IrFunction *function, const IrValue *argument) {
    return argument->flags & IR_INREG || function->stage == STAGE_KERNEL;
}

static inline Reach reach_of(const Survey *survey, const IrValue *value) {
    return value->op == IR_ARG || value->parent ? survey->steerable[value->id] : 0;
}

// steer.c: working backwards from an instruction to the arguments.

typedef struct {
    const Survey *survey;
    InputSet *input;
    Rng *rng;
    unsigned lane;
    Reach reach; // with DIVERGENT_ARGUMENTS only `lane` is written, and otherwise every lane
} Steering;

Uint128 argument_get(const InputSet *input, const IrValue *argument, unsigned leaf, unsigned lane);
void argument_set(InputSet *input, const IrValue *argument, unsigned leaf, unsigned lane, Uint128 bits);
// Whether steer_value can pass through this operation.
bool steers_through(const IrValue *inst);
// Whether the second of two operands is to be steered, and not the first.
bool side_to_steer(const Steering *steering, IrValue *const *sides);
// Works out one element of a value from the arguments, if it is a simple function of them.
bool steer_peek(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 *bits);
// Changes arguments so that, with luck, one element of the value becomes `bits`.
void steer_value(const Steering *steering, const IrValue *value, unsigned leaf, Uint128 bits);
// Likewise, so that the branches before the block lead to it.
void steer_to_block(const Steering *steering, const IrBlock *block);

// goals.c: gives the operands of some instruction values at which it is likely to go wrong.
bool is_scaled_into_range(IrOp op); // by the code that compilers expand it to
void steer_to_goal(const Steering *steering);
