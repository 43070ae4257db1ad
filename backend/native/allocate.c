// Register allocation by linear scan.
//
// A virtual register holds its place from its first mention to its last, and throughout any loop that it
// enters or leaves. That is coarser than liveness, and is what EXEC masks call for: a write under a mask
// does not end the life of the other lanes. When registers run out, the interval that ends last is spilled,
// and after a scan that spilled, the rewritten code is scanned again.
#include "backend/native/abi.h"
#include "backend/native/passes.h"
#include "backend/native/spill.h"

#include <limits.h>
#include <stdlib.h>

enum { MAX_SCRATCH_OFFSET = 4095 };

typedef struct Interval {
    const Virtual *virtual;
    unsigned start, end; // instruction n reads at 2n, and writes at 2n + 1; `end` is 0 if it has no mention
    int reg;
    int preferred;                 // a register that would save a move or a long encoding
    const struct Interval *source; // it starts as a copy of this one, `source_offset` registers in
    int source_offset;
} Interval;

typedef VEC(Interval *) IntervalList;

typedef struct {
    MirFunction *mir;
    RegisterRange *ranges; // of SGPRs, and of VGPRs
    Interval *intervals;   // by virtual register
    bool *spilled;         // likewise
    bool any_spilled;
    Interval *owner[REG_LIMIT];    // the last interval that got the register
    IntervalList fixed[REG_LIMIT]; // those that must get it
} Scan;

static void cover(Interval *interval, unsigned position) {
    interval->start = position < interval->start ? position : interval->start;
    interval->end = position > interval->end ? position : interval->end;
}

static void note_preferences(Scan *scan, const MirInst *inst) {
    Ref to = inst->dst[0], from = inst->src[0];
    if (inst->op == M_V_CMP)
        scan->intervals[to.reg].preferred = REG_VCC;
    if ((inst->op != M_S_MOV && inst->op != M_V_MOV) || to.kind != REF_VIRTUAL || from.kind != REF_VIRTUAL ||
        to.vector != from.vector)
        return;
    Interval *copy = &scan->intervals[to.reg], *source = &scan->intervals[from.reg];
    if (copy->virtual->fixed != NO_REGISTER) {
        source->preferred = copy->virtual->fixed + to.part - from.part;
    } else if (!copy->source) {
        copy->source = source;
        copy->source_offset = from.part - to.part;
    }
}

static void stretch_over_loop(Scan *scan, unsigned top, unsigned bottom) {
    for (size_t i = 0; i < scan->mir->virtuals.count; i++) {
        Interval *interval = &scan->intervals[i];
        bool overlaps = interval->start < bottom && interval->end > top;
        if (overlaps && (interval->start < top || interval->end > bottom)) {
            cover(interval, top);
            cover(interval, bottom);
        }
    }
}

static void find_intervals(Scan *scan) {
    MirFunction *mir = scan->mir;
    for (size_t i = 0; i < mir->virtuals.count; i++) {
        const Virtual *virtual = &mir->virtuals.items[i];
        scan->intervals[i] = (Interval){.virtual = virtual, .reg = virtual->fixed, .preferred = NO_REGISTER};
        scan->intervals[i].start = virtual->live_in ? 0 : UINT_MAX;
        scan->intervals[i].end = virtual->live_out ? UINT_MAX : 0;
    }
    unsigned *label_positions = ARENA_ARRAY(mir->arena, unsigned, mir->labels.count + 1);
    unsigned position = 0;
    MIR_EACH(inst, mir) {
        position += 2;
        for (unsigned i = 0; i < MIR_OPERANDS; i++)
            if (inst->operands[i].kind == REF_VIRTUAL)
                cover(&scan->intervals[inst->operands[i].reg], position + (i < MIR_DSTS));
        if (inst->op == M_LABEL)
            label_positions[inst->label->id] = position;
        note_preferences(scan, inst);
    }
    position = 0;
    MIR_EACH(inst, mir) {
        position += 2;
        bool ends_loop = mir_is(inst, BRANCH) && label_positions[inst->label->id] < position;
        if (ends_loop && !has_fault(mir->faults, FAULT_REGISTER_FREED_IN_LOOP))
            stretch_over_loop(scan, label_positions[inst->label->id], position);
    }
}

static bool is_free(const Scan *scan, const Interval *interval, unsigned reg) {
    if (scan->owner[reg] && scan->owner[reg]->end >= interval->start)
        return false;
    VEC_EACH (fixed, &scan->fixed[reg])
        if ((*fixed)->start <= interval->end && interval->start <= (*fixed)->end)
            return false;
    return true;
}

static bool try_register(Scan *scan, Interval *interval, int reg) {
    const Virtual *virtual = interval->virtual;
    const RegisterRange *range = &scan->ranges[virtual->vector];
    bool in_range = reg >= (int)range->first && reg + virtual->size <= (int)range->limit;
    bool in_vcc = reg == REG_VCC && virtual->size == scan->mir->mask_size && !virtual->vector;
    if (!(in_range || in_vcc) || (!virtual->vector && reg % virtual->size != 0))
        return false;
    for (unsigned i = 0; i < virtual->size; i++)
        if (!is_free(scan, interval, reg + i))
            return false;
    interval->reg = reg;
    for (unsigned i = 0; i < virtual->size; i++)
        scan->owner[reg + i] = interval;
    return true;
}

static bool try_any_register(Scan *scan, Interval *interval) {
    const Interval *source = interval->source;
    if (source && source->reg != NO_REGISTER &&
        try_register(scan, interval, source->reg + interval->source_offset))
        return true;
    if (try_register(scan, interval, interval->preferred))
        return true;
    const RegisterRange *range = &scan->ranges[interval->virtual->vector];
    for (unsigned reg = range->first; reg < range->limit; reg++)
        if (try_register(scan, interval, (int)reg))
            return true;
    return false;
}

static Interval *choose_victim(const Scan *scan, Interval *interval) {
    const RegisterRange *range = &scan->ranges[interval->virtual->vector];
    Interval *victim = interval->virtual->unspillable ? NULL : interval;
    for (unsigned reg = range->first; reg < range->limit; reg++) {
        Interval *owner = scan->owner[reg];
        if (owner && owner->end >= interval->start && !owner->virtual->unspillable &&
            (!victim || owner->end > victim->end))
            victim = owner;
    }
    return victim;
}

static bool place(Scan *scan, Interval *interval) {
    while (!try_any_register(scan, interval)) {
        Interval *victim = choose_victim(scan, interval);
        RegisterRange *range = &scan->ranges[interval->virtual->vector];
        if (!victim) { // the limit leaves no room for the arguments, or for this one instruction
            if (range->limit++ == range->end)
                return false;
            continue;
        }
        scan->any_spilled = scan->spilled[victim - scan->intervals] = true;
        if (victim == interval)
            break;
        for (unsigned i = 0; i < victim->virtual->size; i++)
            scan->owner[victim->reg + i] = NULL;
    }
    return true;
}

static int by_start(const void *left, const void *right) {
    const Interval *a = *(Interval *const *)left, *b = *(Interval *const *)right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a > b) - (a < b);
}

static bool scan_intervals(Scan *scan) {
    Arena *arena = scan->mir->arena;
    IntervalList order = {0};
    for (size_t i = 0; i < scan->mir->virtuals.count; i++) {
        Interval *interval = &scan->intervals[i];
        if (interval->end == 0)
            continue;
        if (interval->reg == NO_REGISTER)
            VEC_PUSH(arena, &order, interval);
        else
            for (unsigned part = 0; part < interval->virtual->size; part++)
                VEC_PUSH(arena, &scan->fixed[interval->reg + part], interval);
    }
    if (order.count)
        qsort(order.items, order.count, sizeof *order.items, by_start);
    VEC_EACH (interval, &order)
        if (!place(scan, *interval))
            return false;
    return true;
}

// Drops a move that has become needless, and splits one that no single instruction can do.
static void finish_move(MirFunction *mir, MirInst *move) {
    Ref to = move->dst[0], from = move->src[0];
    bool needless = ref_equal(to, from);
    if (!needless && (to.size == 1 || !to.vector))
        return;
    bool downwards = ref_is_register(from) && from.reg < to.reg;
    for (unsigned i = 0; !needless && i < to.size; i++) {
        unsigned part = downwards ? to.size - 1 - i : i;
        mir_move(mir, move, ref_part(to, part, 1), ref_part(from, part, 1));
    }
    mir_remove(mir, move);
}

static void assign(const Scan *scan) {
    MirFunction *mir = scan->mir;
    MIR_EACH(inst, mir) {
        for (Ref *ref = inst->operands; ref < inst->operands + MIR_OPERANDS; ref++) {
            if (ref->kind != REF_VIRTUAL)
                continue;
            *ref = ref_physical(scan->intervals[ref->reg].reg + ref->part, ref->size);
            unsigned *count = ref->vector ? &mir->vgpr_count : &mir->sgpr_count;
            unsigned end = ref->reg % REG_VGPR + ref->size;
            if (ref->reg != REG_VCC && ref->reg != REG_VCC + 1 && end > *count)
                *count = end;
        }
        if (inst->op == M_S_MOV || inst->op == M_V_MOV)
            finish_move(mir, inst);
    }
}

bool mir_allocate(MirFunction *mir, Error *error) {
    RegisterRange ranges[2] = {abi_registers(mir, false), abi_registers(mir, true)};
    Spiller spiller = {.mir = mir};
    for (;;) {
        Scan scan = {.mir = mir, .ranges = ranges};
        scan.intervals = ARENA_ARRAY(mir->arena, Interval, mir->virtuals.count + 1);
        scan.spilled = ARENA_ARRAY(mir->arena, bool, mir->virtuals.count + 1);
        find_intervals(&scan);
        if (!scan_intervals(&scan))
            return fail(error, "it needs more registers at once than the chip has");
        if (!scan.any_spilled) {
            assign(&scan);
            return true;
        }
        spill_registers(&spiller, scan.spilled);
        if (mir->scratch_size > MAX_SCRATCH_OFFSET + 1)
            return fail(error, "more than %d bytes of spills", MAX_SCRATCH_OFFSET + 1);
    }
}
