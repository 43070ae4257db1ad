// Checks machine code against the hardware's rules, on every path. It needs no IR.
#pragma once

#include "core/case/defect.h"
#include "core/isa/program.h"

// A way from one instruction of a function to another, or to its end.
typedef struct {
    const char *function;
    int32_t from, to;
} Edge;

typedef struct {
    bool advisory;   // report advisories as well as errors
    bool trust_nops; // `s_nop N` gives N + 1 wait states even where N overflows its field, as LLVM assumes
    bool trust_implicit_waits;    // some instructions wait for ALU results unasked, as ACO assumes
    bool while_exec_stays;        // follow an access only until EXEC is written or tested
    bool trust_conditions;        // leave out the paths on which tests of one scalar contradict each other
    StringList enabled, disabled; // rule ids, over and above the defaults
    VEC(Edge) never_taken;
} VerifyOptions;

// A rule that holds with nothing to spare: one wait state fewer, a count one higher or another scalar value
// would break it. Each is a hash of the rule and of the kind of situation, never of the place.
typedef VEC(uint32_t) NearMisses;

typedef struct {
    DefectList defects;     // in the order of the code
    StringList incomplete;  // what could not be checked, each named once
    NearMisses near_misses; // with repeats
} Verification;

// Adds what it finds in `function` to `result`.
void verify_function(Arena *arena, const Program *program, const MachineFunction *function,
                     const VerifyOptions *options, Verification *result);
Verification verify_program(Arena *arena, const Program *program, const VerifyOptions *options);

// Where an instruction is, as a defect's detail gives it: its line, or its address if it came from bytes.
const char *verify_place(Arena *arena, const Inst *inst);
