// Atomics, fences, and exchanges between lanes.
#include "gen/rules/boards.h"

bool may_use_barrier(const Gen *g) {
    IrStage stage = g->function->stage;
    return !g->killed && !g->returned_early && stage != STAGE_PS && stage != STAGE_CALLABLE;
}

void emit_barrier(Gen *g) {
    emit_fence(g, ORDER_RELEASE, "workgroup");
    emit(g, IR_S_BARRIER, IR_VOID, NULL, 0);
    emit_fence(g, ORDER_ACQUIRE, "workgroup");
}

// Each lane reads what another wrote. If all read the same, that tempts the compiler to use a scalar load.
bool add_exchange(Gen *g) {
    bool in_lds = has(g, FEATURE_LDS) && (!has(g, FEATURE_GLOBAL) || chance(g, 60));
    if (has_group(g) || !may_use_barrier(g) || !(in_lds || has(g, FEATURE_GLOBAL)))
        return false;
    IrValue *value = operand(g, want_exact(g, IR_I32, false)), *id = lane_id(g);
    IrValue *start = in_lds ? lds_slots(g) : argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "board");
    emit_store(g, value, in_lds ? area_base(g, AREA_LDS) : own_slot(g, start, id), 4);
    emit_barrier(g);
    IrValue *address = chance(g, in_lds ? 25 : 70)
                           ? offset_by(g, start, below(g, chance(g, 50) ? 4 : wave_size(g)) * SLOT_BYTES)
                           : own_slot(g, start, binary_const(g, IR_XOR, id, 1 + below(g, wave_size(g) - 1)));
    IrValue *received = emit_load(g, IR_I32, address, 4);
    if (in_lds && g->swarm.lds_variables) // a lane that is off has stored nothing
        mark_open(g, received);
    emit_barrier(g);
    return true;
}

static const char *some_scope(Gen *g) {
    static const char *const scopes[] = {NULL,        NULL,        "agent",       "agent",
                                         "workgroup", "wavefront", "singlethread"};
    return RNG_PICK(&g->rng, scopes);
}

static IrValue *ordered(Gen *g, IrValue *access, IrOrdering ordering) {
    access->ordering = ordering;
    access->scope = some_scope(g);
    return access;
}

static IrOrdering some_ordering(Gen *g) {
    return chance(g, 50) ? ORDER_MONOTONIC : ORDER_ACQUIRE + below(g, 4);
}

static IrType atomic_type(Gen *g, Area area) {
    IrType type = some_scalar(g, TYPE_INT);
    bool narrow_works = can(g, CAN_NARROW_ATOMICS) && area != AREA_FAT;
    return type.bits == 64 || (narrow_works && (type.bits == 8 || type.bits == 16)) ? type : IR_I32;
}

static IrValue *atomic(Gen *g, IrAtomicOp op, IrValue *address, IrValue *value) {
    IrValue *inst = EMIT(g, IR_ATOMICRMW, value->type, address, value);
    inst->atomic_op = op;
    if (chance(g, 35)) // the forms that return nothing are other instructions
        mark_used(g, inst);
    return ordered(g, inst, some_ordering(g));
}

static bool has_float_atomics(const Gen *g) {
    return (has(g, FEATURE_FLOAT) || has(g, FEATURE_HALF) || has(g, FEATURE_DOUBLE)) &&
           can(g, CAN_FLOAT_ATOMICS);
}

static IrType float_atomic_type(Gen *g) {
    IrType type = can(g, CAN_ANY_FLOAT_ATOMIC) ? some_scalar(g, TYPE_FLOAT) : IR_F32;
    return ir_vector_type(type, type.bits == 16 && can(g, CAN_PACKED_ATOMICS) && chance(g, 50) ? 2 : 0);
}

static IrAtomicOp float_atomic_op(Gen *g) {
    return chance(g, 60) ? RMW_FADD : RMW_FSUB + below(g, can(g, CAN_ANY_FLOAT_ATOMIC) ? 3 : 1);
}

bool add_own_atomic(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    if (has_float_atomics(g) && chance(g, 25)) {
        IrType real = float_atomic_type(g);
        IrValue *value = operand(g, want_exact(g, real, false));
        IrValue *address = new_output(g, real);
        return mark_open(g, atomic(g, float_atomic_op(g), address, value));
    }
    IrType type = atomic_type(g, area);
    IrValue *value = operand_or_constant(g, want_exact(g, type, false));
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    bool wraps = can(g, CAN_WRAPPING_ATOMICS) && area != AREA_FAT && chance(g, 15);
    IrAtomicOp op = wraps ? RMW_UINC_WRAP + below(g, 2) : below(g, RMW_UMIN + 1);
    return atomic(g, op == RMW_NAND && !can(g, CAN_NAND_ATOMICS) ? RMW_AND : op, address, value);
}

// All lanes update one address. The order of the lanes shows only in what it returns.
bool add_shared_atomic(Gen *g) {
    static const IrAtomicOp commuting[] = {RMW_ADD, RMW_ADD, RMW_SUB, RMW_AND,  RMW_OR,
                                           RMW_XOR, RMW_MAX, RMW_MIN, RMW_UMAX, RMW_UMIN};
    if (g->function->stage == STAGE_CALLABLE)
        return false;
    bool real = has_float_atomics(g) && chance(g, 35);
    IrType type = real ? float_atomic_type(g) : has(g, FEATURE_WIDE) && chance(g, 40) ? IR_I64 : IR_I32;
    IrValue *value = operand_or_constant(g, want_exact(g, type, chance(g, 40)));
    if (!g->counters)
        g->counters = argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, "counters");
    IrValue *base = !g->swarm.lds_variables && chance(g, 50) ? lds_at(g, SHARED_LDS) : g->counters;
    IrValue *address = offset_by(g, base, 8 * g->shared_atomics++);
    IrValue *update = atomic(g, real ? float_atomic_op(g) : RNG_PICK(&g->rng, commuting), address, value);
    if (has_group(g))
        update->scope = wide_scope(g, shape_group_count(&g->launch) > 1);
    return mark_open(g, update);
}

bool add_exchange_if(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    IrType type = atomic_type(g, area);
    Want want = {type, false, EXACT, 1};
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    IrValue *expected = operand_or_constant(g, want);
    if (chance(g, 70)) { // so that it succeeds in some lanes
        IrValue *test = condition(g, false);
        expected = select_of(g, test, emit_load(g, type, address, type.bits / 8), expected);
        mark_used(g, expected);
    }
    const IrType fields[] = {type, IR_I1};
    IrValue *both = EMIT(g, IR_CMPXCHG, ir_struct_type(g->arena, fields, 2), address, expected,
                         operand_or_constant(g, want));
    ordered(g, both, some_ordering(g))->failure_ordering = ORDER_MONOTONIC;
    if (chance(g, 40))
        mark_open(g, both)->flags |= IR_WEAK;
    for (unsigned field = 0; field < 2; field++)
        if (chance(g, 85))
            EMIT(g, IR_EXTRACTVALUE, fields[field], both, word(g, field));
    return true;
}

bool add_ordered(Gen *g) {
    Area area = some_area(g, true);
    if (area == AREA_OUTPUT)
        return false;
    IrType type = atomic_type(g, area);
    IrValue *address = slot_address(g, area, type, 1, type.bits / 8);
    IrOrdering ordering = chance(g, 25) ? ORDER_MONOTONIC : chance(g, 30) ? ORDER_SEQ_CST : ORDER_NONE;
    if (chance(g, 45))
        return ordered(g, emit_load(g, type, address, type.bits / 8), ordering ? ordering : ORDER_ACQUIRE);
    IrValue *value = operand_or_constant(g, want_exact(g, type, false));
    return ordered(g, emit_store(g, value, address, type.bits / 8), ordering ? ordering : ORDER_RELEASE);
}

bool add_fence(Gen *g) {
    IrOrdering ordering = ORDER_ACQUIRE + below(g, 4);
    emit_fence(g, ordering, some_scope(g));
    return true;
}
