// Barriers: whole, split and named. A wave arrives and later waits; a phase ends once all its waves have
// arrived. Only uses in which it is fixed who meets whom are defined.
#include "core/isa/counters.h"
#include "oracle/interp/order.h"

enum { WORK_GROUP_BARRIER = -1 };

struct Barrier {
    unsigned expected, phase;
    uint64_t arrived; // waves, by their number in the group
    News gathering, complete;
    // Of a named one.
    uint64_t members; // the waves of its first phase
    unsigned
        usable_in; // the first phase of the work-group's barrier in which all waves may count on its init
    uint64_t initialiser; // the wave that may do so at once
    bool was_left;
};

Barrier *barrier_new(Arena *arena, unsigned waves) {
    return arena_copy(arena, &(Barrier){.expected = waves}, sizeof(Barrier));
}

static uint64_t wave_bit(const Wave *wave) {
    return lane_bit(wave->place.number_in_group);
}

static void end_phase_if_full(Barrier *barrier) {
    if (!barrier->arrived || (unsigned)__builtin_popcountll(barrier->arrived) < barrier->expected)
        return;
    barrier->members = barrier->members ? barrier->members : barrier->arrived;
    barrier->complete = barrier->gathering;
    barrier->gathering = (News){0};
    barrier->arrived = 0;
    barrier->phase++;
}

// The instruction counts for the wave, so lanes may miss it only if they will meet no later one.
static bool check_attendance(Wave *wave, const Step *step) {
    if (!wave->clear || !wave->clear_calls || (wave->active & wave->absent))
        wave_undefined(wave, step, "a barrier in divergent control flow");
    wave->absent |= wave->live & ~wave->active;
    return !wave->stopped;
}

static Ticket *ticket_for(Wave *wave, const Barrier *barrier) {
    return barrier == wave->group->barrier ? &wave->group_ticket : &wave->named_ticket;
}

static void arrive(Wave *wave, const Step *step, Barrier *barrier) {
    Ticket *ticket = ticket_for(wave, barrier);
    if (barrier->arrived & wave_bit(wave) || ticket->barrier == barrier) {
        wave_undefined(wave, step, "a second signal to a barrier, with no wait between");
        return;
    }
    // A wave that only signals gets a ticket that it never uses.
    *ticket = (Ticket){barrier, barrier->phase, order_released(wave, wave->active, WITHIN_WAVE)};
    barrier->gathering =
        news_join(wave->arena, barrier->gathering, order_released(wave, wave->active, WITHIN_GROUP));
    barrier->arrived |= wave_bit(wave);
    wave->dispatch->moves++;
    end_phase_if_full(barrier);
}

static void await(Wave *wave, const Step *step, Barrier *barrier) {
    Ticket *ticket = ticket_for(wave, barrier);
    if (!barrier || ticket->barrier != barrier) {
        wave_unsupported(wave, step, "a wait at a barrier that the wave has not signalled");
    } else if (barrier->phase == ticket->phase) {
        wave_block(wave, "a barrier that some wave never reaches");
    } else if (barrier->phase != ticket->phase + 1) {
        wave_undefined(wave, step, "a barrier that ends two phases during one wait");
    } else {
        order_hear(wave, wave->active, WITHIN_WAVE, ticket->own);
        order_hear(wave, wave->active, WITHIN_GROUP, barrier->complete);
        wave->group_phase += barrier == wave->group->barrier;
        wave->signallers = UINT64_MAX;
        ticket->barrier = NULL;
    }
}

void barrier_drop(Wave *wave) {
    Barrier *barrier = wave->group->barrier;
    if (wave->group_ticket.barrier)
        wave_undefined(wave, NULL, "a wave that ends between its signal and its wait");
    barrier->expected--;
    end_phase_if_full(barrier);
}

// NULL if the run stops.
static Barrier *named_barrier(Wave *wave, const Step *step) {
    Scalar pointer = leaf_uniform(step->operands[0].leaves, wave->active, NULL);
    if (pointer.certainty != VALUE_EXACT || !is_named_barrier(wave, pointer.bits)) {
        wave_unsupported(wave, step, "a barrier that is no variable of the type amdgcn.named.barrier");
        return NULL;
    }
    uint64_t key = (uint64_t)(pointer.bits >> 64) << 32 | (uint32_t)pointer.bits;
    Barrier *barrier = map_get(&wave->group->named_barriers, key);
    if (!barrier)
        map_put(wave->arena, &wave->group->named_barriers, key, barrier = barrier_new(wave->arena, 0));
    return barrier;
}

static unsigned member_count(Wave *wave, const Step *step) {
    Scalar count = leaf_uniform(step->operands[1].leaves, wave->active, NULL);
    if (count.certainty != VALUE_EXACT || count.bits > wave->dispatch->grid.group_waves)
        wave_undefined(wave, step, "a named barrier for more waves than the group has");
    return (unsigned)count.bits;
}

static void initialise_named(Wave *wave, const Step *step, Barrier *barrier) {
    unsigned count = member_count(wave, step);
    if (barrier->members || barrier->arrived || (barrier->expected && barrier->expected != count))
        wave_unsupported(wave, step, "a second init of a named barrier");
    barrier->initialiser = barrier->expected ? 0 : wave_bit(wave);
    barrier->expected = count;
    barrier->usable_in = wave->group_phase + 1;
}

static void signal_named(Wave *wave, const Step *step, Barrier *barrier) {
    unsigned count = member_count(wave, step);
    bool is_ready = wave->group_phase >= barrier->usable_in || barrier->initialiser == wave_bit(wave);
    if (!is_ready || (!count && !barrier->expected))
        wave_undefined(wave, step, "a signal to a named barrier that may come before its init");
    else if ((count && barrier->expected && count != barrier->expected) || barrier->was_left)
        wave_unsupported(wave, step, "a named barrier whose number of waves changes");
    else if (barrier->members && !(barrier->members & wave_bit(wave)))
        wave_undefined(wave, step, "a named barrier with more waves than it expects");
    barrier->expected = count ? count : barrier->expected;
    if (!wave->stopped)
        arrive(wave, step, barrier);
}

static void run_named(Wave *wave, const Step *step) {
    IrOp op = step->inst->op;
    if (op == IR_BARRIER_LEAVE) {
        if (!wave->joined || wave->named_ticket.barrier)
            wave_undefined(wave, step, "leaving a barrier that was not joined, or not waited for");
        else
            wave->joined->was_left = true;
        wave->joined = NULL;
        return;
    }
    Barrier *barrier = named_barrier(wave, step);
    if (barrier && op == IR_BARRIER_INIT)
        initialise_named(wave, step, barrier);
    else if (barrier && op == IR_BARRIER_SIGNAL_VAR)
        signal_named(wave, step, barrier);
    else if (barrier && wave->named_ticket.barrier == barrier)
        wave_undefined(wave, step, "joining a barrier after signalling it");
    else
        wave->joined = barrier;
}

static void run_split(Wave *wave, Step *step) {
    int64_t id = (int64_t)as_signed(immediate(step, 0), step->operands[0].leaves->width);
    bool waits = step->inst->op == IR_BARRIER_WAIT;
    if (id != WORK_GROUP_BARRIER && !(waits && id > 0))
        wave_unsupported(wave, step, "a barrier of a cluster, or one that is given by its number");
    else if (waits)
        await(wave, step, id > 0 ? wave->joined : wave->group->barrier);
    else
        arrive(wave, step, wave->group->barrier);
    if (step->result.count)
        leaf_fill(step->result.leaves, scalar_open("which wave signals a barrier first"));
}

// With no other wave to meet, a barrier that only some lanes run does no harm, and no good.
static void meet_own_lanes(Wave *wave) {
    if (!all_lanes_are_here(wave))
        return;
    order_hear(wave, wave->active, WITHIN_WAVE, order_released(wave, wave->active, WITHIN_WAVE));
    wave->signallers = UINT64_MAX;
}

// Mesa writes no fences. It waits for LDS just before the barrier, and no access moves across either call.
static void fence_as_mesa_does(Wave *wave, const Step *barrier, IrOrdering ordering) {
    static const IrValue fences[] = {
        {IR_FENCE, .ordering = ORDER_ACQUIRE, .scope = "workgroup", .spared = IR_SPARES_GLOBAL},
        {IR_FENCE, .ordering = ORDER_RELEASE, .scope = "workgroup", .spared = IR_SPARES_GLOBAL}};
    const IrValue *wait = barrier->inst->previous;
    if (barrier->inst->op != IR_S_BARRIER || !wait || wait->op != IR_S_WAITCNT)
        return;
    uint8_t waits[COUNTER_COUNT];
    decode_waitcnt(waits, (unsigned)wait->operands.items[0]->bits,
                   wave->interpreter->target.chip->generation);
    if (!waits[COUNTER_LGKM])
        step_fence(wave, &(Step){&fences[ordering == ORDER_RELEASE]});
}

void step_barrier(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    if (!wave->resumes)
        fence_as_mesa_does(wave, step, ORDER_RELEASE);
    if (op == IR_S_BARRIER && !wave->resumes) {
        Event event = {.kind = EVENT_BARRIER, .exec = wave->active, .site = step->inst->id};
        VEC_PUSH(wave->arena, &wave->out->seen.events, event);
    }
    if (op == IR_WAVE_BARRIER || (op == IR_S_BARRIER && wave->dispatch->grid.group_waves == 1)) {
        meet_own_lanes(wave);
    } else if (!check_attendance(wave, step)) {
        return;
    } else if (op == IR_S_BARRIER) {
        if (!wave->resumes)
            arrive(wave, step, wave->group->barrier);
        await(wave, step, wave->group->barrier);
    } else if (op == IR_BARRIER_SIGNAL || op == IR_BARRIER_SIGNAL_FIRST || op == IR_BARRIER_WAIT) {
        run_split(wave, step);
    } else {
        run_named(wave, step);
    }
    if (!wave->waits_for)
        fence_as_mesa_does(wave, step, ORDER_ACQUIRE);
}
