// Atomic operations. Lanes that share an address go in any order, so we keep only what holds in all orders:
// the final value, if the updates commute, and a lane's result, if no other lane changes what it would see.
#include "oracle/interp/order.h"

typedef struct {
    Wave *wave;
    Step *step;
    unsigned leaf, width;
    Access places[MAX_LANES];
} Atomic;

static Uint128 update_integer(IrAtomicOp op, Uint128 old, Uint128 operand, unsigned width) {
    switch (op) {
    case RMW_ADD:
        return old + operand;
    case RMW_SUB:
        return old - operand;
    case RMW_AND:
        return old & operand;
    case RMW_NAND:
        return ~(old & operand);
    case RMW_OR:
        return old | operand;
    case RMW_XOR:
        return old ^ operand;
    case RMW_MAX:
        return integer_compare(ICMP_SGT, old, operand, width) ? old : operand;
    case RMW_MIN:
        return integer_compare(ICMP_SLT, old, operand, width) ? old : operand;
    case RMW_UMAX:
        return old > operand ? old : operand;
    case RMW_UMIN:
        return old < operand ? old : operand;
    case RMW_UINC_WRAP:
        return old >= operand ? 0 : old + 1;
    case RMW_UDEC_WRAP:
        return old == 0 || old > operand ? operand : old - 1;
    default:
        PANIC("atomic operation %d is not on integers", op);
    }
}

static bool is_compare_exchange(const Atomic *atomic) {
    return atomic->step->inst->op == IR_CMPXCHG;
}

static Scalar operand_of(const Atomic *atomic, unsigned operand, unsigned lane) {
    return leaf_get_stored(operand_leaf(atomic->step, operand, atomic->leaf), lane);
}

static Scalar unknown_from(Scalar a, Scalar b) {
    return scalar_poison(a.certainty != VALUE_EXACT ? a.why : b.why);
}

static Scalar succeeds(const Atomic *atomic, unsigned lane, Scalar old) {
    Scalar compared = operand_of(atomic, 1, lane);
    if (old.certainty != VALUE_EXACT || compared.certainty != VALUE_EXACT)
        return unknown_from(old, compared);
    if (old.bits == compared.bits && (atomic->step->inst->flags & IR_WEAK))
        return scalar_open("a weak cmpxchg, which may fail for no reason");
    return scalar_exact(old.bits == compared.bits);
}

static Scalar updated(const Atomic *atomic, unsigned lane, Scalar old) {
    if (is_compare_exchange(atomic)) {
        Scalar success = succeeds(atomic, lane, old), replacement = operand_of(atomic, 2, lane);
        if (success.certainty == VALUE_EXACT)
            return success.bits ? replacement : old;
        return success.certainty == VALUE_OPEN ? scalar_either(old, replacement, NULL, success.why) : success;
    }
    IrAtomicOp op = atomic->step->inst->atomic_op;
    Scalar operand = operand_of(atomic, 1, lane);
    if (op == RMW_XCHG)
        return operand;
    if (op >= RMW_FADD && op <= RMW_FMIN)
        return float_atomic(op, old, operand, atomic->step->result.leaves->format);
    if (old.certainty != VALUE_EXACT || operand.certainty != VALUE_EXACT)
        return unknown_from(old, operand);
    return scalar_exact(update_integer(op, old.bits, operand.bits, atomic->width) &
                        ir_bit_mask(atomic->width));
}

// See Access.update.
static uint8_t update_class(const Atomic *atomic) {
    IrAtomicOp op = atomic->step->inst->atomic_op;
    if (is_compare_exchange(atomic) || op == RMW_XCHG || op == RMW_NAND || op > RMW_UMIN)
        return 0;
    return (op == RMW_SUB ? RMW_ADD : op) * 8 + __builtin_ctz(atomic->width);
}

static bool is_unchanged(Scalar old, Scalar value) {
    return old.certainty == VALUE_EXACT && value.certainty == VALUE_EXACT && old.bits == value.bits;
}

static void set_result(const Atomic *atomic, unsigned lane, Scalar old) {
    Leaf *results = atomic->step->result.leaves;
    leaf_set(&results[atomic->leaf], lane, old);
    if (is_compare_exchange(atomic))
        leaf_set(&results[1], lane, succeeds(atomic, lane, old));
}

static void report(const Atomic *atomic, const char *fault) {
    if (fault)
        wave_undefined(atomic->wave, atomic->step, fault);
}

// Whether the lanes all ask for the same update, so that their order cannot show in memory.
static bool are_alike(const Atomic *atomic, uint64_t group) {
    const Step *step = atomic->step;
    if (step->result.leaves->kind == TYPE_FLOAT)
        return false; // the compiler may multiply instead of adding repeatedly
    for (unsigned i = 1; i < step->inst->operands.count; i++) {
        if (leaf_uniform(operand_leaf(step, i, atomic->leaf), group, NULL).certainty != VALUE_EXACT)
            return false;
    }
    return true;
}

// Runs the lanes of `group`, which share an address, in ascending order.
static void run_group(Atomic *atomic, uint64_t group) {
    static const char by_order[] = "an atomic result that depends on the order of the lanes";
    Access *first = &atomic->places[first_lane(group)];
    Scalar initial = scalar_as(shadow_peek(first), atomic->step->result.leaves->format), value = initial;
    Scalar results[MAX_LANES];
    uint64_t changers = 0, observers = 0;
    bool foreign = false;
    EACH_LANE (lane, group) {
        changers |= (uint64_t)!is_unchanged(initial, updated(atomic, lane, initial)) << lane;
        foreign |= shadow_rival_write(&atomic->places[lane]) != NULL;
    }
    // The compiler may add up the operands first, so a float that each lane alone would leave can change.
    if (atomic->step->result.leaves->kind == TYPE_FLOAT)
        changers = group;
    uint8_t update = update_class(atomic);
    bool contended = changers && (group & (group - 1));
    bool commutes = !contended || update || are_alike(atomic, group);
    bool ordered = contended && update && !foreign && atomic->step->used &&
                   wave_dispute(atomic->wave, "lanes take turns at an atomic operation in ascending order");
    EACH_LANE (lane, group) {
        bool certain = !foreign && !(changers & ~lane_bit(lane));
        Scalar seen = certain ? initial : ordered ? value : scalar_open(by_order);
        observers |= (uint64_t)(certain && atomic->step->used) << lane;
        set_result(atomic, lane, seen);
        results[lane] = value = updated(atomic, lane, value);
    }
    // Unless it commutes with any other update, what it writes depends on what it read.
    bool blind = update || (!is_compare_exchange(atomic) && atomic->step->inst->atomic_op == RMW_XCHG);
    if (!commutes || (foreign && !blind))
        value = scalar_open(by_order);
    EACH_LANE (lane, group) {
        atomic->places[lane].update = update ? update : blind ? 0 : UNIQUE_UPDATE;
        flag_write(atomic->wave, atomic->step, &atomic->places[lane], operand_of(atomic, 1, lane),
                   update ? results[lane] : value);
        if (!update && lane != first_lane(group))
            shadow_note_write(&atomic->places[lane]);
        else
            report(atomic, shadow_store(&atomic->places[lane], &value));
    }
    // A later store by another lane might have come first.
    EACH_LANE (lane, observers)
        report(atomic, shadow_load(&atomic->places[lane], &value));
    // What it read is gone, so even a store that leaves the new value as it is might have changed that.
    EACH_LANE (lane, observers & changers)
        shadow_note_write(&atomic->places[lane]);
}

void step_atomic(Wave *wave, Step *step) {
    Atomic atomic = {.wave = wave, .step = step, .width = step->result.leaves->width};
    IrType type = step->inst->operands.items[1]->type;
    if (!resolve_operand(wave, step, 0, type, atomic.places))
        return;
    EACH_LANE (lane, wave->active) {
        atomic.places[lane].width = atomic.width;
        if (atomic.width % 8 || atomic.places[lane].address % ir_type_store_size(type))
            wave_undefined(wave, step, "a misaligned atomic operation");
    }
    for (; atomic.leaf < step->operands[1].count && !wave->stopped; atomic.leaf++) {
        for (uint64_t rest = wave->active; rest;) {
            const Access *first = &atomic.places[first_lane(rest)];
            uint64_t group = 0;
            EACH_LANE (lane, rest) {
                const Access *place = &atomic.places[lane];
                group |= (uint64_t)(place->memory == first->memory && place->address == first->address)
                         << lane;
            }
            run_group(&atomic, group);
            rest &= ~group;
        }
        EACH_LANE (lane, wave->active)
            atomic.places[lane].address += atomic.width / 8;
    }
    order_end_tick(wave, step);
}
