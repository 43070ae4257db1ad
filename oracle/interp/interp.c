// Starts and finishes a run. schedule.c and flow.c have what lies between.
#include "core/case/grid.h"
#include "core/ir/printer.h"
#include "oracle/interp/journal.h"
#include "oracle/interp/quads.h"

#include <inttypes.h>

enum { BASE_FUEL = 20000, FIRST_TAG_NOP = 8 };

Interpreter *interp_new(Arena *arena, const IrFunction *function, const Target *target,
                        const Capabilities *compiler) {
    Interpreter *interpreter = ARENA_NEW(arena, Interpreter);
    *interpreter = (Interpreter){.arena = arena,
                                 .target = *target,
                                 .compiler = compiler,
                                 .all_lanes = wave_mask(target->wave_size),
                                 .counts_messages = true,
                                 .free_lds = grid_free_lds(function),
                                 // The compiler pads hazards with the low ones.
                                 .uncounted_nops = (1U << FIRST_TAG_NOP) - 1};
    routine_for(interpreter, function);
    if (interpreter->needs_bounds)
        allow_bounds(interpreter);
    return interpreter;
}

static void stop(Wave *wave, const Step *step, RunEnd end, const char *reason) {
    Expectation *first = wave->dispatch->first;
    if (wave->stopped)
        return;
    wave->stopped = wave->dispatch->stopped = true;
    first->seen.end = end;
    first->seen.reason = first->unobservable = reason;
    first->seen.end_site = step ? (int32_t)step->inst->id : -1;
    if (wave->out->journal)
        wave->out->journal->stopped_at = step;
    if (step && wave->options->trace)
        text_printf(wave->options->trace, "%s\n    stopped: %s\n", ir_print_inst(wave->arena, step->inst),
                    reason);
}

void wave_undefined(Wave *wave, const Step *step, const char *reason) {
    stop(wave, step, RUN_UNDEFINED, reason);
}

void wave_unsupported(Wave *wave, const Step *step, const char *reason) {
    stop(wave, step, RUN_UNSUPPORTED, reason);
}

void wave_block(Wave *wave, const char *fault) {
    wave->waits_for = fault;
}

bool wave_require_exact(Wave *wave, const Step *step, const Leaf *leaf, const char *use) {
    if (!(leaf_inexact(leaf) & wave->active))
        return true;
    wave_undefined(wave, step, arena_printf(wave->arena, "%s left open by %s", use, leaf->why));
    return false;
}

bool wave_dispute(Wave *wave, const char *behaviour) {
    if (!wave->dispatch->first->disputed)
        wave->dispatch->first->disputed = behaviour;
    return wave->options->disputed;
}

static LaneValue to_lane_value(Arena *arena, Value value, IrType type) {
    LaneValue words = lane_value_new(arena, type);
    for (unsigned i = 0, word = 0; i < value.count; i++)
        word += leaf_to_words(&value.leaves[i], words.words + word);
    return words;
}

static void trace_scalar(Text *trace, Scalar value) {
    static const char *const names[] = {"", "+-0", "nan", "", "open", "poison"};
    if (value.certainty == VALUE_BOUNDED)
        text_printf(trace, " %" PRIx64 "..%" PRIx64, (uint64_t)value.bits, scalar_greatest(value));
    else if (value.certainty != VALUE_EXACT)
        text_printf(trace, " %s", names[value.certainty]);
    else if (value.bits >> 64)
        text_printf(trace, " %" PRIx64 "%016" PRIx64, (uint64_t)(value.bits >> 64), (uint64_t)value.bits);
    else
        text_printf(trace, " %" PRIx64, (uint64_t)value.bits);
}

static void trace_step(const Wave *wave, const Step *step) {
    Text *trace = wave->options->trace;
    text_printf(trace, "%s  ; lanes %#" PRIx64 "\n", ir_print_inst(wave->arena, step->inst), wave->active);
    for (const Leaf *leaf = step->result.leaves; leaf < step->result.leaves + step->result.count; leaf++) {
        Scalar shared = leaf_uniform(leaf, wave->active, NULL);
        text_add(trace, "   ");
        if (shared.certainty == VALUE_EXACT) {
            trace_scalar(trace, shared);
        } else {
            EACH_LANE (lane, wave->active)
                trace_scalar(trace, leaf_get(leaf, lane));
        }
        if (ir_op_has(step->inst->op, OP_READS) && (leaf->open | leaf->poison) & wave->active)
            text_printf(trace, "  ; left open by %s", leaf->why);
        text_add_char(trace, '\n');
    }
}

static uint64_t exact_lanes(Value value, uint64_t lanes) {
    for (const Leaf *leaf = value.leaves; leaf < value.leaves + value.count; leaf++) {
        lanes &= ~leaf_inexact(leaf);
        EACH_LANE (lane, leaf->kind == TYPE_PTR ? lanes : 0) {
            if (leaf_get_stored(leaf, lane).certainty != VALUE_EXACT)
                lanes &= ~lane_bit(lane);
        }
    }
    return lanes;
}

void wave_report(Wave *wave, const Step *step) {
    const InterpOptions *options = wave->options;
    if (options->trace)
        trace_step(wave, step);
    if (options->watch && step->result.count && wave->routine == wave->interpreter->entry &&
        wave->number == options->watched_wave) {
        LaneValue value = to_lane_value(wave->arena, step->result, step->inst->type);
        options->watch(options->context, step->inst, &value, exact_lanes(step->result, wave->active));
    }
}

// A fat pointer's words are its descriptor, then its offset.
static void load_fat_pointer(Wave *wave, Leaf *leaf, const LaneWord *words) {
    EACH_LANE (lane, wave->interpreter->all_lanes)
        leaf_put_bits(leaf, lane, buffer_pointer(wave, leaf_bits(leaf, lane), words[4].lane[lane]));
}

static void load_arguments(Wave *wave, const Routine *entry) {
    const IrFunction *function = entry->function;
    INVARIANT(wave->input->arg_count == function->args.count);
    for (size_t i = 0; i < function->args.count; i++) {
        const IrValue *arg = function->args.items[i];
        Value value = entry->values[arg->id];
        const LaneWord *words = lane_value_of_wave(wave->input->args[i], wave->number).words;
        bool uniform = (arg->flags & IR_INREG) || function->stage == STAGE_KERNEL;
        for (Leaf *leaf = value.leaves; leaf < value.leaves + value.count; leaf++) {
            unsigned count = leaf_from_words(leaf, words);
            if (leaf->width > 128)
                load_fat_pointer(wave, leaf, words);
            if (uniform && leaf_uniform(leaf, wave->interpreter->all_lanes, NULL).certainty != VALUE_EXACT)
                wave_undefined(wave, NULL, "a uniform argument that differs between lanes");
            words += count;
        }
        if (arg->flags & IR_BYREF)
            copy_referenced_argument(wave, arg, value.leaves);
    }
}

// An SGPR holds one value for the wave.
static bool is_returned_in_sgprs(const Interpreter *interpreter, const IrFunction *function,
                                 const Leaf *leaf) {
    if (function->stage == STAGE_CALLABLE)
        return false;
    return leaf->kind != TYPE_FLOAT ||
           (leaf->width == 64 &&
            convention_way(&interpreter->compiler->conventions, DOUBLE_RESULTS_TAKE_VGPRS,
                           &interpreter->target, function) == WAY_OLDER);
}

static void collect_returned(Wave *wave, const Routine *entry) {
    IrType type = entry->function->return_type;
    Value returned = {ARENA_ARRAY(wave->arena, Leaf, entry->returned.count), entry->returned.count};
    for (unsigned i = 0; i < returned.count; i++) {
        Leaf *leaf = &returned.leaves[i];
        *leaf = leaf_clone(wave->arena, &entry->returned.leaves[i]);
        EACH_LANE (lane, leaf->kind == TYPE_PTR ? wave->live : 0)
            leaf_set(leaf, lane, leaf_get_stored(leaf, lane));
        if (is_returned_in_sgprs(wave->interpreter, entry->function, leaf))
            leaf_fill(leaf, leaf_uniform(leaf, wave->live, "a divergent value returned in an SGPR"));
    }
    wave->out->returned = returned.leaves;
    wave->out->returned_from = entry->returned.leaves;
    wave->out->returned_leaves = returned.count;
    wave->out->seen.returned = to_lane_value(wave->arena, returned, type);
}

// These three return true if there is something to compare. Otherwise they may say why not.

static bool shows_in_leaf(const Leaf *leaf, uint64_t lanes, const char **why) {
    uint64_t untelling = leaf_untelling(leaf);
    if (lanes & untelling)
        *why = leaf->why;
    return lanes & ~untelling;
}

static bool shows_in_memory(const Memory *memory, const char **why) {
    VEC_EACH (line, &memory->lines) {
        if (shadow_telling_bytes(*line))
            return true;
        if ((*line)->written)
            *why = ((const Shadow *)(*line)->shadow)->why;
    }
    return false;
}

static bool shows_anything(const Expectation *out, const char **why) {
    const Observation *seen = &out->seen;
    VEC_EACH (event, &seen->events) {
        if (event->kind != EVENT_BARRIER)
            return true;
    }
    for (unsigned i = 0; i < out->returned_leaves; i++) {
        if (shows_in_leaf(&out->returned[i], seen->live, why))
            return true;
    }
    for (size_t i = 0; i < seen->exports.count; i++) {
        uint64_t lanes = seen->exports.items[i].exec & ~out->discarded;
        if (lanes && !seen->exports.items[i].channels) // it shows which pixels survive
            return true;
        EACH_LANE (channel, seen->exports.items[i].channels) {
            if (shows_in_leaf(&out->exported.items[i][channel], lanes, why))
                return true;
        }
    }
    return shows_in_memory(&seen->global, why) || shows_in_memory(&seen->lds, why);
}

void wave_start(Wave *wave) {
    Interpreter *interpreter = wave->interpreter;
    Expectation *out = wave->out, *first = wave->dispatch->first;
    out->lacked = out->lacked ? out->lacked : interpreter->lacked;
    out->may_have_loop = interpreter->may_have_loop;
    out->lds_is_private = interpreter->lds_is_private || !compiler_can(interpreter->compiler, CAN_RAW_LDS);
    out->counts_messages = interpreter->counts_messages;
    out->counted_nops = (uint16_t)~interpreter->uncounted_nops;
    out->fuel = BASE_FUEL;
    out->journal = first->journal;
    out->seen.end_site = -1;
    if (!wave->group->lds) {
        out->seen.lds = memory_new_lds(wave->arena, wave->input);
        wave->group->lds = &out->seen.lds;
    }
    wave->global = &first->seen.global;
    wave->variables = &first->variables;
    wave->live = wave->place.exec;
    wave->clear = wave->clear_calls = true;
    wave->tick = 1;
    wave->signallers = UINT64_MAX;
    if (interpreter->entry->unsupported) {
        wave_unsupported(wave, NULL, interpreter->entry->unsupported);
        return;
    }
    if (wave->dispatch->grid.problem)
        wave_undefined(wave, NULL, wave->dispatch->grid.problem);
    VEC_EACH (routine, &interpreter->routines)
        (*routine)->running = false;
    inherit_mode(wave);
    create_globals(wave);
    load_arguments(wave, interpreter->entry);
    apply_init_exec(wave);
    add_helpers(wave);
    wave->active = wave->live;
    routine_enter(wave, interpreter->entry);
}

void wave_finish(Wave *wave) {
    Expectation *out = wave->out;
    if (wave->stopped)
        return;
    wave->live &= ~wave->helpers;
    out->helpers = wave->helpers;
    out->seen.end = wave->live ? RUN_RETURNED : RUN_ENDED;
    out->seen.live = wave->live;
    out->cross_lane_near_kill &= wave->killed != 0;
    journal_close(wave);
    if (!wave->out->chain_call)
        collect_returned(wave, wave->interpreter->entry);
}

static void sum_up_waves(Expectation *first) {
    for (const Expectation *wave = first->next_wave; wave; wave = wave->next_wave) {
        first->fuel += wave->fuel;
        first->extra_steps += wave->extra_steps;
        first->lacked = first->lacked ? first->lacked : wave->lacked;
        first->emptied |= wave->emptied;
        first->cross_lane_near_kill |= wave->cross_lane_near_kill;
    }
}

static void find_released_outside(Arena *arena, Expectation *first) {
    VEC_EACH (line, &first->seen.global.lines) {
        const Shadow *shadow = (*line)->shadow;
        uint64_t bytes = shadow ? shadow->released_outside & ~(*line)->written : 0;
        if (bytes)
            map_put(arena, &first->released_outside, (*line)->address,
                    arena_copy(arena, &bytes, sizeof bytes));
    }
}

static const char *why_unobservable(Arena *arena, const Expectation *first) {
    const char *why = NULL;
    for (const Expectation *wave = first; wave; wave = wave->next_wave)
        if (shows_anything(wave, &why))
            return NULL;
    return why                ? arena_printf(arena, "all results are left open by %s", why)
           : first->seen.live ? "no lane produces anything observable"
                              : "no lane survives to produce anything observable";
}

void interp_run(Arena *arena, Interpreter *interpreter, const InputSet *input, const InterpOptions *options,
                Expectation *expectation) {
    *expectation = (Expectation){.seen.global = memory_new_global(arena, input),
                                 .variables.arena = arena,
                                 .races.are_passed_over = options->passes_over_races,
                                 .journal = options->journal ? ARENA_NEW(arena, Journal) : NULL};
    Dispatch dispatch = {arena,
                         interpreter,
                         input,
                         options,
                         grid_of(interpreter->entry->function, &interpreter->target, input),
                         expectation,
                         expectation};
    dispatch.most_bytes = run_memory_limit(arena, dispatch.grid.wave_count);
    dispatch_run(&dispatch);
    expectation->seen.steps = dispatch.steps;
    sum_up_waves(expectation);
    if (dispatch.stopped)
        return;
    find_released_outside(arena, expectation);
    expectation->unobservable = why_unobservable(arena, expectation);
}
