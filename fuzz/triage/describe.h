// A finding in words, for a reader who does not have wavefuzz.
#pragma once

#include "fuzz/triage/finding.h"

// The machine code with the defect's instructions marked; NULL if there is no code.
// `line` gets the line of the instruction at fault, or 0.
const char *describe_code(Arena *arena, const Trial *trial, const Defect *defect, unsigned *line);
// The marked lines of that listing, each with a few lines around it.
const char *describe_excerpt(Arena *arena, const char *listing);
// report.md. `reproducer` is the name under which the case is saved beside it.
const char *describe_finding(Arena *arena, const Finding *finding, const Backend *backend, const Trial *trial,
                             const char *reproducer);
// "hazard [m0-sendmsg]: ...", on one line.
const char *describe_headline(Arena *arena, const Defect *defect);
// A Markdown code block, fenced so that nothing in `code` can end it.
void describe_add_block(Text *text, const char *language, const char *code);
