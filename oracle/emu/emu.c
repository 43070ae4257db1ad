// Prepares a program, and runs one wave of it. The parts, in the order in which they act:
//   launch*.c  the entry state, planned once from the IR
//   decode*.c  instructions to steps, once for each function
//   scheduler.c  groups, and the turns of their waves
//   alu.c, cross_lane.c, access.c, control.c, barrier_steps.c  the steps' handlers
//   late.c, history.c, caches.c  when an access takes effect
//   stack.c, allotment.c  what the code owes its caller and the driver
#include "oracle/emu/allotment.h"
#include "oracle/emu/decode.h"
#include "oracle/emu/doubt.h"
#include "oracle/emu/helpers.h"
#include "oracle/emu/late.h"
#include "oracle/emu/recorder.h"
#include "oracle/emu/scheduler.h"
#include "oracle/emu/spaces.h"
#include "oracle/emu/stack.h"
#include "oracle/emu/stale.h"
#include "oracle/emu/tracer.h"

static void count_register(Emulator *emulator, unsigned reg) {
    unsigned *count = reg >= REG_AGPR ? &emulator->agpr_count : &emulator->vgpr_count;
    if (reg >= REG_VGPR)
        *count = GREATER(*count, vector_number(reg) + 1);
}

// Whether it indexes registers or calls a function. A tail call is told from a return by the address it
// takes.
static bool reaches_any_register(const MachineFunction *function) {
    bool has[OPC_COUNT] = {false};
    VEC_EACH (inst, &function->insts)
        has[inst->is.opcode] = true;
    return has[OPC_S_SWAPPC_B64] || (has[OPC_S_GETPC_B64] && has[OPC_S_SETPC_B64]) ||
           has[OPC_S_SET_GPR_IDX_ON] || has[OPC_V_MOVRELS_B32] || has[OPC_V_MOVRELD_B32] ||
           has[OPC_V_MOVRELSD_B32];
}

// Each run fills the vector registers with junk, so it pays to have only those that are named.
static void allocate_vectors(Emulator *emulator) {
    const Launch *launch = &emulator->launch;
    emulator->vgpr_count = launch->source ? 3 : BARE_INPUTS;
    count_register(emulator, launch->lane_id_reg);
    VEC_EACH (slot, &launch->arguments)
        count_register(emulator, slot->reg);
    VEC_EACH (chain, &launch->chains)
        VEC_EACH (slot, &chain->arguments)
            count_register(emulator, slot->reg);
    VEC_EACH (slot, &launch->results)
        count_register(emulator, slot->reg);
    emulator->vgpr_count = GREATER(emulator->vgpr_count, emulator->entry_usage.vgprs);
    emulator->agpr_count = emulator->entry_usage.agprs;
    emulator->reaches_all = reaches_any_register(emulator->entry);
    if (emulator->reaches_all) {
        emulator->vgpr_count = generation_row(emulator->chip->generation)->vgprs;
        emulator->agpr_count =
            emulator->agpr_count || CHIP_HAS(emulator->chip, AGPRS) ? REG_COUNT - REG_AGPR : 0;
    }
    emulator->vectors = ARENA_ARRAY(emulator->arena, LaneWord, vector_end(emulator) - REG_VGPR);
}

// The IR then runs them all, so none is a helper.
static bool starts_every_lane(MAYBE_UNUSED const IrFunction *function, const IrValue *inst) {
    return inst->op == IR_INIT_WHOLE_WAVE;
}

Emulator *emu_new(Arena *arena, const Program *program, const MachineFunction *function,
                  const IrFunction *source, const Target *target, const Capabilities *compiler) {
    INVARIANT(function->wave_size == 32 || function->wave_size == 64);
    Emulator *emulator = ARENA_NEW(arena, Emulator);
    Usage usage = usage_of(function);
    usage.adds_helpers &= !source || !ir_count_matching(source->parent, starts_every_lane);
    *emulator = (Emulator){arena,
                           function,
                           program->chip,
                           layout_new(arena, program),
                           launch_plan(arena, function, &usage, source, target, compiler),
                           .entry_usage = usage};
    emulator->usages = ARENA_ARRAY(arena, Usage, program->functions.count);
    emulator->steps = ARENA_ARRAY(arena, EmuStep *, program->functions.count);
    emulator->entry_steps = decode_function(arena, &emulator->layout, function);
    if (!emulator->launch.problem)
        allocate_vectors(emulator);
    emulator->has_transfers = emulator->entry_usage.transfers;
    for (size_t i = 0; emulator->reaches_all && i < program->functions.count; i++)
        emulator->has_transfers |= usage_of(&program->functions.items[i]).transfers;
    return emulator;
}

void machine_stop(Machine *machine, RunEnd end, const char *reason) {
    if (!machine->running)
        return;
    machine->running = false;
    machine->run->seen.end = end;
    machine->run->seen.reason = reason;
    machine->run->seen.end_site = machine->site;
}

void machine_breach(Machine *machine, const char *rule, const char *signature, const char *message) {
    if (!machine->run->breach.rule)
        machine->run->breach = (Breach){rule, signature, message, machine->site};
}

void machine_note_contact(Machine *machine, uint64_t place) {
    if (machine->options->lists_contacts)
        VEC_PUSH(machine->arena, &machine->run->seen.contacts,
                 (Contact){place, .inst = machine->steps[machine->next - 1].inst, machine->site});
}

// Goes on at `address` if an instruction of `function` starts there.
static bool land_in(Machine *machine, const MachineFunction *function, uint64_t address) {
    size_t low = 0, high = function->insts.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (CODE_BASE + function->insts.items[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == function->insts.count || CODE_BASE + function->insts.items[low].address != address)
        return false;
    machine->function = function;
    machine->next = low;
    return true;
}

static bool has_epilog(const Machine *machine) {
    const IrFunction *source = machine->emulator->launch.source;
    return !source || (source->stage > STAGE_KERNEL && source->return_type.kind != TYPE_VOID);
}

// A shader reaches its epilog by a long branch, or by the return from a call that it ends in. Another
// function may seem to start there.
static bool returns_to_epilog(const Machine *machine, uint64_t address) {
    const MachineFunction *entry = machine->emulator->entry;
    const Inst *last = &entry->insts.items[entry->insts.count - 1],
               *jump = machine->steps[machine->next - 1].inst;
    if (!has_epilog(machine) || address != CODE_BASE + last->address + last->size ||
        jump->is.opcode == OPC_S_SWAPPC_B64)
        return false;
    return last->is.opcode == OPC_S_SWAPPC_B64 ||
           (machine->function == entry && jump->target == (int32_t)entry->insts.count);
}

// False if the wave cannot run it.
static bool enter_callee(Machine *machine, size_t index) {
    Emulator *emulator = machine->emulator;
    const MachineFunction *callee = &emulator->layout.program->functions.items[index];
    Usage *usage = &emulator->usages[index];
    if (!emulator->steps[index]) {
        *usage = usage_of(callee);
        if (callee->wave_size != machine->lanes || (!emulator->agpr_count && usage->agprs))
            return false;
        emulator->steps[index] = decode_function(emulator->arena, &emulator->layout, callee);
    }
    machine->steps = emulator->steps[index];
    machine->usage = usage;
    allotment_check_registers(machine, callee, usage);
    return true;
}

void machine_jump(Machine *machine, uint64_t address) {
    Emulator *emulator = machine->emulator;
    const Program *program = emulator->layout.program;
    if (address == RETURN_ADDRESS || returns_to_epilog(machine, address)) {
        machine_stop(machine, RUN_RETURNED, NULL);
        return;
    }
    if (emulator->launch.chains.count && address < GLOBAL_LIMIT && machine->frames.count == 1) {
        launch_hand_over(machine, address);
        return;
    }
    if (land_in(machine, emulator->entry, address)) {
        machine->steps = emulator->entry_steps;
        machine->usage = &emulator->entry_usage;
        return;
    }
    for (size_t i = 0; emulator->reaches_all && i < program->functions.count; i++)
        if (land_in(machine, &program->functions.items[i], address) && enter_callee(machine, i))
            return;
    machine_stop(machine, RUN_FAULT, "a jump out of the code");
}

static void run_off_the_end(Machine *machine) {
    if (has_epilog(machine) && machine->function == machine->emulator->entry)
        machine_stop(machine, RUN_RETURNED, NULL);
    else
        machine_stop(machine, RUN_FAULT, "running off the end of the code");
}

static void run_with_remedy(Machine *machine, const EmuStep *step) {
    uint64_t exec = read_exec(machine), remedied = remedied_exec(machine, step);
    write_mask(machine, REG_EXEC, remedied);
    step->run(machine, step);
    if (remedied != exec)
        write_mask(machine, REG_EXEC, exec);
}

static void run_step(Machine *machine, const EmuStep *step) {
    if (machine->stale)
        stale_follow(machine, step);
    if (machine->doubt)
        doubt_follow(machine, step);
    if (machine->recorder)
        recorder_run_step(machine->recorder, step);
    else if (machine->tracer)
        tracer_run_step(machine->tracer, machine, step);
    else if (machine->options->remedy)
        run_with_remedy(machine, step);
    else
        step->run(machine, step);
    stack_follow_pointer(machine);
    if (machine->emulator->launch.shared_vgprs)
        share_vgprs(machine);
}

// A wait may take long. If it comes too late, then that is when the other waves can tell.
static bool stalls(Machine *machine) {
    const Inst *inst = machine->steps[machine->next].inst;
    return machine->stalled = !machine->stalled && machine->dispatch->slow_waits &&
                              inst->is.form == INST_WAIT && late_is_too_late(machine, inst);
}

TurnEnd machine_run(Machine *machine, uint64_t steps) {
    EmuRun *run = machine->run;
    machine->last_step = run->seen.steps + steps;
    while (machine->running) {
        if (machine->next >= machine->function->insts.count && !machine->awaited) {
            run_off_the_end(machine);
            break;
        }
        if (run->seen.steps >= machine->last_step)
            return machine->awaited ? TURN_AT_BARRIER : TURN_PREEMPTED;
        if (machine->port && stalls(machine))
            return TURN_STALLED;
        run->seen.steps++;
        if (machine->function == machine->emulator->entry)
            machine->site = (int32_t)machine->next;
        const EmuStep *step = &machine->steps[machine->next++];
        if (machine->launch_exec.current && step->uses_exec) {
            run->first_use_of_launch_exec = machine->site;
            machine->launch_exec = (LaunchExec){0};
        }
        if (machine->port)
            late_begin_step(machine, step);
        run_step(machine, step);
        if (machine->port && late_end_step(machine) && machine->running &&
            machine->dispatch->grid.wave_count > 1)
            return TURN_SPINNING;
    }
    return TURN_LAST;
}

void machine_start(Machine *machine, Dispatch *dispatch, Group *group, unsigned number) {
    Emulator *emulator = dispatch->emulator;
    unsigned lanes = emulator->entry->wave_size;
    GridWave place = grid_wave(&dispatch->grid, number);
    *machine = (Machine){emulator,
                         dispatch->arena,
                         dispatch->options,
                         dispatch->runs[number],
                         lanes,
                         wave_mask(lanes),
                         dispatch,
                         group,
                         number,
                         place,
                         .junk_seed = dispatch->options->junk_seed ^ scramble(number),
                         .global = &dispatch->runs[0]->seen.global,
                         .lds = &dispatch->runs[number - place.number_in_group]->seen.lds,
                         .lds_size = grid_lds_size(emulator->chip),
                         .running = true,
                         .function = emulator->entry,
                         .steps = emulator->entry_steps,
                         .usage = &emulator->entry_usage,
                         .site = NO_INST,
                         .vectors = machine->vectors,
                         .launch_exec.current = true,
                         .scratch_start = SCRATCH_BASE,
                         .scratch_pages = machine->scratch_pages,
                         .pages = machine->pages};
    fill_with_junk(machine);
    spoil_scratch_from(machine, SCRATCH_BASE);
    machine->recorder = recorder_new(machine);
    launch_start(machine, dispatch->input);
    stack_start(machine);
    allotment_check_registers(machine, emulator->entry, machine->usage);
    if (machine->recorder)
        recorder_note_launch(machine->recorder);
    machine->tracer = tracer_new(machine);
    if (dispatch->traffic)
        machine->port = port_new(dispatch->traffic, group->home);
}

void machine_finish(Machine *machine) {
    if (machine->port)
        late_end_wave(machine);
    stack_finish(machine);
    machine->run->seen.live = read_exec(machine);
    machine->run->has_helpers = helper_lanes(machine);
    machine->run->seen.last_mode = machine->mode;
    launch_collect_results(machine);
    if (machine->doubt)
        doubt_collect_results(machine);
    if (machine->tracer)
        tracer_finish(machine->tracer, machine);
    if (machine->recorder)
        recorder_finish(machine->recorder);
}
