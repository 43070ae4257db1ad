// Keeps track, over many runs of a function, of which instructions' work has reached a compared result.
#pragma once

#include "oracle/interp/interp.h"

typedef struct Ledger Ledger;

typedef struct {
    // Instructions of the function and its callees that a result could depend on, and those that one did.
    size_t instructions, exercised;
    VEC(const IrBlock *) unreached;
    // The first instruction that ran but was never compared, or NULL: all that it led to was open, or no run
    // through it was compared. One that merely led to nothing, as the arm of a select may, is not meant.
    const IrValue *unwitnessed;
    bool in_compared_run; // so that `why` names the source of an open value, and not the fate of a run
    const char *why;
    unsigned why_line; // or 0
} Testimony;

Ledger *ledger_new(Arena *arena, const IrFunction *function);
// Adds a run that kept a journal. `not_compared` says why it was not held against the machine code, or is
// NULL. Returns whether the run reached or compared something that few before it did.
bool ledger_add(Ledger *ledger, Arena *scratch, const Expectation *run, const char *not_compared);
// Whether all the work has been compared often enough.
bool ledger_is_complete(const Ledger *ledger);
Testimony ledger_testimony(Arena *arena, const Ledger *ledger);
// Apart from those to a block that ends in `unreachable`.
bool ledger_took_every_edge(const Ledger *ledger, const IrFunction *function);
