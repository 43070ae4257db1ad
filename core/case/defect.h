// Something wrong with what a compiler did to one shader, as any of the oracles or backends reports it.
#pragma once

#include "core/isa/inst.h"
#include "core/support/vec.h"

typedef enum {
    DEFECT_MISCOMPILE,
    DEFECT_PROPERTY,
    DEFECT_CONSTANT_BUS,
    DEFECT_HAZARD,
    DEFECT_WAITCNT,
    DEFECT_ENCODING,
    DEFECT_CRASH,
    DEFECT_HANG,
    DEFECT_KIND_COUNT,
} DefectKind;

// The rule of a miscompile that a wait, an invalidate or a write-back would cure.
#define RULE_MEMORY_ORDER "memory-order"
// That of one which is cured if some instructions have helper lanes on, or have them off.
#define RULE_HELPER_LANES "helper-lanes"

typedef enum { SEVERITY_ERROR, SEVERITY_ADVISORY } Severity;

typedef struct {
    DefectKind kind;
    Severity severity;
    const char *rule;      // a verifier rule; for a miscompile, the observable that differed
    const char *message;   // one line
    const char *signature; // what its duplicates share: free of registers, values and names
    const char *detail;    // further lines for the report, or NULL
    const char *pass;      // the pass that a crash names, or NULL
    const char *function;  // the machine function that `inst` and `producer` index, or NULL
    int32_t inst;          // the instruction at fault, or NO_INST
    int32_t producer;      // the earlier instruction that it conflicts with, or NO_INST
    int input, lane;       // the input set and the lane that show it, or -1
} Defect;

typedef VEC(Defect) DefectList;

// An error with no place, whose signature is its rule.
Defect defect_new(DefectKind kind, const char *rule, const char *message);
Defect defect_copy(Arena *arena, const Defect *defect);
// Whether it takes a run to see it: a miscompile or a broken property.
bool defect_needs_run(const Defect *defect);
// Whether experiments in the emulator have told its cause, which is then its signature.
bool defect_is_diagnosed(const Defect *defect);
const char *defect_kind_name(DefectKind kind);
bool defect_kind_parse(const char *name, DefectKind *kind);
const char *severity_name(Severity severity);
