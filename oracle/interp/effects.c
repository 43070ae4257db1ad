// What a shader does to the wave and to the world outside memory: init.exec, kill, messages and exports.
#include "oracle/interp/wave.h"

void step_nothing(Wave *wave, Step *step) {
    (void)wave;
    (void)step;
}

static Event event_at(const Wave *wave, const Step *step, EventKind kind) {
    return (Event){
        .kind = kind, .immediate = immediate(step, 0), .exec = wave->active, .site = step->inst->id};
}

void step_message(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    const Leaf *m0 = step->operands[1].leaves;
    Scalar value = leaf_uniform(m0, wave->active, NULL);
    // The optimiser may merge the messages of two branches into one, with a divergent M0.
    bool may_merge = wave->interpreter->target.optimise_ir && !(inst->flags & IR_CONVERGENT);
    if (!wave->clear)
        wave_undefined(wave, step, "a message where the set of active lanes is unclear");
    else if (may_merge && wave->active != wave->live)
        wave_undefined(wave, step, "an optimised message in divergent code that is not marked convergent");
    else if (value.certainty != VALUE_EXACT && !(leaf_inexact(m0) & wave->active))
        wave_undefined(wave, step, "a message with a divergent M0");
    Event event = event_at(wave, step, inst->op == IR_S_SENDMSG ? EVENT_MESSAGE : EVENT_MESSAGE_HALT);
    wave->out->emptied |= !(wave->active & ~wave->helpers); // it may be sent in exact mode
    event.m0 = (uint32_t)value.bits;
    event.any_m0 = value.certainty != VALUE_EXACT;
    VEC_PUSH(wave->arena, &wave->out->seen.events, event);
}

void step_nop(Wave *wave, Step *step) {
    VEC_PUSH(wave->arena, &wave->out->seen.events, event_at(wave, step, EVENT_NOP));
}

// Where no helper lanes run, nothing can tell a demote from a kill.
void step_kill(Wave *wave, Step *step) {
    const Leaf *keep = step->operands[0].leaves;
    bool demotes = step->inst->op == IR_WQM_DEMOTE && wave->routine->adds_helpers;
    uint64_t active = wave->active;
    if (wave->routine->function->stage == STAGE_CALLABLE)
        wave_undefined(wave, step, "a kill outside an entry point");
    wave->active &= demotes ? ~wave->helpers : UINT64_MAX;
    if (wave->stopped || !wave_require_exact(wave, step, keep, "a kill condition"))
        return;
    uint64_t dying = wave->active & ~leaf_true_lanes(keep);
    wave->killed |= dying;
    if (wave->routine->function->stage == STAGE_PS)
        wave->out->discarded |= dying & ~wave->finished;
    wave->helpers |= demotes ? dying : 0;
    wave->live &= demotes ? UINT64_MAX : ~dying;
    wave->active = active & wave->live;
    // Where the active lanes are unclear, the machine may have had only dying ones on.
    if (!dying || ((wave->active & ~wave->helpers) && wave->clear))
        return;
    wave->out->emptied = true;
    if (wave->live && follows_in_empty_branch(wave->arena, wave->routine, step, IR_WRITELANE))
        wave_undefined(wave, step, "writelane in a branch that a kill has emptied");
}

void step_init_exec(Wave *wave, Step *step) {
    if (step->inst->parent != wave->interpreter->entry->blocks[0].block)
        wave_undefined(wave, step, "init.exec outside the entry block");
    for (unsigned lane = 0; step->inst->op == IR_INIT_WHOLE_WAVE && lane < MAX_LANES; lane++)
        leaf_set(step->result.leaves, lane, scalar_exact(has_lane(wave->input->exec, lane)));
}

static uint64_t mask_from_input(Wave *wave, const Step *step) {
    const IrValue *input = step->inst->operands.items[0];
    uint64_t offset = immediate(step, 1), count = immediate(step, 0) >> (offset & 31) & 0x7f;
    if (input->op != IR_ARG || !(input->flags & IR_INREG))
        wave_undefined(wave, step, "init.exec.from.input of something other than an `inreg` argument");
    else if (offset > 25 || count > wave->interpreter->target.wave_size)
        wave_undefined(wave, step, "init.exec.from.input with a count or offset out of range");
    return wave_mask(count);
}

void apply_init_exec(Wave *wave) {
    const Routine *entry = wave->interpreter->entry;
    const Block *block = entry->blocks;
    unsigned count = 0;
    for (const Step *step = block->steps; step < block->steps + block->step_count; step++) {
        if (!ir_op_in(step->inst->op, IR_FAMILY_INIT_EXEC))
            continue;
        if (count++)
            wave_undefined(wave, step, "more than one init.exec");
        if (entry->function->stage == STAGE_CALLABLE)
            wave_undefined(wave, step, "init.exec outside an entry point");
        IrOp op = step->inst->op;
        uint64_t mask = op == IR_INIT_WHOLE_WAVE ? UINT64_MAX
                        : op == IR_INIT_EXEC     ? immediate(step, 0)
                                                 : mask_from_input(wave, step);
        wave->live = mask & wave->interpreter->all_lanes;
        wave->out->sets_exec = op != IR_INIT_WHOLE_WAVE;
        wave->out->emptied = !wave->live;
    }
}

// A compressed export has two halves in each operand.
const Leaf *exported_leaf(const Step *step, unsigned channel) {
    unsigned each = step->operands[2].count;
    return &step->operands[2 + channel / each].leaves[channel % each];
}

void step_export(Wave *wave, Step *step) {
    Expectation *out = wave->out;
    unsigned flags = (unsigned)step->inst->operands.count - 2, each = step->inst->op == IR_EXP_COMPR ? 2 : 1;
    Export export = {.target = immediate(step, 0),
                     .channels = immediate(step, 1),
                     .exec = wave->active,
                     .site = step->inst->id,
                     .compressed = each > 1,
                     .done = immediate(step, flags),
                     .valid_mask = immediate(step, flags + 1),
                     .earlier_events = out->seen.events.count};
    if (step->operands[2].count != each || step->operands[2].leaves->width != 32 / each)
        wave_unsupported(wave, step, "an export of a type that does not fill a register");
    else if (export.channels > 15 || export.target > 63)
        wave_undefined(wave, step, "an export with a target or channel mask out of range");
    VEC_EACH (earlier, &out->seen.exports) {
        if (earlier->target == export.target && (earlier->channels & export.channels) &&
            (earlier->exec & export.exec))
            wave_undefined(wave, step, "a second export to one target");
    }
    if (wave->stopped)
        return;
    wave->finished |= export.done ? wave->active : 0;
    Leaf *channels = ARENA_ARRAY(wave->arena, Leaf, 4);
    for (unsigned i = 0; i < 4; i++) {
        channels[i] = leaf_clone(wave->arena, exported_leaf(step, i));
        leaf_to_words(&channels[i], &export.values[i]);
    }
    VEC_PUSH(wave->arena, &out->seen.exports, export);
    VEC_PUSH(wave->arena, &out->exported, channels);
}

// A trap is like an assumption that fails: what follows it depends on the trap handler.
void step_assume(Wave *wave, Step *step) {
    if (step->inst->op == IR_TRAP)
        wave_undefined(wave, step, "a trap");
    else if (wave_require_exact(wave, step, step->operands[0].leaves, "an assumption") &&
             wave->active & ~leaf_true_lanes(step->operands[0].leaves))
        wave_undefined(wave, step, "an assumption that does not hold");
}
