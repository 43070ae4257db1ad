// The input sets in a case's header. docs/formats.md describes the lines.
#pragma once

#include "core/case/case.h"

void case_inputs_print(Text *out, const Case *test);
// Reads the lines that start at `text`, which is line `line` of the file, for the case's entry.
bool case_inputs_parse(Arena *arena, Case *test, const char *text, unsigned line, Error *error);
// Past the input sets that start at `text`; `text` itself if none does.
const char *case_inputs_skip(const char *text);
