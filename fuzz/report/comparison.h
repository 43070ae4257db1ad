// The result of `compare`: for the terminal, for scripts, for a review comment and for a CI server.
#pragma once

#include "fuzz/compare/compare.h"

void comparison_print(Arena *arena, const CompareConfig *config, const Comparison *comparison);
// The findings, each with its status.
json_t *comparison_findings_json(Arena *arena, const Comparison *comparison);
// Adds "cases", "code", "changed", "gaps" and "warnings".
void comparison_add_json(Arena *arena, json_t *result, const Comparison *comparison);
const char *comparison_markdown(Arena *arena, const CompareConfig *config, const Comparison *comparison);
const char *comparison_junit(Arena *arena, const CompareConfig *config, const Comparison *comparison);
