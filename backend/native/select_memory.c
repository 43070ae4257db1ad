// Selects address arithmetic and accesses to global memory and LDS.
// Global memory is reached by buffer instructions on gfx6 and gfx7, flat ones on gfx8, and global ones later.
#include "backend/native/selector.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } Access;

enum { BUFFER_DATA_FORMAT = 0xf000 }; // any format but 0, which would disable the descriptor

static void add_constant(Selector *selector, Ref *address, unsigned words, uint64_t offset) {
    if (words == 1)
        address[0] = select_op(selector, M_S_ADD, address[0], ref_constant((uint32_t)offset));
    else
        select_wide_add(selector, false, address,
                        (Ref[]){ref_constant((uint32_t)offset), ref_constant(offset >> 32)}, address);
}

static void add_scaled(Selector *selector, Ref *address, unsigned words, const IrValue *index,
                       uint64_t stride) {
    const Ref *given = words_of(selector, index);
    bool shifts = stride && !(stride & (stride - 1));
    Ref factor[2] = {ref_constant(shifts ? (uint32_t)__builtin_ctzll(stride) : (uint32_t)stride),
                     ref_constant(stride >> 32)};
    if (words == 1) {
        Ref offset = select_op(selector, shifts ? M_S_LSHL : M_S_MUL, given[0], factor[0]);
        address[0] = select_op(selector, M_S_ADD, address[0], offset);
        return;
    }
    Ref offset[2] = {given[0], given[index->type.bits == 64]};
    if (index->type.bits == 32 && shifts && stride > 1 && stride <= UINT32_MAX) { // extend and shift at once
        offset[0] = select_op(selector, M_S_LSHL, given[0], factor[0]);
        offset[1] = select_op(selector, M_S_ASHR, given[0], ref_constant(32 - factor[0].value));
    } else {
        if (index->type.bits == 32)
            offset[1] = select_op(selector, M_S_ASHR, given[0], ref_constant(31));
        if (shifts)
            select_wide_shift(selector, IR_SHL, offset, factor[0], offset);
        else
            select_wide_multiply(selector, offset, factor, offset);
    }
    select_wide_add(selector, false, address, offset, address);
}

static bool select_address(Selector *selector, Ref *result) {
    const IrValue *gep = selector->inst;
    if (gep->type.length)
        return false;
    unsigned words = abi_word_count(gep->type);
    for (unsigned i = 0; i < words; i++)
        result[i] = operand_words(selector, 0)[i];
    IrType type = gep->element_type;
    uint64_t constant = 0;
    for (size_t i = 1; i < gep->operands.count; i++) {
        const IrValue *index = gep->operands.items[i];
        if (is_mask_type(index->type))
            return false;
        if (i > 1 && type.kind == TYPE_STRUCT) {
            constant += ir_type_member_offset(type, (unsigned)index->bits);
            type = ir_type_member(type, (unsigned)index->bits);
            continue;
        }
        type = i > 1 ? ir_type_member(type, 0) : type;
        if (index->op == IR_CONST)
            constant += ir_type_alloc_size(type) *
                        (index->type.bits == 32 ? (uint64_t)(int32_t)index->bits : (uint64_t)index->bits);
        else
            add_scaled(selector, result, words, index, ir_type_alloc_size(type));
    }
    add_constant(selector, result, words, constant);
    return true;
}

// A uniform address goes in the descriptor, and any other in VGPRs.
static void address_buffer(Selector *selector, MirInst *inst, const Ref *pointer) {
    bool vector = pointer[0].vector || pointer[1].vector;
    Ref descriptor[4] = {ref_constant(0), ref_constant(0), ref_constant(0), ref_constant(BUFFER_DATA_FORMAT)};
    if (vector) {
        inst->src[0] = tuple_of(selector, pointer, 2);
    } else {
        descriptor[0] = pointer[0];
        descriptor[1] = pointer[1];
        descriptor[2] = ref_constant(UINT32_MAX);
    }
    inst->src[2] = tuple_of(selector, descriptor, 4);
    inst->src[3] = ref_constant(0);
}

// An instruction that lacks only its data.
static MirInst begin_access(Selector *selector, Access access, const IrValue *pointer, unsigned offset) {
    static const MirOp lds_ops[] = {M_DS_READ, M_DS_WRITE, M_DS_ATOMIC};
    static const MirOp buffer_ops[] = {M_BUFFER_LOAD, M_BUFFER_STORE, M_BUFFER_ATOMIC};
    static const MirOp flat_ops[] = {M_FLAT_LOAD, M_FLAT_STORE, M_FLAT_ATOMIC};
    static const MirOp global_ops[] = {M_GLOBAL_LOAD, M_GLOBAL_STORE, M_GLOBAL_ATOMIC};
    Generation generation = selector->mir->generation;
    const Ref *words = words_of(selector, pointer);
    MirInst inst = {.imm = (int32_t)offset};
    if (pointer->type.space == SPACE_LDS) {
        inst.op = lds_ops[access];
        inst.src[0] = words[0];
        inst.m0 = generation <= GFX8 ? ref_constant(UINT32_MAX) : NO_REF; // the bound on addresses
    } else if (generation <= GFX7) {
        inst.op = buffer_ops[access];
        address_buffer(selector, &inst, words);
    } else if (generation == GFX8) {
        Ref address[2] = {words[0], words[1]};
        add_constant(selector, address, 2, offset);
        inst = (MirInst){.op = flat_ops[access], .src = {tuple_of(selector, address, 2)}};
    } else {
        inst.op = global_ops[access];
        Ref address = tuple_of(selector, words, 2);
        inst.src[0] = address.vector ? address : ref_constant(0);
        inst.src[2] = address.vector ? NO_REF : address;
    }
    return inst;
}

static bool select_transfer(Selector *selector, Access access, Ref *result) {
    const IrValue *inst = selector->inst, *pointer = inst->operands.items[access == ACCESS_STORE];
    IrType type = access == ACCESS_STORE ? inst->operands.items[0]->type : inst->type;
    if (inst->ordering != ORDER_NONE || is_mask_type(type) || ir_type_is_aggregate(type) || inst->align % 4)
        return false;
    unsigned count = abi_word_count(type);
    for (unsigned done = 0, size; done < count; done += size) {
        unsigned left = count - done;
        size = pointer->type.space == SPACE_LDS ? 1 : left >= 4 ? 4 : left >= 2 ? 2 : 1;
        MirInst transfer = begin_access(selector, access, pointer, 4 * done);
        if (access == ACCESS_STORE) {
            transfer.src[1] = tuple_of(selector, operand_words(selector, 0) + done, size);
        } else {
            transfer.dst[0] = mir_virtual(selector->mir, true, size);
            split_words(transfer.dst[0], result + done);
        }
        select_add(selector, &transfer);
    }
    return true;
}

static void select_fence(Selector *selector, IrOrdering ordering) {
    if (ordering <= ORDER_MONOTONIC)
        return;
    SELECT(selector, M_FENCE);
    const char *scope = selector->inst->scope ? selector->inst->scope : "";
    if (ordering == ORDER_RELEASE || starts_with(scope, "wavefront") || starts_with(scope, "singlethread"))
        return;
    if (selector->mir->generation >= GFX10_1)
        SELECT(selector, M_INVALIDATE_L0);
    if (!starts_with(scope, "workgroup"))
        SELECT(selector, M_INVALIDATE_L1);
}

static bool select_atomic(Selector *selector, Ref *result) {
    const IrValue *inst = selector->inst;
    if (inst->atomic_op == RMW_NAND || inst->atomic_op > RMW_UMIN || abi_word_count(inst->type) != 1)
        return false;
    if (inst->ordering >= ORDER_RELEASE)
        select_fence(selector, ORDER_RELEASE);
    MirInst atomic = begin_access(selector, ACCESS_ATOMIC, inst->operands.items[0], 0);
    atomic.imm = inst->atomic_op;
    *result = atomic.dst[0] = mir_virtual(selector->mir, true, 1);
    if (mir_is(&atomic, TIED))
        select_move(selector, *result, operand_word(selector, 1));
    else
        atomic.src[1] = operand_word(selector, 1);
    select_add(selector, &atomic);
    if (inst->ordering != ORDER_RELEASE)
        select_fence(selector, inst->ordering);
    return true;
}

bool select_memory(Selector *selector, Ref *result) {
    switch (selector->inst->op) {
    case IR_GEP:
        return select_address(selector, result);
    case IR_LOAD:
        return select_transfer(selector, ACCESS_LOAD, result);
    case IR_STORE:
        return select_transfer(selector, ACCESS_STORE, result);
    case IR_ATOMICRMW:
        return select_atomic(selector, result);
    case IR_FENCE:
        select_fence(selector, selector->inst->ordering);
        return true;
    default:
        return false;
    }
}
