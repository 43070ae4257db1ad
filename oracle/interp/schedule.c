// Runs the waves of a launch. What is defined does not depend on the schedule, so the simplest serves: each
// wave runs until it must wait, and another group starts only when no wave can go on.
#include "oracle/interp/journal.h"

enum { MOST_RESIDENT_WAVES = 512 };

typedef VEC(Wave *) WaveList;

// A prepared function holds the values of one wave, so each wave that is resident needs its own.
static Interpreter *take_interpreter(Dispatch *dispatch) {
    Interpreter *first = dispatch->interpreter;
    if (dispatch->idle.count)
        return dispatch->idle.items[--dispatch->idle.count];
    if (dispatch->taken > first->twins.count)
        VEC_PUSH(first->arena, &first->twins,
                 interp_new(first->arena, first->entry->function, &first->target, first->compiler));
    return dispatch->taken++ ? first->twins.items[dispatch->taken - 2] : first;
}

static Expectation *next_expectation(Dispatch *dispatch, unsigned number) {
    if (number)
        dispatch->last = dispatch->last->next_wave = ARENA_NEW(dispatch->arena, Expectation);
    return dispatch->last;
}

static void start_group(Dispatch *dispatch, WaveList *waves, unsigned first) {
    Group *group = ARENA_NEW(dispatch->arena, Group);
    group->barrier = barrier_new(dispatch->arena, dispatch->grid.group_waves);
    for (unsigned number = first; number < first + dispatch->grid.group_waves && !dispatch->stopped;
         number++) {
        Wave *wave = ARENA_NEW(dispatch->arena, Wave);
        *wave = (Wave){.arena = dispatch->arena,
                       .interpreter = take_interpreter(dispatch),
                       .input = dispatch->input,
                       .options = dispatch->options,
                       .out = next_expectation(dispatch, number),
                       .dispatch = dispatch,
                       .group = group,
                       .number = number,
                       .place = grid_wave(&dispatch->grid, number)};
        wave_start(wave);
        VEC_PUSH(dispatch->arena, waves, wave);
    }
}

static void take_turn(Wave *wave) {
    Dispatch *dispatch = wave->dispatch;
    Text *trace = wave->options->trace;
    if (trace && dispatch->grid.wave_count > 1)
        text_printf(trace, "; wave %u\n", wave->number);
    wave_run(wave);
    if (wave->routine || wave->stopped)
        return;
    require_transfers_done(wave);
    barrier_drop(wave);
    wave_finish(wave);
    dispatch->moves++;
    VEC_PUSH(dispatch->arena, &dispatch->idle, wave->interpreter);
}

// Returns whether anything happened that another wave may have waited for.
static bool run_round(Dispatch *dispatch, WaveList *waves) {
    uint64_t moves = dispatch->moves;
    size_t kept = 0;
    for (size_t i = 0; i < waves->count && !dispatch->stopped; i++) {
        take_turn(waves->items[i]);
        if (waves->items[i]->routine)
            waves->items[kept++] = waves->items[i];
    }
    waves->count = kept;
    return dispatch->moves != moves;
}

void dispatch_run(Dispatch *dispatch) {
    const Grid *grid = &dispatch->grid;
    WaveList waves = {0};
    for (unsigned started = 0; !dispatch->stopped && (waves.count || started < grid->wave_count);) {
        if (waves.count && run_round(dispatch, &waves))
            continue;
        if (dispatch->stopped)
            return;
        if (started == grid->wave_count) {
            wave_undefined(waves.items[0], waves.items[0]->routine->frame.next, waves.items[0]->waits_for);
        } else if (waves.count >= MOST_RESIDENT_WAVES) {
            wave_unsupported(waves.items[0], NULL, "more than 512 waves that wait at once");
        } else {
            start_group(dispatch, &waves, started);
            started += grid->group_waves;
        }
    }
}
