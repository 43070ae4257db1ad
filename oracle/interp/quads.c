// Runs helper lanes as if the whole shader were in whole quad mode, and leaves open what depends on more than
// the compiler promises. They are among Wave.live and Wave.active until the end.
#include "oracle/interp/quads.h"

#include "core/ir/image.h"
#include "oracle/interp/journal.h"

#include <string.h>

static const char helper_value[] = "a helper lane, which may or may not run";

void add_helpers(Wave *wave) {
    if (wave->out->journal && wave->interpreter->entry->uses_quads)
        wave->out->journal->has_partial_quads |= whole_quads(wave->live) != wave->live;
    if (!wave->interpreter->entry->adds_helpers)
        return;
    wave->helpers = whole_quads(wave->live) & ~wave->live;
    wave->live |= wave->helpers;
}

// A demote may switch off a quad that has only helpers left. The sides of a branch run in either order, so
// only the lanes that are here can vouch for a quad.
uint64_t dependable_lanes(const Wave *wave, const Step *step) {
    uint64_t real = wave->active & ~wave->helpers;
    return !step->for_quads ? real : wave->routine->demotes ? wave->active & whole_quads(real) : wave->active;
}

static void spoil(Step *step, uint64_t lanes) {
    for (unsigned i = 0; i < step->result.count; i++)
        leaf_mark(&step->result.leaves[i], lanes, VALUE_POISON, helper_value);
}

static void run_without(Wave *wave, Step *step, uint64_t lanes) {
    uint64_t active = wave->active;
    wave->computing = wave->active = active & ~lanes;
    step->handler(wave, step);
    wave->active = active;
    spoil(step, lanes);
}

static uint64_t lanes_with_inexact_operand(const Step *step) {
    uint64_t lanes = 0;
    for (const Value *operand = step->operands; operand < step->operands + step->inst->operands.count;
         operand++)
        for (unsigned i = 0; i < operand->count; i++)
            lanes |= leaf_inexact(&operand->leaves[i]);
    return lanes;
}

// The compiler keeps helper lanes from exports, and from writes through a descriptor.
static bool runs_in_exact_mode(const IrValue *inst) {
    const IrOpInfo *info = ir_op_info(inst->op);
    if (!ir_op_has(inst->op, OP_EFFECT) || (info->form != FORM_INTRINSIC && info->form != FORM_IMAGE))
        return false;
    return info->form == FORM_IMAGE || starts_with(info->name, "amdgcn.exp") ||
           strstr(info->name, "buffer.store") || strstr(info->name, "buffer.atomic");
}

// It does not keep them from writes through a pointer, so what they would write is open.
static void run_optional_write(Wave *wave, Step *step, uint64_t helpers) {
    bool stores = step->inst->op == IR_STORE;
    if (step->inst->operands.items[stores]->type.space == SPACE_SCRATCH) {
        step->handler(wave, step);
        return;
    }
    Value *data = &step->operands[!stores], given = *data;
    data->leaves = ARENA_ARRAY(wave->arena, Leaf, given.count);
    for (unsigned i = 0; i < given.count; i++) {
        data->leaves[i] = leaf_clone(wave->arena, &given.leaves[i]);
        leaf_mark(&data->leaves[i], helpers, VALUE_OPEN, helper_value);
    }
    step->handler(wave, step);
    *data = given;
    spoil(step, helpers);
}

static void run_with_helpers(Wave *wave, Step *step, uint64_t helpers) {
    const IrValue *inst = step->inst;
    bool reads = ir_op_has(inst->op, OP_READS) && !ir_is_bulk_access(inst); // a copy minds them itself
    if (inst->op == IR_STORE || inst->op == IR_ATOMICRMW || inst->op == IR_CMPXCHG)
        run_optional_write(wave, step, helpers);
    else if (runs_in_exact_mode(inst))
        run_without(wave, step, helpers);
    else if (reads && ir_op_has(inst->op, OP_EFFECT))
        wave_undefined(wave, step, "a call or a transfer that helper lanes may run");
    else if (reads && !ir_is_image(inst->op))
        run_without(wave, step, helpers & lanes_with_inexact_operand(step));
    else
        step->handler(wave, step);
}

// The lanes that a cross-lane operation may find on, though they are not active here. A helper lane whose
// branch conditions nothing needs may be anywhere.
static uint64_t bystanders(const Wave *wave, const Step *step) {
    return (step->for_quads ? 0 : wave->helpers) |
           (wave->routine->has_strict_quads ? whole_quads(wave->active) : 0);
}

void run_in_quads(Wave *wave, Step *step) {
    if (step->in_quads)
        wave->computing = whole_quads(wave->active);
    if (crosses_lanes(step) && !step->whole_wave)
        wave->computing |= bystanders(wave, step);
    if (wave->active & wave->helpers)
        run_with_helpers(wave, step, wave->active & wave->helpers);
    else
        step->handler(wave, step);
    uint64_t doubtful =
        wave->helpers & (step->for_quads ? wave->active & ~dependable_lanes(wave, step) : UINT64_MAX);
    if (step->in_quads)
        settle_inactive_lanes(wave, step);
    else if (step->inst->op == IR_SET_INACTIVE)
        spoil(step, doubtful);
    if (crosses_lanes(step) && step->handler != step_cross_lane && doubtful)
        spoil(step, UINT64_MAX);
}

// ps.live has no effects, so nothing keeps it on its side of a demote.
void step_is_live(Wave *wave, Step *step) {
    Leaf *result = step->result.leaves;
    EACH_LANE (lane, wave->active)
        leaf_set(result, lane, scalar_exact(!has_lane(wave->helpers, lane)));
    leaf_mark(result, ~wave->active, VALUE_POISON, "an inactive lane's value");
    if (step->inst->op == IR_PS_LIVE && wave->routine->demotes && wave->routine->adds_helpers)
        leaf_mark(result, wave->active, VALUE_OPEN, "ps.live in a shader that demotes");
}
