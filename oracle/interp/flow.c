// Control flow for a whole wave.
//
// Each block collects the lanes that branch to it. Blocks run in reverse post-order, and a loop runs again
// only once its body is done, so lanes reconverge as early as they can. The compiler is free to do less.
// The set of active lanes is therefore "clear" only in a block whose lanes all came by one branch from a
// clear block, or that is sure to reunite the lanes of a clear block (see convergence.c). On a cycle
// of an irreducible function it is clear only while the lanes have not parted.
#include "oracle/interp/journal.h"
#include "oracle/interp/quads.h"

enum { LONE_WAVE_STEPS = 20000, WAVE_STEPS = 200000, LAUNCH_STEPS = 1 << 22 };

static void copy_value(Value to, Value from, uint64_t lanes) {
    for (unsigned i = 0; i < to.count; i++)
        leaf_copy(&to.leaves[i], &from.leaves[i], lanes);
}

// Into a function, or out of one.
static void hand_over(Wave *wave, Value to, Value from, uint64_t lanes) {
    copy_value(to, from, lanes);
    journal_hand_over(wave, NULL, to, from, wave->active);
}

// Phis read together before any is written, as one may feed another.
static void run_phis(Wave *wave, Block *target, const IrBlock *from, uint64_t lanes) {
    for (Step *phi = target->steps; phi < target->steps + target->phi_count; phi++) {
        size_t edge = 0;
        while (phi->inst->blocks.items[edge] != from)
            edge++;
        copy_value(phi->spare, phi->operands[edge], UINT64_MAX);
        journal_hand_over(wave, NULL, phi->spare, phi->operands[edge], lanes);
    }
    for (Step *phi = target->steps; phi < target->steps + target->phi_count; phi++) {
        copy_value(phi->result, phi->spare, lanes);
        for (unsigned i = 0; phi->fast_math && i < phi->result.count; i++)
            apply_fast_math(&phi->result.leaves[i], phi->fast_math, lanes);
        journal_hand_over(wave, phi, phi->result, phi->spare, lanes);
    }
}

static void take_edge(Wave *wave, const Block *from, const IrBlock *to, uint64_t lanes) {
    if (!lanes)
        return;
    Block *target = block_of(wave->routine, to);
    if (from->wait && target->wait != from->wait)
        wait_leave(wave, from->wait, lanes);
    journal_cross(wave, from->block, to);
    run_phis(wave, target, from->block, lanes);
    *(target <= from ? &target->looping : &target->waiting) |= lanes;
    target->arrivals++;
    target->arrived_clear = wave->clear;
}

static void run_branch(Wave *wave, const Block *block, const Step *step) {
    IrBlock *const *targets = step->inst->blocks.items;
    if (step->inst->blocks.count == 1) {
        take_edge(wave, block, targets[0], wave->active);
    } else if (wave_require_exact(wave, step, step->operands[0].leaves, "a branch condition")) {
        uint64_t taken = targets[0] == targets[1] ? UINT64_MAX : leaf_true_lanes(step->operands[0].leaves);
        take_edge(wave, block, targets[0], wave->active & taken);
        take_edge(wave, block, targets[1], wave->active & ~taken);
    }
}

// Two cases with one target are two arrivals: the compiler lowers a switch to a tree of branches.
static void run_switch(Wave *wave, const Block *block, const Step *step) {
    const Leaf *selector = step->operands[0].leaves;
    if (!wave_require_exact(wave, step, selector, "a switch value"))
        return;
    uint64_t rest = wave->active;
    for (size_t i = 1; i < step->inst->operands.count; i++) {
        uint64_t matching = 0;
        Uint128 label = leaf_bits(step->operands[i].leaves, 0);
        EACH_LANE (lane, rest)
            matching |= (uint64_t)(leaf_bits(selector, lane) == label) << lane;
        take_edge(wave, block, step->inst->blocks.items[i], matching);
        rest &= ~matching;
    }
    take_edge(wave, block, step->inst->blocks.items[0], rest);
}

static void run_terminator(Wave *wave, const Block *block, const Step *step) {
    journal_step(wave, step, wave->active);
    if (step->inst->op == IR_BR)
        run_branch(wave, block, step);
    else if (step->inst->op == IR_SWITCH)
        run_switch(wave, block, step);
    else if (step->inst->op == IR_UNREACHABLE)
        wave_undefined(wave, step, "a lane reaches `unreachable`");
    else if (step->inst->operands.count)
        hand_over(wave, wave->routine->returned, step->operands[0], wave->active);
}

static bool must_preserve(const Wave *wave, const Step *step) {
    return step->outlives_loop && (wave->live & ~wave->active);
}

static void finish_step(Wave *wave, Step *step, uint64_t active, bool preserve) {
    if (step->whole_wave && active != wave->interpreter->all_lanes)
        settle_inactive_lanes(wave, step);
    journal_step(wave, step, wave->computing);
    if (preserve)
        copy_value(step->result, step->spare, ~active);
}

// Returns false if it is not done: it has to wait, or has entered a callee.
static bool run_step(Wave *wave, Step *step) {
    uint64_t all = wave->interpreter->all_lanes, active = wave->active;
    const Routine *routine = wave->routine;
    if (!step->handler) {
        wave_unsupported(wave, step, ir_op_info(step->inst->op)->name);
        return true;
    }
    if (step->wwm_fault && active != all) {
        wave_undefined(wave, step, step->wwm_fault);
        return true;
    }
    bool preserve = must_preserve(wave, step);
    if (preserve)
        copy_value(step->spare, step->result, UINT64_MAX);
    wave->computing = step->whole_wave ? all : active;
    (wave->routine->uses_quads ? run_in_quads : step->handler)(wave, step);
    wave->resumes = false;
    if (wave->waits_for || wave->routine != routine)
        return false;
    finish_step(wave, step, active, preserve);
    return true;
}

static void report(Wave *wave, const Step *step) {
    if ((wave->options->trace || wave->options->watch) && !wave->stopped)
        wave_report(wave, step);
}

// Returns false if it has paused, at frame->next.
static bool run_block(Wave *wave, Frame *frame) {
    Block *block = frame->block;
    Step *last = block->steps + block->step_count - 1;
    for (Step *step = frame->next; step <= last && wave->active && !wave->stopped; step++) {
        wave->out->fuel += wave->resumes ? 0 : step->fuel;
        if (step == last) {
            run_terminator(wave, block, step);
        } else if (step < block->steps + block->phi_count) {
            if (step->wwm_fault)
                wave_undefined(wave, step, step->wwm_fault);
        } else if (!run_step(wave, step)) {
            frame->next = step;
            return false;
        }
        report(wave, step);
    }
    return true;
}

static Block *first_with_lanes(const Routine *routine) {
    for (Block *block = routine->blocks; block < routine->blocks + routine->cfg->order.count; block++)
        if (block->waiting | block->looping)
            return block;
    return NULL;
}

// The first block that has lanes waiting, unless a loop that ends before it wants another iteration.
static Block *next_block(const Routine *routine, Block *current) {
    const IrCfg *cfg = routine->cfg;
    if (!cfg->reducible)
        return first_with_lanes(routine);
    Block *next = current + 1, *end = routine->blocks + cfg->order.count;
    while (next < end && !next->waiting)
        next++;
    for (const IrLoop *loop = cfg->info[current->block->id].loop; loop; loop = loop->parent) {
        if (next < end && ir_loop_contains(cfg, loop, next->block))
            break;
        if (block_of(routine, loop->header)->looping)
            return block_of(routine, loop->header);
    }
    return next < end ? next : NULL;
}

static bool is_reunited(const Routine *routine, const Block *block) {
    if (!block->anchor)
        return false;
    const Block *anchor = block_of(routine, block->anchor);
    const IrLoop *loop = routine->cfg->info[block->anchor->id].loop;
    bool after_loop = loop && !ir_loop_contains(routine->cfg, loop, block->block);
    return after_loop ? anchor->entered_clear : anchor->ran_clear;
}

static void enter_block(Wave *wave, Block *block) {
    bool from_outside = block->waiting != 0;
    wave->active = block->waiting | block->looping;
    wave->clear =
        (block->arrivals == 1 && block->arrived_clear) || (from_outside && is_reunited(wave->routine, block));
    if (ir_is_knotted(wave->routine->cfg, block->block))
        wave->clear &= wave->active == (wave->routine->frame.callers_lanes & wave->live);
    block->ran_clear = wave->clear;
    if (from_outside)
        block->entered_clear = wave->clear;
    block->waiting = block->looping = block->arrivals = 0;
    Dispatch *dispatch = wave->dispatch;
    wave->out->seen.steps += block->step_count;
    dispatch->steps += block->step_count;
    unsigned most = wave->options->wave_steps ? wave->options->wave_steps : WAVE_STEPS;
    if (wave->out->seen.steps > (dispatch->grid.whole ? most : LONE_WAVE_STEPS) ||
        dispatch->steps > LAUNCH_STEPS ||
        (wave->options->most_steps && dispatch->steps > wave->options->most_steps))
        wave_undefined(wave, block->steps + block->step_count - 1, TOO_MANY_STEPS);
    else if (arena_size(wave->arena) > dispatch->most_bytes)
        wave_unsupported(wave, block->steps + block->step_count - 1, TOO_MUCH_MEMORY);
}

void routine_enter(Wave *wave, Routine *routine) {
    routine->frame =
        (Frame){routine->blocks,    NULL, wave->routine, wave->active, wave->clear, wave->clear_calls,
                wave->objects.count};
    routine->running = true;
    wave->routine = routine;
    for (Block *block = routine->blocks; block < routine->blocks + routine->cfg->order.count; block++) {
        block->waiting = block->looping = block->arrivals = 0;
        if (block->wait)
            wait_reset(block->wait);
    }
    VEC_EACH (step, &routine->cross_lane)
        (*step)->ran_with = 0;
    routine->blocks->waiting = wave->active;
    routine->blocks->arrivals = 1;
    routine->blocks->arrived_clear = wave->clear;
}

static void routine_leave(Wave *wave, Routine *callee) {
    const Frame *frame = &callee->frame;
    callee->running = false;
    wave->routine = frame->caller;
    if (!frame->caller)
        return;
    Step *call = frame->caller->frame.next++;
    release_allocas(wave, frame->first_object);
    wave->computing = wave->active = frame->callers_lanes;
    wave->clear = frame->callers_clear;
    wave->clear_calls = frame->callers_clear_calls;
    hand_over(wave, call->result, callee->returned, UINT64_MAX);
    for (unsigned i = 0; i < call->result.count; i++)
        apply_fast_math(&call->result.leaves[i], call->fast_math, wave->active);
    finish_step(wave, call, wave->active, must_preserve(wave, call));
    report(wave, call);
}

void wave_run(Wave *wave) {
    wave->resumes = wave->waits_for;
    wave->waits_for = NULL;
    while (wave->routine && !wave->stopped && !wave->waits_for) {
        Routine *routine = wave->routine;
        Frame *frame = &routine->frame;
        if (!frame->next) {
            enter_block(wave, frame->block);
            frame->next = frame->block->steps;
        }
        if (!run_block(wave, frame) || wave->stopped)
            continue;
        frame->next = NULL;
        frame->block = next_block(routine, frame->block);
        if (!frame->block)
            routine_leave(wave, routine);
    }
}

static void pass_arguments(Wave *wave, const Step *call, Routine *callee) {
    for (size_t i = 0; i < callee->function->args.count; i++) {
        const IrValue *parameter = callee->function->args.items[i];
        Value value = callee->values[parameter->id];
        hand_over(wave, value, call->operands[i], UINT64_MAX);
        for (unsigned leaf = 0; (parameter->flags & IR_INREG) && leaf < value.count; leaf++) {
            leaf_fill(&value.leaves[leaf], wave_uniform(wave, call, &value.leaves[leaf], wave->active,
                                                        "a divergent value passed as `inreg`"));
        }
    }
}

void step_call(Wave *wave, Step *step) {
    Routine *callee = routine_for(wave->interpreter, step->inst->callee);
    if (callee->unsupported || callee->running) {
        wave_unsupported(wave, step, callee->running ? "recursion" : callee->unsupported);
        return;
    }
    if (callee->function->stage != STAGE_CALLABLE) {
        wave_undefined(wave, step, "a call to an entry point");
        return;
    }
    const Routine *caller = wave->routine;
    if (call_spoils_mode(wave, callee->function)) {
        wave_undefined(
            wave, step,
            "a call to a division that takes denormals to be flushed, from a function with another mode");
        return;
    }
    if (callee->flushes_f32 != caller->flushes_f32 || callee->flushes_f16_f64 != caller->flushes_f16_f64)
        callee->flushes_f32 = callee->flushes_f16_f64 = true; // it runs in its caller's mode
    pass_arguments(wave, step, callee);
    routine_enter(wave, callee);
    copy_byval_parameters(wave, step);
    wave->clear_calls &= (step->inst->flags & IR_CONVERGENT) || ir_attribute(callee->function, "convergent");
}
