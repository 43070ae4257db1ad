// A finding in words, for a reader who does not have wavefuzz.
#pragma once

#include "fuzz/triage/whereabouts.h"

// The machine code with the defect's instructions marked, and the one that `blame` names, which may be NULL.
// NULL if there is no code. `line` gets the line of the instruction at fault, or 0.
const char *describe_code(Arena *arena, const Trial *trial, const Defect *defect, const Blame *blame,
                          unsigned *line);
// A sentence that says how sure it is, and then its account; NULL if none was sought.
const char *describe_blame(Arena *arena, const Blame *blame);
// The marked lines of that listing, each with a few lines around it.
const char *describe_excerpt(Arena *arena, const char *listing);
// report.md. `reproducer` is the name under which the case is saved beside it.
const char *describe_finding(Arena *arena, const Finding *finding, const Backend *backend, const Trial *trial,
                             const Whereabouts *where, const char *reproducer);
// The function that has its first switch, for a list; NULL if only an offset is known.
const char *describe_place(const Finding *finding);
// For report.md and an issue alike: the list items on the cause, and the sections that show where it acts.
void describe_add_cause(Text *text, const Finding *finding, const Whereabouts *where);
void describe_add_blame(Text *text, const Blame *blame);
void describe_add_changes(Text *text, const Finding *finding, const Whereabouts *where);
// "hazard [m0-sendmsg]: ...", on one line.
const char *describe_headline(Arena *arena, const Defect *defect);
// A Markdown code block, fenced so that nothing in `code` can end it.
void describe_add_block(Text *text, const char *language, const char *code);
