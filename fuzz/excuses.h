// Every tolerance: what the oracles or the compiler report, and that is known not to be the compiler's fault.
// An excuse turns an error into an advisory, and is counted in Trial.excuses.
#pragma once

#include "fuzz/trial.h"
#include "oracle/judge.h"

typedef struct {
    Arena *arena;
    const Case *test;
    const Capabilities *compiler;
    const TrialOptions *options;
    Trial *trial;
} Hearing;

// Rejects the IR instead, if the trial's compilation failed through the IR's own fault.
void excuse_compilation(const Hearing *hearing);
// Those that are excused stay in `defects` only if the options ask for advisories. Returns why the
// verdict is incomplete, or NULL.
const char *excuse_violations(const Hearing *hearing, DefectList *defects);
// For JudgeOptions.excuse, with a Hearing as its context.
Pardon excuse_mismatch(void *hearing, Mismatch *mismatch);
const char *excuse_reason(const char *id);
