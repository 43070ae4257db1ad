// What a RUN line hands to llc, where that is not the file as it stands: a part that split-file cuts out, or
// the text with a word replaced by sed. Neither program is run.
#pragma once

#include "core/case/run_line.h"

// `text` itself if the line changes nothing. A part keeps its line numbers.
const char *run_input(Arena *arena, const RunLine *run, const char *text);
