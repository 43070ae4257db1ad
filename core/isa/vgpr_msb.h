// On gfx125x an operand names one of 256 VGPRs, and the two high bits of its number come from the wave's
// mode: one pair for each of src0, src1, src2 and the destination. s_set_vgpr_msb and s_setreg change the
// mode.
#pragma once

#include "core/isa/program.h"

// Gives each VGPR operand its real number, and sets each instruction's `msb_fault`. The text keeps the
// encoded numbers, so that it reads back, and gets the real ones as a comment. Branches must have their
// targets.
void vgpr_msbs_resolve(Arena *arena, Program *program);
