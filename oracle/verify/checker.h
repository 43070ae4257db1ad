// What the mechanisms share while they check one function.
#pragma once

#include "core/support/map.h"
#include "oracle/verify/callees.h"
#include "oracle/verify/dataflow.h"
#include "oracle/verify/rule.h"
#include "oracle/verify/verify.h"

typedef struct {
    Defect defect;
    RuleId rule;
    unsigned age; // of the fact that it was reported for
} Report;

typedef struct {
    Arena *arena; // dies with the checker
    Arena *pass;  // dies with each analysis
    const Program *program;
    const Chip *chip;
    Generation generation;
    const MachineFunction *function;
    bool has_subroutines;   // they have been copied into it, and follow no calling convention
    bool waits_are_implied; // so a step that closes a window does so before it reads
    bool while_exec_stays;  // see VerifyOptions
    const Step *steps;
    int32_t count; // of instructions; the epilog is one more step
    const Flow *flow;
    Traits traits; // of all steps together, to skip the rules that cannot apply
    Forms forms;
    CallEffect *calls;          // on M0, by step; NULL unless some step reads it
    bool wanted[RULE_COUNT][2]; // by Severity
    VEC(Report *) reports;
    Map report_by_place;
    NearMisses near_misses;
} Checker;

typedef struct {
    RuleId rule;
    bool advisory;         // even if the rule is an error on this chip
    int32_t at;            // the step at fault
    const Fact *fact;      // what it conflicts with, or NULL
    const char *specifics; // to follow the rule's summary, or NULL
    const char *remedy;    // or NULL
} Violation;

// Whether such a violation would be reported: the rule applies to the chip, and the user asked for it.
bool checker_wants(const Checker *checker, RuleId rule, bool advisory);
// Keeps the worst violation of each rule at each instruction.
void checker_report(Checker *checker, Violation violation);
// The rule only just holds at a step. `fact` is what it would conflict with, or NULL; `variant` is whatever
// else tells such situations apart.
void checker_note_near_miss(Checker *checker, RuleId rule, int32_t at, const Fact *fact, unsigned variant);
// No facts, in a fresh `pass` arena.
Facts checker_begin_pass(Checker *checker);

// The mechanisms.
void check_operands(Checker *checker);
void check_errata(Checker *checker);
void check_gcn_hazards(Checker *checker);
void check_rdna_hazards(Checker *checker);
void check_gfx125_hazards(Checker *checker);
void check_matrix_operands(Checker *checker);
void check_matrix_spacing(Checker *checker);
void check_sequences(Checker *checker);
void check_waits(Checker *checker);
void check_translations(Checker *checker, const Program *program);
void check_expert_mode(Checker *checker);
// Whether the step may switch to a scheduling mode whose rules we do not know.
bool sets_unknown_scheduling_mode(const Step *step);
// Returns false if it reported an error.
bool check_scalar_values(Checker *checker, int32_t index);
// Whether the two src0 or the two src1 of a VOPD pair are VGPRs of one parity in two banks, and one is among
// those given.
bool dual_shares_parity(const Inst *pair, unsigned reg, unsigned count);
