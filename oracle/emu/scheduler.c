// Starts groups, and gives their waves turns. The order is drawn from the seed, and every wave gets its turn
// in the end. Only a few groups run at a time, and hand their registers on, unless they wait for later ones.
#include "oracle/emu/scheduler.h"

#include "oracle/emu/allotment.h"
#include "oracle/emu/late.h"

enum {
    FIRST_GROUPS = 4,
    SHORT_TURN = 24,
    LONG_TURN = 4096,
    ROUND = 4096, // instructions for each wave that is ready, after which those that spin try again
};

static unsigned group_count(const Dispatch *dispatch) {
    return dispatch->grid.wave_count / dispatch->grid.group_waves;
}

void dispatch_wake(Machine *machine) {
    machine->awaited = NULL;
    VEC_PUSH(machine->arena, &machine->dispatch->ready, machine);
}

static Machine *spare_machine(Dispatch *dispatch) {
    if (dispatch->spare.count)
        return dispatch->spare.items[--dispatch->spare.count];
    Machine *machine = ARENA_NEW(dispatch->arena, Machine);
    const Emulator *emulator = dispatch->emulator;
    machine->vectors = dispatch->machines.count
                           ? ARENA_ARRAY(dispatch->arena, LaneWord, vector_end(emulator) - REG_VGPR)
                           : emulator->vectors;
    VEC_PUSH(dispatch->arena, &dispatch->machines, machine);
    return machine;
}

static void start_group(Dispatch *dispatch) {
    unsigned waves = dispatch->grid.group_waves, index = dispatch->started_groups++;
    unsigned number = dispatch->backwards ? group_count(dispatch) - 1 - index : index;
    Group *group = ARENA_NEW(dispatch->arena, Group);
    group->waves = ARENA_ARRAY(dispatch->arena, Machine *, waves);
    group->live_waves = group->barrier.expected = waves;
    group->home = dispatch->traffic ? home_new(dispatch->traffic, number) : NULL;
    dispatch->live_groups++;
    for (unsigned i = 0; i < waves; i++) {
        Machine *machine = group->waves[i] = spare_machine(dispatch);
        machine_start(machine, dispatch, group, number * waves + i);
        dispatch_wake(machine);
    }
}

static void start_groups(Dispatch *dispatch, unsigned count) {
    for (; count && dispatch->started_groups < group_count(dispatch); count--)
        start_group(dispatch);
}

// The first wave answers for the launch.
static void pass_faults_on(Dispatch *dispatch, const Machine *machine) {
    EmuRun *first = dispatch->runs[0];
    const EmuRun *run = machine->run;
    if (!first->breach.rule)
        first->breach = run->breach;
    if (!first->lds_overrun.rule)
        first->lds_overrun = run->lds_overrun;
    if (run->seen.end == RUN_RETURNED || run->seen.end == RUN_ENDED)
        return;
    dispatch->has_stopped = true;
    first->stopped_wave = machine->number;
    first->seen.end = run->seen.end;
    first->seen.reason = run->seen.reason;
    first->seen.end_site = run->seen.end_site;
}

static void end_wave(Dispatch *dispatch, Machine *machine) {
    Group *group = machine->group;
    machine_finish(machine);
    group->waves[machine->place.number_in_group] = NULL;
    machine_leave_group(machine);
    if (!--group->live_waves) {
        if (dispatch->traffic)
            late_close(dispatch->traffic, machine->lds);
        allotment_check_lds(machine);
        dispatch->live_groups--;
    }
    pass_faults_on(dispatch, machine);
    VEC_PUSH(dispatch->arena, &dispatch->spare, machine);
    if (!group->live_waves && !dispatch->has_stopped)
        start_groups(dispatch, 1);
}

static Machine *take_any(Dispatch *dispatch, MachineList *list) {
    size_t index = rng_below(&dispatch->rng, (uint32_t)list->count);
    Machine *machine = list->items[index];
    list->items[index] = list->items[--list->count];
    return machine;
}

static void enforce_limits(const Dispatch *dispatch, Machine *machine) {
    const EmuOptions *options = dispatch->options;
    size_t effects =
        GREATER(observation_bytes(&machine->run->seen), observation_bytes(&dispatch->runs[0]->seen));
    if (dispatch->spent >= options->fuel || (options->most_effects && effects > options->most_effects))
        machine_stop(machine, RUN_OUT_OF_FUEL, "the step limit");
    else if (options->patience && dispatch->spent >= options->patience)
        machine_stop(machine, RUN_UNSUPPORTED, "code that runs for too long to tell whether it ends");
    else if (!options->trace && arena_size(dispatch->arena) > dispatch->most_bytes)
        machine_stop(machine, RUN_UNSUPPORTED, TOO_MUCH_MEMORY);
}

// A wave that only looks at its flag once more spends no fuel, as long as others get somewhere.
static void take_turn(Dispatch *dispatch, Machine *machine) {
    const EmuOptions *options = dispatch->options;
    bool alone = dispatch->grid.wave_count == 1, was_spinning = machine->spins;
    uint64_t steps = machine->run->seen.steps, stores = alone ? 0 : late_stores(machine);
    uint64_t length =
        alone || was_spinning ? LONG_TURN : rng_between(&dispatch->rng, 1, dispatch->longest_turn);
    if (options->trace && !alone)
        text_printf(options->trace, "wave %u:\n", machine->number);
    TurnEnd end = machine_run(machine, LESSER(length, options->fuel - dispatch->spent));
    machine->spins = end == TURN_SPINNING;
    bool idle = was_spinning && machine->spins && late_stores(machine) == stores;
    if (!idle || !dispatch->spins_free)
        dispatch->spent += machine->run->seen.steps - steps;
    dispatch->progressed |= !idle;
    if (options->explains)
        VEC_PUSH(dispatch->arena, &dispatch->runs[0]->schedule, (Turn){machine->number, machine->site, end});
    if (end == TURN_PREEMPTED)
        enforce_limits(dispatch, machine);
    if (!machine->running)
        end_wave(dispatch, machine);
    else if (end == TURN_STALLED)
        VEC_PUSH(dispatch->arena, &dispatch->stalled, machine);
    else if (end != TURN_AT_BARRIER)
        VEC_PUSH(dispatch->arena, machine->spins ? &dispatch->spinning : &dispatch->ready, machine);
}

// Waves that spin in vain, or that run for long, may be waiting for one that stalls, or for a group that has
// not started. Only a few of those that stall go on at a time.
static void start_round(Dispatch *dispatch) {
    enum { SHARE_OF_STALLED = 4 };
    bool is_long = dispatch->ready.count, is_stuck = !dispatch->progressed || !dispatch->spinning.count;
    start_groups(dispatch, is_long                                           ? 1
                           : dispatch->progressed || dispatch->stalled.count ? 0
                                                                             : dispatch->live_groups);
    size_t resumed =
        is_long || is_stuck ? (dispatch->stalled.count + SHARE_OF_STALLED - 1) / SHARE_OF_STALLED : 0;
    dispatch->progressed |= resumed;
    while (resumed--)
        dispatch_wake(take_any(dispatch, &dispatch->stalled));
    VEC_EACH (machine, &dispatch->spinning)
        dispatch_wake(*machine);
    dispatch->spinning.count = 0;
    dispatch->spins_free = dispatch->progressed;
    dispatch->progressed = false;
}

// Ends the waves that are left: with a deadlock, unless the launch has stopped already.
static void abandon_waves(Dispatch *dispatch) {
    VEC_EACH (item, &dispatch->machines) {
        Machine *machine = *item;
        if (machine->group->waves[machine->place.number_in_group] != machine)
            continue;
        const Observation *first = &dispatch->runs[0]->seen;
        if (dispatch->has_stopped)
            machine->running = false;
        machine_stop(machine, RUN_FAULT, "a wait at a barrier that never completes");
        machine_finish(machine);
        if (!dispatch->has_stopped)
            pass_faults_on(dispatch, machine);
        machine->run->seen.end = first->end;
        machine->run->seen.reason = first->reason;
        if (dispatch->traffic)
            late_close(dispatch->traffic, machine->lds);
    }
}

static void run_groups(Dispatch *dispatch) {
    start_groups(dispatch, FIRST_GROUPS);
    while (!dispatch->has_stopped && dispatch->ready.count) {
        uint64_t end = dispatch->spent + dispatch->ready.count * ROUND;
        while (!dispatch->has_stopped && dispatch->ready.count && dispatch->spent < end)
            take_turn(dispatch, take_any(dispatch, &dispatch->ready));
        if (!dispatch->has_stopped)
            start_round(dispatch);
    }
    abandon_waves(dispatch);
}

static void link_runs(Dispatch *dispatch, EmuRun *first) {
    unsigned count = dispatch->grid.wave_count;
    dispatch->runs = ARENA_ARRAY(dispatch->arena, EmuRun *, count);
    for (unsigned wave = count; wave--;) {
        EmuRun *run = dispatch->runs[wave] = wave ? ARENA_NEW(dispatch->arena, EmuRun) : first;
        *run = (EmuRun){.next_wave = wave + 1 < count ? dispatch->runs[wave + 1] : NULL,
                        .first_use_of_launch_exec = NO_INST,
                        .watched_store = NO_INST};
        if (wave % dispatch->grid.group_waves == 0)
            run->seen.lds = memory_new_lds(dispatch->arena, dispatch->input);
    }
    first->seen.global = memory_new_global(dispatch->arena, dispatch->input);
}

void emu_run(Arena *arena, Emulator *emulator, const InputSet *input, const EmuOptions *options,
             EmuRun *run) {
    const Launch *launch = &emulator->launch;
    Dispatch dispatch = {arena,
                         emulator,
                         input,
                         options,
                         grid_of(launch->source, &launch->target, input),
                         .rng = rng_new(~options->junk_seed ^ options->schedule_flip)};
    link_runs(&dispatch, run);
    if (launch->problem) {
        run->seen.end = RUN_UNSUPPORTED;
        run->seen.reason = launch->problem;
        run->seen.end_site = NO_INST;
        return;
    }
    // A wave that runs far ahead of the others shows most. Short turns show the rest.
    dispatch.longest_turn = rng_percent(&dispatch.rng, 25) ? SHORT_TURN : LONG_TURN;
    dispatch.slow_waits = dispatch.grid.wave_count > 1 && rng_percent(&dispatch.rng, 75);
    dispatch.backwards = rng_percent(&dispatch.rng, 50);
    dispatch.most_bytes = run_memory_limit(arena, dispatch.grid.wave_count);
    dispatch.traffic = traffic_new(&dispatch);
    run->is_late = dispatch.traffic;
    run_groups(&dispatch);
    if (dispatch.traffic)
        late_close(dispatch.traffic, &run->seen.global);
    for (const EmuRun *later = run->next_wave; later; later = later->next_wave)
        run->seen.steps += later->seen.steps;
}

const EmuRun *emu_run_of_wave(const EmuRun *first, unsigned wave) {
    for (; first && wave; wave--)
        first = first->next_wave;
    return first;
}
