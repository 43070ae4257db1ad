// The trial: compile, verify, run both sides and compare. Every command and engine goes through it.
#pragma once

#include "backend/backend.h"
#include "oracle/interp/company.h"
#include "oracle/interp/ledger.h"
#include "oracle/verify/verify.h"

#define RULE_NO_CODE "no-code" // see TrialOptions.code_is_due

typedef enum {
    OUTCOME_PASS, // verified, and compared on at least one input set
    OUTCOME_FINDING,
    OUTCOME_UNDEFINED,   // no input set had a defined, observable result; or work that ran was never compared
    OUTCOME_UNSUPPORTED, // we lack an instruction or construct
    OUTCOME_NOT_COMPILED, // the compiler lacks a feature, or rejects the IR
} Outcome;

typedef struct {
    CompileOptions compile;
    VerifyOptions verify;
    bool disputed;
    bool skip_run;      // only compile and verify, for a caller that looks for a crash or a violation
    bool code_is_due;   // another build compiles it, so getting no code is a defect, whatever the reason
    size_t first_entry; // the entry points before this one are not run
    LaunchShape launch; // for functions whose inputs we choose; 0 leaves a part to us
    bool races_count;   // a race in a launch that the case states makes it incomplete
} TrialOptions;

typedef struct {
    Outcome outcome;
    const char *reason; // what kept it from being checked in full, or NULL
    Compiled compiled;
    DefectList defects; // the most telling first; a finding has at least one error
    const Case *judged; // the case, with the entry and the inputs that a defect's `input` refers to
    bool checked;       // verified and compared, whatever came of it
    unsigned inputs, inputs_compared;
    Testimony testimony;   // of the functions for which we chose the inputs
    CompanyReport company; // of the first of them that has a gap or a race, or else of the last
    StringList excuses;    // the ids of those that were used: see excuses.c
    NearMisses near_misses;
    struct {
        size_t count, compared;
        size_t next;          // they are run in turn, up to the first with a defect
        const char *with_gap; // the name of the one that `reason` is about, or NULL
    } entries;
} Trial;

// Fills trials[i] for cases[i]. A case with no inputs gets them chosen, for each of its entry points.
// Fails only if the compiler cannot be run at all.
bool trial_run(Arena *arena, Backend *backend, Case *const *cases, size_t count, const TrialOptions *options,
               Trial *trials, Error *error);
// The part of the trial that follows compilation.
Trial trial_check(Arena *arena, const Case *test, const Compiled *compiled, const Capabilities *compiler,
                  const TrialOptions *options);
bool trial_has_error(const Trial *trial);
bool trial_has_code(const Trial *trial); // the entry function included
// One mistake often breaks a rule many times, and the compiler may complain of it as well. This gives a
// defect for each mistake.
DefectList trial_distinct_defects(Arena *arena, const Trial *trial);
const char *outcome_name(Outcome outcome);
