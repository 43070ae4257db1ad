// The RUN lines of a test file. They choose target and code-generation flags only: never a program to
// run, a plugin or a path.
#pragma once

#include "core/isa/target.h"

typedef struct {
    TargetFlags flags;
    unsigned line;
    StringList feeders;   // the words of llc's command and of those that are piped into it
    bool expects_failure; // `not llc`
    const char *fault;    // why it cannot be used, as for an unknown chip; or NULL
} RunLine;

typedef VEC(RunLine) RunLineList;

// One for each line that runs llc. `ignored` gets a note on each flag or pipeline that is not honoured.
RunLineList run_lines_parse(Arena *arena, const char *text, bool is_mir, StringList *ignored);
// What follows "RUN:" if this line is a comment that starts so; otherwise NULL.
const char *run_line_command(const char *line);
// The command that compiles the file %s, for lit.
const char *run_line_print(Arena *arena, const Target *target, int release);
