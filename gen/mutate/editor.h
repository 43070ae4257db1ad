// The generator, set to work inside a finished function.
#pragma once

#include "core/ir/cfg.h"
#include "core/ir/edit.h"
#include "gen/generator.h"

typedef struct {
    Gen *g;
    const IrCfg *cfg;
    IrValueList sites; // the instructions before which others may go
    const Case *donor; // or NULL
} Editor;

// Works out what the generator would know had it made `g->function`.
Editor editor_new(Gen *g, const Case *donor);
// How many operands that must be in SGPRs are not known to be uniform.
unsigned count_misplaced_scalars(const Editor *editor);
IrValue *some_site(Editor *editor);
// New instructions go before `site`, and all that dominates it is in scope.
void go_to(Editor *editor, IrValue *site);
// Whether the generator can make values of this type.
bool can_make(const Gen *g, IrType type);
// For a value to stand in for `old`.
Want want_like(const Gen *g, const IrValue *old);

// Each makes one change, or returns false having made none.
bool mutate_replace(Editor *editor);
bool mutate_rewire(Editor *editor);
bool mutate_constant(Editor *editor);
bool mutate_sibling(Editor *editor);
bool mutate_retype(Editor *editor);
bool mutate_flip(Editor *editor);
bool mutate_delete(Editor *editor);
bool mutate_insert(Editor *editor);
bool mutate_branch(Editor *editor);
bool mutate_loop(Editor *editor);
bool mutate_splice(Editor *editor);
