// The mechanism behind most hazards. A producer opens a window on a register; later instructions close it,
// by their number or by their kind; a consumer that meets it open breaks the rule.
#pragma once

#include "oracle/verify/checker.h"

typedef enum {
    REGS_ANY,
    REGS_SAME, // the register that the window is open on
    REGS_SGPR,
    REGS_SGPR_OR_VCC,
    REGS_SCALAR, // M0 and EXEC too
    REGS_VECTOR,
    REGS_VGPR,
    REGS_AGPR,
    REGS_VCC,
    REGS_EXEC,
    REGS_M0,
    REGS_LDS_DIRECT,
    REGS_HARDWARE,
    REGS_MODE,
    REGS_TRAPSTS,
    REGS_VSKIP,
    REGS_S102,
    REGS_S103,
    REGS_SCRATCH_BASE_LO,
    REGS_SCRATCH_BASE_HI,
} RegisterClass;

// Matches a step that has one of the traits or one of the forms. A zeroed one matches nothing.
typedef struct {
    Traits is;
    Forms forms;
    unsigned roles; // if given, the step must also have one of `regs` in one of these roles
    RegisterClass regs;
    Traits unless;
    Forms unless_forms;
} Pattern;

typedef enum { UNIT_WAIT_STATES, UNIT_VALUS, UNIT_SALUS, UNIT_SCALAR_WRITES } Unit;

// Where a window is open with no producer.
typedef enum {
    OPEN_AT_ENTRY_POINT = 1 << 0,
    OPEN_AT_CALLEE_ENTRY = 1 << 1,
    OPEN_AFTER_CALL = 1 << 2,
} Opening;

typedef enum { OWN_COUNTER_IGNORED, OWN_COUNTER_DISPUTES, OWN_COUNTER_CLOSES } OwnCounter;

// An instruction "disputes" a window if it closes it for some of our sources only. What is left is advisory.
typedef struct {
    RuleId rule;
    Pattern producer, consumer;
    uint8_t needs; // the distance that closes it; 0 if none does
    Unit unit;
    ChipSet chips, unless_on; // if fewer than the rule's
    bool advisory;
    bool wave64_only;
    Pattern closed_by, disputed_by;
    uint8_t closed_by_trans;        // how many transcendentals close it
    uint8_t disputed_at;            // a distance
    OwnCounter own_counter;         // what a wait for 0 on the producer's counter does
    unsigned open_at;               // Opening
    Traits never_open_with;         // a function that has such a step ignores `open_at`
    CallEffect ignores_calls_below; // calls that do less to M0 leave the window as it is

    // With a trigger, the producer leaves the window latent, and it opens each time the trigger comes.
    Pattern trigger;
    Pattern latent_closed_by, latent_disputed_by;
    bool first_write_only; // any write of its register disputes a latent window
    bool whole_pairs;      // a latent window covers both SGPRs of an aligned pair

    // Whether this consumer is safe after all, or NULL. The fact's `kind` counts transcendentals since
    // the producer.
    bool (*spares)(const Step *producer, const Step *consumer, const Fact *fact);
    const char *remedy; // NULL if it is s_nop
} Window;

void check_window(Checker *checker, const Window *window);
