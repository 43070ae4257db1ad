// The passes, in the order in which compile.c runs them. Each has a file of its own.
// Those that take an Error fail only on input that the compiler does not support.
#pragma once

#include "backend/native/mir.h"

typedef enum {
    PASS_UNIFORMITY,
    PASS_SELECT,
    PASS_DEAD_CODE,
    PASS_EXEC_MASK,
    PASS_BRANCHES,
    PASS_COALESCE,
    PASS_LEGALISE,
    PASS_M0,
    PASS_ALLOCATE,
    PASS_WAITS,
    PASS_HAZARDS,
    PASS_COUNT,
} MirPass;

bool mir_find_uniformity(MirFunction *mir, Error *error);
bool mir_select(MirFunction *mir, Error *error);
void mir_remove_dead_code(MirFunction *mir);
void mir_lower_to_exec_masks(MirFunction *mir);
void mir_tidy_branches(MirFunction *mir);
void mir_coalesce(MirFunction *mir);
void mir_legalise(MirFunction *mir);
void mir_set_up_m0(MirFunction *mir);
bool mir_allocate(MirFunction *mir, Error *error);
void mir_insert_waits(MirFunction *mir);
void mir_pad_hazards(MirFunction *mir);

// The first broken promise of the passes up to `pass`, or NULL. `at` gets the instruction.
const char *mir_check(const MirFunction *mir, MirPass pass, const MirInst **at);
// Makes the mistakes that `pass` would have made with the function's faults in it.
void mir_plant_faults(MirFunction *mir, MirPass pass);

// The instructions, with labels named for the function's `number` in its file.
void mir_print(Text *text, const MirFunction *mir, unsigned number);
void mir_print_inst(Text *text, const MirFunction *mir, const MirInst *inst, unsigned number);
// The function with the directives around it; and those that end a file.
void mir_emit_function(Text *text, const MirFunction *mir, unsigned number);
void mir_emit_variables(Text *text, const IrModule *module);
const char *mir_symbol_name(Arena *arena, const char *name); // quoted if need be
