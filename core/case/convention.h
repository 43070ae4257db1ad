// The points on which compilers differ in how a function is entered and left.
#pragma once

#include "core/ir/ir.h"
#include "core/isa/target.h"

// Each is named for what today's LLVM does. The comment gives the older way, where one is known.
typedef enum {
    HALF_IS_BITS,             // it is widened to a float
    SHORT_VECTORS_ARE_PACKED, // each 16-bit element has a register
    BFLOAT_IS_BITS,
    BFLOAT_VECTORS_ARE_PACKED,
    BYTE_VECTORS_ARE_SPREAD,
    BOOLEAN_TAKES_VGPR, // as an argument
    BIT_VECTORS_ARE_SPREAD,
    ODD_VECTORS_ARE_UNPADDED,
    ODD_ELEMENTS_ARE_SPREAD,
    SHORT_RESULTS_ARE_PACKED,  // each 16-bit element has a register
    SHORT_INTEGERS_ARE_PACKED, // likewise for those that a shader returns, which go in SGPRs
    NARROW_RESULTS_TAKE_SGPRS,
    DOUBLE_RESULTS_TAKE_VGPRS, // a shader returns them in SGPRs, as it does integers
    SCALAR_POINTERS_ARE_DENSE, // one starts at an even SGPR, and the next word fills the gap
    LANE_ID_IS_LAST,           // it takes the first free VGPR
    STACK_IS_ABSOLUTE,         // the wave's offset in scratch is passed as well
    COMPUTE_IS_NOT_IEEE,       // a compute shader starts in IEEE mode
    FLUSHING_IS_HEEDED,        // a function that asks for flushed denormals starts in that mode
    KERNEL_ARGUMENTS_LEAD,     // the grid's sizes come before them
    MESA_SCRATCH_IS_IMPLICIT,  // s[0:1] lead to it even on a chip that sets up scratch by itself
    CONVENTION_COUNT,
} Convention;

typedef enum { WAY_UNKNOWN, WAY_PRESENT, WAY_OLDER } ConventionWay;

// Asking may cost a compilation, so a launch asks only what its function needs. A zeroed one does everything
// in the present way.
typedef struct {
    ConventionWay (*ask)(void *compiler, Convention convention, const Target *target,
                         const IrFunction *asker);
    void *compiler;
} Conventions;

static inline ConventionWay convention_way(const Conventions *conventions, Convention convention,
                                           const Target *target, const IrFunction *asker) {
    return conventions->ask ? conventions->ask(conventions->compiler, convention, target, asker)
                            : WAY_PRESENT;
}
