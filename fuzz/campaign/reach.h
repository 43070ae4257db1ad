// What a campaign's shaders have reached: machine opcodes, and pairs of wave intrinsics in one shader.
// They are counted by the group of shaders, in the tally's sections "opcodes" and "pairs".
#pragma once

#include "fuzz/tally.h"

void reach_tally(Arena *arena, const Trial *trials, size_t count, Tally *tally);
// Of the opcodes that the emulator knows, and of the pairs, those that the tally lacks.
StringList reach_missed_opcodes(Arena *arena, const Tally *tally);
StringList reach_missed_pairs(Arena *arena, const Tally *tally);
