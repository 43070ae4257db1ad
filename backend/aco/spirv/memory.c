// Memory, under Vulkan's memory model.
//   Global and constant memory are reached by physical addresses.
//   All LDS variables lie in one block, which has an aliased view for each width.
//   An alloca or a constant table is an array of words, so a pointer must show which one it points into.
#include "backend/aco/spirv/writer.h"

#include <string.h>

enum { MOST_LDS = 64 << 10, MOST_ARRAY = 64 << 10 };   // bytes
enum { READ_ONLY_TYPE = 1 << 16, LDS_VIEW = 2 << 16 }; // details of place_of

typedef struct {
    AddressSpace space;
    const IrValue *array; // the alloca or the table, or NULL
    Term address;
    uint32_t flags; // of SPIR-V's memory operands, but for Aligned
} Access;

// The alloca or the table that a pointer is derived from, or NULL.
static const IrValue *array_of(const IrValue *pointer) {
    while (pointer->op == IR_GEP)
        pointer = pointer->operands.items[0];
    return pointer->op == IR_ALLOCA || (pointer->op == IR_GLOBAL && pointer->type.space != SPACE_LDS)
               ? pointer
               : NULL;
}

static bool is_address_operand(const IrValue *inst, size_t index) {
    return index == (inst->op == IR_STORE) &&
           (inst->op == IR_GEP || inst->op == IR_LOAD || inst->op == IR_STORE);
}

static void place_in_lds(Writer *w, const IrValue *global) {
    uint64_t size = ir_type_alloc_size(global->element_type);
    uint32_t align = LESSER(GREATER(global->align, 16), MOST_LDS),
             start = (w->lds_size + align - 1) / align * align;
    if (!size || size > MOST_LDS || start + size > MOST_LDS) {
        spv_refuse(w, size ? "over 64 KiB of LDS" : "dynamic LDS");
        return;
    }
    *spv_place_of(w, global, 0) = start;
    w->lds_size = (start + (uint32_t)size + 7) & ~7U;
}

void memory_plan(Writer *w) {
    VEC_EACH (global, &w->function->parent->globals)
        if ((*global)->type.space == SPACE_LDS)
            place_in_lds(w, *global);
    VEC_EACH (block, &w->cfg->order) {
        IR_EACH_INST (inst, *block) {
            for (size_t i = 0; i < inst->operands.count; i++)
                if (array_of(inst->operands.items[i]) && !is_address_operand(inst, i))
                    spv_refuse(
                        w, "a pointer to an alloca or a global that is not just loaded from or stored to");
            if (inst->op == IR_PTRTOINT && inst->operands.items[0]->type.space == SPACE_LDS)
                spv_refuse(w, "the address of an LDS variable");
        }
    }
}

Term address_of_global(Writer *w, const IrValue *global) {
    return spv_number(w, term_type(w, global->type),
                      global->type.space == SPACE_LDS ? *spv_place_of(w, global, 0) : 0);
}

static Id word_array_type(Writer *w, uint64_t bytes) {
    return module_declare(
        &w->module, SpvOpTypeArray, 0,
        WORDS(module_type(&w->module, IR_I32), word_id(w, (uint32_t)GREATER((bytes + 3) / 4, 1))));
}

// Where a member lies, in bytes.
static uint64_t offset_in(IrType type, unsigned index) {
    return ir_type_is_vector(type) ? index * (type.bits / 8ULL) : ir_type_member_offset(type, index);
}

static void copy_constant(Writer *w, const IrValue *value, uint8_t *bytes) {
    if (value->op == IR_GLOBAL || (ir_type_is_vector(value->type) && value->type.bits % 8))
        spv_refuse(w, "a table of pointers or of bits");
    else if (value->op == IR_CONST && !value->type.length)
        memcpy(bytes, &value->bits, LESSER(ir_type_store_size(value->type), sizeof value->bits));
    for (unsigned i = 0; value->op == IR_AGGREGATE && i < value->operands.count && !w->refusal; i++)
        copy_constant(w, value->operands.items[i], bytes + offset_in(value->type, i));
}

static Id table_variable(Writer *w, const IrValue *global) {
    uint64_t size = ir_type_alloc_size(global->element_type);
    if (!(global->flags & IR_READ_ONLY) || !global->operands.count || !size || size > MOST_ARRAY) {
        spv_refuse(w, "a global variable other than a small constant table");
        return 0;
    }
    Words words = {ARENA_ARRAY(w->arena, uint32_t, (size + 3) / 4), (size + 3) / 4};
    copy_constant(w, global->operands.items[0], (uint8_t *)words.items);
    VEC_EACH (word, &words)
        *word = word_id(w, *word);
    Id type = word_array_type(w, size);
    return module_variable(&w->module, SpvStorageClassFunction, type,
                           module_declare(&w->module, SpvOpConstantComposite, type, words));
}

void lower_alloca(Writer *w, const IrValue *inst, Term *result) {
    const IrValue *count = inst->operands.count ? inst->operands.items[0] : NULL;
    Uint128 size = (count ? (uint64_t)count->bits : 1) * (Uint128)ir_type_alloc_size(inst->element_type);
    if (inst->parent->id || (count && count->op != IR_CONST) || size > MOST_ARRAY)
        spv_refuse(w, "a dynamic or huge alloca");
    *spv_place_of(w, inst, 0) =
        module_variable(&w->module, SpvStorageClassFunction, word_array_type(w, (uint64_t)size), 0);
    *result = spv_number(w, result->type, 0);
}

void lower_gep(Writer *w, const IrValue *inst, Term *result) {
    if (inst->type.length) {
        spv_refuse(w, "a vector of pointers");
        return;
    }
    Term address = spv_operand_of(w, inst, 0);
    IrType type = inst->element_type;
    for (unsigned i = 1; i < inst->operands.count; i++) {
        const IrValue *index = inst->operands.items[i];
        if (i > 1 && type.kind == TYPE_STRUCT) {
            address =
                spv_apply_to(w, SpvOpIAdd, address, ir_type_member_offset(type, spv_immediate_of(inst, i)));
            type = ir_type_member(type, spv_immediate_of(inst, i));
            continue;
        }
        type = i > 1 ? ir_type_member(type, 0) : type;
        uint64_t stride = ir_type_alloc_size(type), sign = (uint64_t)1 << (LESSER(index->type.bits, 64) - 1);
        if (index->op == IR_CONST)
            address = spv_apply_to(w, SpvOpIAdd, address, (((uint64_t)index->bits ^ sign) - sign) * stride);
        else
            address = spv_apply(
                w, SpvOpIAdd, address,
                spv_apply_to(w, SpvOpIMul,
                             spv_resized(w, spv_operand_of(w, inst, i), address.type.bits, true), stride));
    }
    *result = address;
}

static Id element_pointer(Writer *w, SpvStorageClass storage, IrType type, Words path) {
    return module_define(&w->module, PART_CODE, SpvOpAccessChain,
                         module_pointer_type(&w->module, storage, module_type(&w->module, type)), path);
}

static Id lds_pointer(Writer *w, Term address, IrType type) {
    Module *module = &w->module;
    unsigned bytes = type.bits / 8U;
    Id *view = spv_place_of(w, NULL, LDS_VIEW + bytes);
    if (w->function->stage == STAGE_PS || !w->lds_size)
        spv_refuse(w, w->lds_size ? "LDS in a pixel shader" : "LDS at a fixed address");
    if (!*view) {
        module_extend(module, "SPV_KHR_workgroup_memory_explicit_layout");
        module_require(module, SpvCapabilityWorkgroupMemoryExplicitLayoutKHR);
        if (bytes < 4)
            module_require(module, bytes == 1 ? SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR
                                              : SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR);
        Id element = module_type(module, type), length = word_id(w, w->lds_size / bytes);
        Id array = module_define(module, PART_GLOBALS, SpvOpTypeArray, 0, WORDS(element, length));
        module_add(module, PART_DECORATIONS, SpvOpDecorate, WORDS(array, SpvDecorationArrayStride, bytes));
        *view = module_variable(module, SpvStorageClassWorkgroup, module_block_type(module, array), 0);
        module_add(module, PART_DECORATIONS, SpvOpDecorate, WORDS(*view, SpvDecorationAliased));
    }
    Term index = spv_apply_to(w, SpvOpShiftRightLogical, address, (unsigned)__builtin_ctz(bytes));
    return element_pointer(w, SpvStorageClassWorkgroup, type, WORDS(*view, word_id(w, 0), index.id));
}

// What says that nothing writes there lets the compiler use a scalar load.
static Id physical_pointer(Writer *w, Term address, IrType type, bool read_only) {
    Module *module = &w->module;
    Id pointee = module_type(module, type), *block = spv_place_of(w, NULL, READ_ONLY_TYPE + type.bits);
    if (type.bits < 32)
        module_require(module, type.bits == 8 ? SpvCapabilityStorageBuffer8BitAccess
                                              : SpvCapabilityStorageBuffer16BitAccess);
    if (read_only && !*block) {
        *block = module_block_type(module, pointee);
        module_add(module, PART_DECORATIONS, SpvOpMemberDecorate, WORDS(*block, 0, SpvDecorationNonWritable));
    }
    Id pointer = module_define(
        module, PART_CODE, SpvOpConvertUToPtr,
        module_pointer_type(module, SpvStorageClassPhysicalStorageBuffer, read_only ? *block : pointee),
        WORDS(address.id));
    return read_only
               ? element_pointer(w, SpvStorageClassPhysicalStorageBuffer, type, WORDS(pointer, word_id(w, 0)))
               : pointer;
}

// For an array, it points to the word that holds the address.
static Id pointer_to(Writer *w, const Access *access, Term address, IrType type) {
    if (access->space == SPACE_LDS)
        return lds_pointer(w, address, type);
    if (!access->array)
        return physical_pointer(w, address, type, access->space == SPACE_CONSTANT);
    Id *variable = spv_place_of(w, access->array, 0);
    if (!*variable)
        *variable = table_variable(w, access->array);
    Term index = spv_apply_to(w, SpvOpShiftRightLogical, spv_resized(w, address, 32, false), 2);
    return element_pointer(w, SpvStorageClassFunction, IR_I32, WORDS(*variable, index.id));
}

static Words with_memory_operands(Writer *w, const Access *access, Words operands, unsigned align) {
    Words all = {0};
    words_add(w->arena, &all, operands);
    if (access->space == SPACE_LDS)
        VEC_PUSH(w->arena, &all, access->flags);
    else
        words_add(w->arena, &all, WORDS(access->flags | SpvMemoryAccessAlignedMask, align));
    return all;
}

static Term place_in_word(Writer *w, Term address) {
    return spv_apply_to(w, SpvOpIMul, spv_apply_to(w, SpvOpBitwiseAnd, spv_resized(w, address, 32, false), 3),
                        8);
}

static Term load_piece(Writer *w, const Access *access, Term address, IrType type, unsigned align) {
    Id pointer = pointer_to(w, access, address, type);
    if (!access->array)
        return term_emit(w, SpvOpLoad, type, with_memory_operands(w, access, WORDS(pointer), align));
    Term word = spv_load_variable(w, pointer, IR_I32);
    return type.bits == 32
               ? word
               : spv_resized(w, spv_apply(w, SpvOpShiftRightLogical, word, place_in_word(w, address)),
                             type.bits, false);
}

static void store_piece(Writer *w, const Access *access, Term address, Term piece, unsigned align) {
    Id pointer = pointer_to(w, access, address, piece.type);
    if (!access->array) {
        spv_statement(w, SpvOpStore, with_memory_operands(w, access, WORDS(pointer, piece.id), align));
        return;
    }
    if (piece.type.bits < 32) {
        Term old = spv_load_variable(w, pointer, IR_I32), part = spv_resized(w, piece, 32, false);
        piece = term_emit(w, SpvOpBitFieldInsert, IR_I32,
                          WORDS(old.id, part.id, place_in_word(w, address).id, word_id(w, piece.type.bits)));
    }
    spv_statement(w, SpvOpStore, WORDS(pointer, piece.id));
}

Term load_argument_word(Writer *w, Term address) {
    return load_piece(w, &(Access){SPACE_CONSTANT}, address, IR_I32, 4);
}

void store_result_word(Writer *w, Term address, Term word) {
    store_piece(w, &(Access){SPACE_GLOBAL}, address, word, 4);
}

static Access access_of(Writer *w, const IrValue *inst) {
    const IrValue *pointer = inst->operands.items[inst->op == IR_STORE];
    Access access = {pointer->type.space, array_of(pointer), spv_leaf_of(w, pointer, 0)};
    if (access.space != SPACE_CONSTANT)
        access.flags = SpvMemoryAccessNonPrivatePointerMask |
                       (inst->flags & IR_VOLATILE ? SpvMemoryAccessVolatileMask : 0);
    if (access.space == SPACE_SCRATCH && !access.array)
        spv_refuse(w, "a pointer to scratch that is not derived from one alloca");
    if (access.space == SPACE_CONSTANT && inst->op != IR_LOAD)
        spv_refuse(w, "a store to constant memory");
    return access;
}

static unsigned alignment_at(unsigned align, uint64_t offset) {
    return offset % align ? (unsigned)(offset & -offset) : align;
}

// Loads or stores the leaves of a value, and returns the first one after them. Vulkan has no misaligned
// access, so a leaf may go in pieces.
static Term *transfer(Writer *w, const IrValue *inst, const Access *access, IrType type, uint64_t offset,
                      Term *leaves) {
    if (ir_type_is_aggregate(type) || type.length) {
        for (unsigned i = 0; i < type.length; i++)
            leaves = transfer(w, inst, access, ir_type_member(type, i), offset + offset_in(type, i), leaves);
        return leaves;
    }
    IrType whole = inst->op == IR_LOAD ? inst->type : inst->operands.items[0]->type, leaf = leaves->type;
    if (leaf.bits == 1 || (type.kind == TYPE_PTR && leaf.bits < 64)) {
        spv_refuse(w, "an i1 or a pointer to LDS in memory");
        return leaves + 1;
    }
    unsigned align = LESSER(inst->align ? inst->align : ir_type_alignment(whole), 16);
    unsigned width = LESSER(LESSER(8 * alignment_at(align, offset), leaf.bits), access->array ? 32U : 64U);
    Term bits = inst->op == IR_LOAD ? (Term){.type = IR_INT(leaf.bits)} : bits_of_term(w, *leaves);
    for (unsigned done = 0; done < leaf.bits; done += width, offset += width / 8) {
        Term address = spv_apply_to(w, SpvOpIAdd, access->address, offset);
        if (inst->op == IR_LOAD)
            bits = spv_with_bits(w, bits, done,
                                 load_piece(w, access, address, IR_INT(width), alignment_at(align, offset)));
        else
            store_piece(w, access, address, spv_bits_from(w, bits, done, width), alignment_at(align, offset));
    }
    if (inst->op == IR_LOAD)
        *leaves = retyped_term(w, bits, leaf);
    return leaves + 1;
}

// The next wider one, where Vulkan lacks the IR's.
static Id scope_of(Writer *w, const IrValue *inst) {
    const char *scope = inst->scope ? inst->scope : "";
    if (starts_with(scope, "wavefront") || starts_with(scope, "singlethread"))
        return word_id(w, SpvScopeSubgroup);
    if (starts_with(scope, "workgroup") && w->function->stage != STAGE_PS)
        return word_id(w, SpvScopeWorkgroup);
    module_require(&w->module, SpvCapabilityVulkanMemoryModelDeviceScope);
    return word_id(w, SpvScopeDevice);
}

static Id semantics_of(Writer *w, IrOrdering ordering, bool reads, bool writes) {
    bool acquires = reads && (ordering == ORDER_ACQUIRE || ordering >= ORDER_ACQ_REL),
         releases = writes && ordering >= ORDER_RELEASE;
    uint32_t memory =
        SpvMemorySemanticsUniformMemoryMask | (w->lds_size ? SpvMemorySemanticsWorkgroupMemoryMask : 0);
    uint32_t order = acquires && releases ? SpvMemorySemanticsAcquireReleaseMask
                     : acquires           ? SpvMemorySemanticsAcquireMask
                                          : SpvMemorySemanticsReleaseMask;
    order |= (acquires ? SpvMemorySemanticsMakeVisibleMask : 0) |
             (releases ? SpvMemorySemanticsMakeAvailableMask : 0);
    return word_id(w, acquires || releases ? order | memory : 0);
}

// The operands that all atomic instructions start with.
static Words atomic_operands(Writer *w, const IrValue *inst, IrType type) {
    Access access = access_of(w, inst);
    if (access.array || type.length || type.bits < 32 || ir_type_is_aggregate(type) ||
        (inst->align && inst->align * 8 < type.bits)) {
        spv_refuse(w, "an atomic that is narrow, misaligned, private or on a vector");
        return NO_WORDS;
    }
    if (type.bits == 64)
        module_require(&w->module, SpvCapabilityInt64Atomics);
    access.space = access.space == SPACE_CONSTANT ? SPACE_GLOBAL : access.space;
    Words operands = {0};
    VEC_PUSH(w->arena, &operands, pointer_to(w, &access, access.address, IR_INT(type.bits)));
    VEC_PUSH(w->arena, &operands, scope_of(w, inst));
    VEC_PUSH(w->arena, &operands, semantics_of(w, inst->ordering, inst->op != IR_STORE, inst->op != IR_LOAD));
    return operands;
}

void lower_load(Writer *w, const IrValue *inst, Term *result) {
    if (!inst->ordering) {
        Access access = access_of(w, inst);
        transfer(w, inst, &access, inst->type, 0, result);
        return;
    }
    Words operands = atomic_operands(w, inst, inst->type);
    if (!w->refusal)
        *result =
            retyped_term(w, term_emit(w, SpvOpAtomicLoad, IR_INT(inst->type.bits), operands), result->type);
}

void lower_store(Writer *w, const IrValue *inst, MAYBE_UNUSED Term *result) {
    const IrValue *value = inst->operands.items[0];
    Term *leaves = ARENA_ARRAY(w->arena, Term, ir_type_leaf_count(value->type));
    for (unsigned i = 0; i < ir_type_leaf_count(value->type); i++)
        leaves[i] = spv_leaf_of(w, value, i);
    if (!inst->ordering) {
        Access access = access_of(w, inst);
        transfer(w, inst, &access, value->type, 0, leaves);
        return;
    }
    Words operands = atomic_operands(w, inst, value->type);
    if (w->refusal)
        return;
    VEC_PUSH(w->arena, &operands, bits_of_term(w, *leaves).id);
    spv_statement(w, SpvOpAtomicStore, operands);
}

void lower_atomic(Writer *w, const IrValue *inst, Term *result) {
    static const SpvOp opcodes[] = {
        [RMW_XCHG] = SpvOpAtomicExchange, [RMW_ADD] = SpvOpAtomicIAdd, [RMW_SUB] = SpvOpAtomicISub,
        [RMW_AND] = SpvOpAtomicAnd,       [RMW_OR] = SpvOpAtomicOr,    [RMW_XOR] = SpvOpAtomicXor,
        [RMW_MAX] = SpvOpAtomicSMax,      [RMW_MIN] = SpvOpAtomicSMin, [RMW_UMAX] = SpvOpAtomicUMax,
        [RMW_UMIN] = SpvOpAtomicUMin};
    bool swaps = inst->op == IR_CMPXCHG;
    SpvOp op = swaps                                 ? SpvOpAtomicCompareExchange
               : inst->atomic_op < COUNT_OF(opcodes) ? opcodes[inst->atomic_op]
                                                     : SpvOpNop;
    if (!op)
        spv_refuse(w, "an atomic that is nand, wraps or works on floats");
    Words operands = atomic_operands(w, inst, inst->operands.items[1]->type);
    if (w->refusal)
        return;
    Term value = bits_of_term(w, spv_operand_of(w, inst, 1));
    if (swaps) {
        if (inst->failure_ordering >= ORDER_ACQUIRE) // SPIR-V wants success to be as strong
            operands.items[2] =
                semantics_of(w, inst->ordering >= ORDER_RELEASE ? ORDER_ACQ_REL : ORDER_ACQUIRE, true, true);
        VEC_PUSH(w->arena, &operands, semantics_of(w, inst->failure_ordering, true, false));
        VEC_PUSH(w->arena, &operands, spv_operand_of(w, inst, 2).id);
    }
    VEC_PUSH(w->arena, &operands, value.id);
    Term old = term_emit(w, op, value.type, operands);
    result[0] = retyped_term(w, old, result->type);
    if (swaps)
        result[1] = spv_holds(w, SpvOpIEqual, old, value);
}

void lower_fence(Writer *w, const IrValue *inst, MAYBE_UNUSED Term *result) {
    Id scope = scope_of(w, inst);
    spv_statement(w, SpvOpMemoryBarrier, WORDS(scope, semantics_of(w, inst->ordering, true, true)));
}

void lower_barrier(Writer *w, const IrValue *inst, MAYBE_UNUSED Term *result) {
    Id scope = word_id(w, inst->op == IR_S_BARRIER && w->function->stage != STAGE_PS ? SpvScopeWorkgroup
                                                                                     : SpvScopeSubgroup);
    spv_statement(w, SpvOpControlBarrier, WORDS(scope, scope, word_id(w, SpvMemorySemanticsMaskNone)));
}
