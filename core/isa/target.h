// What a shader is compiled for, and through which pipeline. It is spelled in llc's flags.
#pragma once

#include "core/isa/triple.h"
#include "core/support/text.h"

typedef struct {
    const Chip *chip;
    unsigned wave_size;
    Triple triple;
    unsigned opt_level;
    bool global_isel;
    bool optimise_ir;  // run `opt -passes=default<O2>` first
    const char *mattr; // features other than the wave size, as "+a,-b"; or NULL
    const char *flags; // further code-generation flags from a RUN line, separated by spaces; or NULL
} Target;

typedef enum { CHOICE_OPEN, CHOICE_NO, CHOICE_YES } Choice;

// The parts of a target that a command line or a RUN line names. A zeroed one names nothing.
typedef struct {
    VEC(const Chip *) chips; // several only for campaigns
    unsigned opt_levels;     // bit n stands for -On
    unsigned wave_size;      // or 0
    bool has_triple;
    Triple triple;
    bool chip_is_implied;    // by the triple; -mcpu may yet name it
    bool chip_yields;        // to a function's "target-cpu", since it is only that of the module
    const char *family;      // "9" for the triple amdgpu9, which allows only chips of that family; or NULL
    const char *family_chip; // the one that such a triple means, if no other is named
    Choice global_isel, optimise_ir;
    const char *mattr, *flags;
} TargetFlags;

typedef enum { FLAG_TAKEN, FLAG_UNKNOWN, FLAG_BAD } FlagResult;

// Takes one of -mcpu=, -mtriple=, -march=, -mattr=, -O, -global-isel and --opt, with one dash or two.
FlagResult target_flags_parse(Arena *arena, TargetFlags *flags, const char *word, Error *error);
// Whatever `overrides` names replaces that part of `base`.
TargetFlags target_flags_override(TargetFlags base, const TargetFlags *overrides);
// Fills what is left open with gfx900, amdgcn--, -O2 and SelectionDAG. Fails on lists, and on a wave size
// that the chip lacks.
bool target_resolve(const TargetFlags *flags, Target *target, Error *error);
// Flags that name every part of it.
TargetFlags target_to_flags(Arena *arena, const Target *target);

Target target_default(const Chip *chip);
Target target_copy(Arena *arena, const Target *target);
bool target_equal(const Target *a, const Target *b);
const char *target_triple(Arena *arena, const Target *target, int dialect);
// The features for -mattr, the wave size included; "" if there are none.
const char *target_features(Arena *arena, const Target *target);
// The arguments that make the llc of a release compile for it. With 0, they are those that we store and hash.
StringList target_llc_args(Arena *arena, const Target *target, int dialect);
// For people: "gfx1030 wave64 -O2 GlobalISel".
const char *target_describe(Arena *arena, const Target *target);
