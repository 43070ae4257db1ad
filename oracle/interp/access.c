// Loads and stores.
#include "oracle/interp/order.h"

uint64_t leaf_offset(IrType type, unsigned leaf) {
    if (!ir_type_is_aggregate(type))
        return (uint64_t)leaf * (type.bits / 8);
    unsigned member = 0;
    if (type.kind == TYPE_ARRAY) {
        unsigned each = ir_type_leaf_count(ir_type_member(type, 0));
        member = leaf / each;
        leaf %= each;
    }
    for (; leaf >= ir_type_leaf_count(ir_type_member(type, member)); member++)
        leaf -= ir_type_leaf_count(ir_type_member(type, member));
    return ir_type_member_offset(type, member) + leaf_offset(ir_type_member(type, member), leaf);
}

bool fits_in_memory(IrType type) {
    if (!ir_type_is_aggregate(type))
        return type.bits <= 8 * MAX_ACCESS && (type.bits % 8 == 0 || type.length == 0);
    for (unsigned i = 0; i < (type.kind == TYPE_ARRAY ? 1 : type.length); i++) {
        if (!fits_in_memory(ir_type_member(type, i)))
            return false;
    }
    return true;
}

bool resolve_operand(Wave *wave, const Step *step, unsigned operand, IrType type, Access *places) {
    const IrValue *inst = step->inst;
    const Leaf *pointers = step->operands[operand].leaves;
    AddressSpace space = inst->operands.items[operand]->type.space;
    uint64_t size = ir_type_store_size(type);
    unsigned align = inst->align ? inst->align : ir_type_alignment(type);
    if (!fits_in_memory(type))
        wave_unsupported(wave, step, "a fat pointer, or a vector of a type such as i1, in memory");
    // LLVM takes each of these for uniform, and makes a scalar load of it.
    if (space == SPACE_CONSTANT_32 &&
        wave_uniform(wave, step, pointers, wave->active & ~leaf_inexact(pointers), NULL).certainty !=
            VALUE_EXACT)
        wave_undefined(wave, step, "a divergent load through a 32-bit constant pointer");
    return !wave->stopped && wave_require_exact(wave, step, pointers, "an address") &&
           resolve_pointers(wave, step, pointers, space, size, align, places);
}

void load_value(Wave *wave, Step *step, const Access *places) {
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        uint64_t offset = leaf_offset(step->inst->type, i);
        EACH_LANE (lane, shadow_load_plain(places, wave->active, offset, result)) {
            Access access = places[lane];
            access.address += offset;
            access.width = result->width;
            access.keeps_pointers = true;
            Scalar value;
            const char *fault = shadow_load(&access, &value);
            if (fault) {
                wave_undefined(wave, step, fault);
                return;
            }
            if (value.why == stored_pointer)
                value = pointer_as_loaded(wave, value, ir_type_leaf(step->inst->type, i));
            leaf_set(result, lane, scalar_as(value, result->format));
        }
    }
}

static inline void store_lane(Wave *wave, const Step *step, const Access *place, uint64_t offset,
                              unsigned width, const Scalar *value) {
    Access access = *place;
    access.address += offset;
    access.width = width;
    const char *fault = shadow_store(&access, value);
    if (fault)
        wave_undefined(wave, step, fault);
}

// A store leaves the padding of an aggregate undefined.
static void store_padding(Wave *wave, const Step *step, const Access *places, uint64_t start, uint64_t end) {
    Scalar padding = scalar_poison("the padding of a stored value");
    for (uint64_t offset = start; offset < end; offset++) {
        EACH_LANE (lane, wave->active)
            store_lane(wave, step, &places[lane], offset, 8, &padding);
    }
}

void store_value(Wave *wave, const Step *step, const Access *places) {
    IrType type = step->inst->operands.items[0]->type;
    uint64_t end = 0;
    for (unsigned i = 0; i < step->operands[0].count; i++) {
        const Leaf *leaf = &step->operands[0].leaves[i];
        uint64_t offset = leaf_offset(type, i);
        store_padding(wave, step, places, end, offset);
        EACH_LANE (lane, shadow_store_plain(places, wave->active, offset, leaf)) {
            Scalar value = pointer_to_store(wave, leaf, &places[lane]);
            store_lane(wave, step, &places[lane], offset, leaf->width, &value);
        }
        end = offset + (leaf->width + 7) / 8;
    }
    store_padding(wave, step, places, end, ir_type_store_size(type));
}

void step_load(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    if (!resolve_operand(wave, step, 0, step->inst->type, places))
        return;
    load_value(wave, step, places);
    if (step->inst->ordering)
        flag_read(wave, step, places);
}

// Lane by lane, as each write may race with the one before.
static void store_flag(Wave *wave, const Step *step, Access *places) {
    const Leaf *leaf = step->operands[0].leaves;
    EACH_LANE (lane, wave->active) {
        Scalar value = leaf_get_stored(leaf, lane);
        places[lane].width = leaf->width;
        flag_write(wave, step, &places[lane], value, value);
        store_lane(wave, step, &places[lane], 0, leaf->width, &value);
    }
    order_end_tick(wave, step);
}

void step_store(Wave *wave, Step *step) {
    Access places[MAX_LANES];
    AddressSpace space = step->inst->operands.items[1]->type.space;
    wave->has_stored |= space != SPACE_SCRATCH && space != SPACE_LDS;
    if (!resolve_operand(wave, step, 1, step->inst->operands.items[0]->type, places))
        return;
    if (step->inst->ordering && step->operands[0].count == 1)
        store_flag(wave, step, places);
    else
        store_value(wave, step, places);
}
