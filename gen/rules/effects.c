// Statements that act on the wave or make values observable.
#include "gen/generator.h"

bool add_output(Gen *g) {
    observe(g, value_for(g, want_observed(g, some_type(g))));
    return true;
}

// A value for later statements to use, in other blocks too.
bool add_definition(Gen *g) {
    bool steers = has(g, FEATURE_KILL) || has(g, FEATURE_BRANCHES) || has(g, FEATURE_BALLOTS);
    Want want = want_observed(g, chance(g, steers ? 30 : 12) ? IR_I1 : some_type(g));
    value_for(g, want.type.kind == TYPE_INT ? exactly(want) : want);
    return true;
}

static unsigned message_immediate(Gen *g) {
    enum { INTERRUPT = 1, GS = 2, GS_DONE = 3, OPERATION = 4, STREAM = 8 };
    if (g->function->stage != STAGE_GS || generation(g) >= GFX11 || chance(g, 20))
        return INTERRUPT;
    if (chance(g, 15))
        return GS_DONE;
    unsigned operation = 1 + below(g, 3);
    return GS | operation << OPERATION | below(g, 4) << STREAM;
}

bool add_message(Gen *g) {
    // The same value again tempts the compiler to leave M0 as it believes it is.
    bool again = g->last_m0 && in_scope(g, g->last_m0) && facts_of(g, g->last_m0).uniform && chance(g, 40);
    if (!again)
        g->last_m0 = scalar_operand(g, 1 + below(g, 2));
    IrValue *m0 = g->last_m0;
    mark_used(g, m0);
    maybe_add_interlude(g);
    IrOp op = chance(g, 25) ? IR_S_SENDMSGHALT : IR_S_SENDMSG;
    IrValue *message = EMIT(g, op, IR_VOID, word(g, message_immediate(g)), m0);
    if (g->options->target.optimise_ir || chance(g, 70))
        message->flags |= IR_CONVERGENT;
    return true;
}

// In a branch it is often one from outside, whose mask has bits for lanes that are not here.
static IrValue *kill_condition(Gen *g) {
    if (g->place.divergence && chance(g, 12))
        return constant(g, IR_I1, 0);
    IrValue *outer =
        g->place.divergence && chance(g, 50) ? earlier_value(g, want_exact(g, IR_I1, false), false) : NULL;
    return outer && outer->parent != g->at.block ? outer : condition(g, chance(g, 10));
}

bool add_kill(Gen *g) {
    IrStage stage = g->function->stage;
    if ((stage != STAGE_PS && stage != STAGE_GS) || !available(g, IR_KILL, IR_VOID))
        return false;
    IrValue *keep = kill_condition(g);
    // Each kill halves the lanes, so later ones are made milder.
    if (g->killed && !ir_is_constant(keep) && chance(g, 50))
        keep = binary(g, IR_OR, keep, condition(g, false));
    bool demote =
        stage == STAGE_PS && available(g, IR_WQM_DEMOTE, IR_VOID) && chance(g, may_have_helpers(g) ? 70 : 20);
    mark_used(g, keep);
    // A read of the wave next to the kill shows whether the compiler keeps the two in order.
    unsigned neighbour = has(g, FEATURE_BALLOTS) ? below(g, 4) : 0;
    if (neighbour == 1)
        make_ballot(g, (Want){IR_I32, true, EXACT, 2});
    EMIT(g, demote ? IR_WQM_DEMOTE : IR_KILL, IR_VOID, keep);
    g->killed = g->lanes_changed = true;
    g->broke_quads |= !demote;
    if (keep->parent && !g->place.nesting)
        edit_facts(g, keep)->settled = true;
    g->place.absent |= ~samples_where(g, keep);
    if (neighbour == 2)
        make_ballot(g, (Want){IR_I32, true, EXACT, 2});
    return true;
}

// These change no value, but stand between instructions whose distance matters.
bool add_pause(Gen *g) {
    IrOp op = CHOOSE_OP(g, IR_VOID, IR_S_NOP, IR_S_NOP, IR_S_NOP, IR_S_SLEEP, IR_S_SETPRIO, IR_WAVE_BARRIER,
                        IR_SCHED_BARRIER);
    if (op == IR_S_NOP && g->place.terse && chance(g, 85)) // so long a wait would cover any hazard
        op = CHOOSE_OP(g, IR_VOID, IR_S_SLEEP, IR_S_SETPRIO);
    switch (op) {
    case IR_S_NOP: // hazard padding stays below 8, so these can be told from it
        return EMIT(
            g, op, IR_VOID,
            constant(g, IR_I16,
                     has(g, FEATURE_DISPUTED) && chance(g, 30) ? 16 + below(g, 100) : 8 + below(g, 8)));
    case IR_S_SLEEP:
        return EMIT(g, op, IR_VOID, word(g, below(g, 16)));
    case IR_S_SETPRIO:
        return EMIT(g, op, IR_VOID, constant(g, IR_I16, below(g, 4)));
    case IR_SCHED_BARRIER:
        return EMIT(g, op, IR_VOID, word(g, chance(g, 60) ? 0 : 1U << below(g, 8)));
    case IR_WAVE_BARRIER:
        return emit(g, op, IR_VOID, NULL, 0);
    default:
        return false;
    }
}

bool add_barrier(Gen *g) {
    if (!may_use_barrier(g))
        return false;
    emit_barrier(g);
    return true;
}
