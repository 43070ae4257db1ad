// The barrier of a work-group, whole or split into a signal and a wait, and gfx12.5's named barriers.
#include "oracle/emu/late.h"
#include "oracle/emu/scheduler.h"

enum { NULL_BARRIER = 0, GROUP_BARRIER = -1, CLUSTER_BARRIER = -3 };

// The operand is a constant, or M0.
static int barrier_id(const Machine *machine, const Inst *inst) {
    if (!inst->operand_count)
        return GROUP_BARRIER;
    return inst->operands->kind == OPERAND_REG ? (int)sign_extend(machine->scalars[REG_M0], 6)
                                               : (int16_t)inst->operands->value;
}

static unsigned count_in_m0(const Machine *machine) {
    return machine->scalars[REG_M0] >> 16 & 127;
}

// NULL for those that do nothing: no group is in a cluster here.
static Barrier *barrier_at(Machine *machine, int id) {
    if (id > NULL_BARRIER && id <= MOST_NAMED_BARRIERS)
        return &machine->group->named[id - 1];
    if (id != GROUP_BARRIER && id != NULL_BARRIER && id != CLUSTER_BARRIER)
        machine_stop(machine, RUN_FAULT, "a barrier that a shader may not use");
    return id == GROUP_BARRIER ? &machine->group->barrier : NULL;
}

// The last phase that the wave has waited out; NULL if it may not wait for this barrier.
static unsigned *passed_phase(Machine *machine, const Barrier *barrier) {
    return barrier == &machine->group->barrier ? &machine->passed_phase
           : barrier == machine->joined        ? &machine->passed_named_phase
                                               : NULL;
}

static void complete_if_full(Machine *machine, Barrier *barrier) {
    Group *group = machine->group;
    if (!barrier->arrived || barrier->arrived != barrier->expected)
        return;
    barrier->arrived = 0;
    barrier->phase++;
    if (group->home)
        late_note_barrier(group->home);
    for (unsigned i = 0; i < machine->dispatch->grid.group_waves; i++)
        if (group->waves[i] && group->waves[i]->awaited == barrier)
            dispatch_wake(group->waves[i]);
}

static void arrive(Machine *machine, Barrier *barrier) {
    unsigned *passed = passed_phase(machine, barrier);
    if (passed)
        *passed = barrier->phase;
    if (machine->port)
        late_note_arrival(machine);
    barrier->arrived++;
    complete_if_full(machine, barrier);
}

// A lone wave stands for a group whose other waves do not run, so it waits for nobody.
static void wait_at(Machine *machine, Barrier *barrier) {
    bool alone = machine->dispatch->grid.group_waves == 1;
    if (barrier && ++*passed_phase(machine, barrier) > barrier->phase && !alone) {
        machine->awaited = barrier;
        machine->last_step = 0;
    }
    Event event = {EVENT_BARRIER, 0, machine->scalars[REG_M0], read_exec(machine), machine->site};
    VEC_PUSH(machine->arena, &machine->run->seen.events, event);
}

void run_barrier(Machine *machine, MAYBE_UNUSED const EmuStep *step) {
    arrive(machine, &machine->group->barrier);
    wait_at(machine, &machine->group->barrier);
}

void run_barrier_signal(Machine *machine, const EmuStep *step) {
    int id = barrier_id(machine, step->inst);
    Barrier *barrier = barrier_at(machine, id);
    if (inst_has(step->inst, WRITES_FLAG))
        machine->scalars[REG_SCC] = !barrier || !barrier->arrived;
    if (!barrier)
        return;
    if (id > NULL_BARRIER && step->inst->operands->kind == OPERAND_REG && count_in_m0(machine))
        barrier->expected = count_in_m0(machine);
    arrive(machine, barrier);
}

// Any named barrier stands for the one that the wave has joined.
void run_barrier_wait(Machine *machine, const EmuStep *step) {
    int id = barrier_id(machine, step->inst);
    wait_at(machine, id > NULL_BARRIER ? machine->joined : barrier_at(machine, id));
}

void run_barrier_init(Machine *machine, const EmuStep *step) {
    int id = barrier_id(machine, step->inst);
    Barrier *barrier = barrier_at(machine, id);
    if (barrier && id > NULL_BARRIER)
        *barrier = (Barrier){count_in_m0(machine), 0, barrier->phase};
}

void run_barrier_join(Machine *machine, const EmuStep *step) {
    int id = barrier_id(machine, step->inst);
    machine->joined = id > NULL_BARRIER ? barrier_at(machine, id) : NULL;
    machine->passed_named_phase = machine->joined ? machine->joined->phase : 0;
}

static void drop(Machine *machine, Barrier *barrier) {
    barrier->expected--;
    complete_if_full(machine, barrier);
}

void run_barrier_leave(Machine *machine, MAYBE_UNUSED const EmuStep *step) {
    Barrier *barrier = machine->joined;
    machine->joined = NULL;
    if (barrier)
        drop(machine, barrier);
    machine->scalars[REG_SCC] = barrier && !barrier->expected;
}

void machine_leave_group(Machine *machine) {
    drop(machine, &machine->group->barrier);
}
