// The verifier's defects as a compiler would report them: as text, JSON or SARIF.
#pragma once

#include "core/case/defect.h"
#include "core/isa/program.h"
#include "fuzz/json.h"

// A defect with its place.
typedef struct {
    const Defect *defect;
    const Program *program;
    const Inst *inst;
    const Inst *producer; // or NULL
} Diagnostic;

// `file:line: error: message [rule]`, a note at the producer, the path between them, and the remedy.
void diagnostic_print(Arena *arena, const Diagnostic *diagnostic);
// An entry of "findings".
json_t *diagnostic_json(Arena *arena, const Diagnostic *diagnostic);
// An entry of a SARIF run's "results".
json_t *diagnostic_sarif(const Diagnostic *diagnostic);
// A SARIF 2.1.0 log. It takes over `results`, and `gaps`, an array of what could not be checked.
json_t *sarif_log(json_t *results, json_t *gaps, const char *version);
