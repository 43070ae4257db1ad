// A finding's identity says what goes wrong, in words that are free of registers, values and names. Unlike a
// switch, it means the same on every build.
#pragma once

#include "fuzz/triage/cause.h"

// Of a crash, its message and pass; of a violation, its rule and instructions. That of a wrong result says
// little until the shader has been reduced and its `onset` is known, which may be NULL.
const char *identity_of(Arena *arena, const Case *test, const Defect *defect, const Onset *onset);
// An advisory must not stand for an error that breaks the same rule. Older records do not tell them apart.
const char *identity_with_severity(Arena *arena, const char *identity, Severity severity);
// `pass` and `mnemonic` may be NULL.
Onset identity_onset(Arena *arena, const Case *test, const char *pass, const char *mnemonic, bool guess);
// Whether equal identities are evidence of one bug: they name the instruction or the node at fault. Those of
// wrong results do not, nor that of a crash such as a segfault.
bool identity_tells_bug(const Defect *defect);
