// What a shader has from its driver, and what it hands to the next function of a chain.
#include "core/case/abi.h"
#include "oracle/interp/wave.h"

static bool is_constant_with(const IrValue *value, uint64_t mask, uint64_t bits) {
    return value->op == IR_CONST && (value->bits & mask) == bits;
}

static bool shuffles_low_word(const IrValue *shuffle, unsigned side) {
    const IrValue *mask = shuffle->operands.items[2];
    VEC_EACH (index, &mask->operands)
        if (is_constant_with(*index, UINT32_MAX, 2 * (uint64_t)side))
            return true;
    return mask->op != IR_AGGREGATE;
}

static bool low_word_is_used(const IrValue *value);

// The value is an i64, or the same as two words.
static bool uses_low_word(const IrValue *user, unsigned side) {
    IrValue *const *in = user->operands.items;
    switch (user->op) {
    case IR_BITCAST:
        return user->type.kind != TYPE_INT || user->type.bits != 32 || low_word_is_used(user);
    case IR_AND:
        return !is_constant_with(in[!side], UINT32_MAX, 0);
    case IR_LSHR:
    case IR_ASHR:
        return !is_constant_with(in[1], 32, 32);
    case IR_EXTRACTELEMENT:
        return !is_constant_with(in[1], UINT64_MAX, 1);
    case IR_INSERTELEMENT:
        return side || !is_constant_with(in[2], UINT64_MAX, 0);
    case IR_SHUFFLEVECTOR:
        return shuffles_low_word(user, side);
    default:
        return true;
    }
}

static bool low_word_is_used(const IrValue *value) {
    VEC_EACH (block, &value->parent->parent->blocks)
        IR_EACH_INST (user, *block)
            for (unsigned side = 0; side < user->operands.count; side++)
                if (user->operands.items[side] == value && uses_low_word(user, side))
                    return true;
    return false;
}

// Drivers take its high word for that of their tables. The low one depends on how the code is laid out.
void step_program_counter(Wave *wave, Step *step) {
    (void)wave;
    leaf_fill(step->result.leaves, low_word_is_used(step->inst)
                                       ? scalar_open("the low word of the program counter")
                                       : scalar_exact(CODE_WINDOW));
}

void step_driver_table(Wave *wave, Step *step) {
    const IrFunction *function = wave->routine->function;
    const Interpreter *interpreter = wave->interpreter;
    bool is_passed = abi_has_implicit_table(&interpreter->target, function) &&
                     (!chip_has_architected_scratch(interpreter->target.chip) ||
                      convention_way(&interpreter->compiler->conventions, MESA_SCRATCH_IS_IMPLICIT,
                                     &interpreter->target, function) == WAY_OLDER);
    leaf_fill(step->result.leaves,
              is_passed ? scalar_exact(DRIVER_TABLE)
                        : scalar_open("llvm.amdgcn.implicit.buffer.ptr where it points to no table"));
}

bool is_scratch_descriptor(const Wave *wave, uint64_t address, uint64_t size) {
    enum { DESCRIPTOR_SIZE = 16 };
    uint64_t own =
        abi_scratch_descriptor(&wave->interpreter->target, wave->interpreter->entry->function, wave->input);
    return own && address < own + DESCRIPTOR_SIZE && address + size > own;
}

static unsigned vgprs_of(const IrValue *value) {
    return abi_argument_sgprs(value->type);
}

static unsigned vgprs_given(const IrFunction *function) {
    unsigned count = 0;
    VEC_EACH (argument, &function->args)
        count += (*argument)->flags & IR_INREG ? 0 : vgprs_of(*argument);
    return count;
}

// The wave goes on elsewhere, so this is its result.
void step_chain(Wave *wave, Step *step) {
    enum { FIRST_IN_VGPRS = 3 };
    Expectation *out = wave->out;
    if (wave->active != wave->live || !wave->clear)
        wave_undefined(wave, step, "llvm.amdgcn.cs.chain in divergent control flow");
    if (step->operands[1].leaves->width != wave->interpreter->target.wave_size)
        wave_undefined(wave, step, "llvm.amdgcn.cs.chain with a mask for another size of wave");
    if (wave->routine->function->stage == STAGE_CHAIN_PRESERVE &&
        vgprs_of(step->inst->operands.items[FIRST_IN_VGPRS]) > vgprs_given(wave->routine->function))
        wave_undefined(wave, step, "amdgpu_cs_chain_preserve that hands on more VGPRs than it was given");
    VEC(Leaf) handed = {0};
    for (unsigned operand = 0; operand <= FIRST_IN_VGPRS; operand++) {
        for (unsigned i = 0; i < step->operands[operand].count; i++) {
            Leaf leaf = leaf_clone(wave->arena, &step->operands[operand].leaves[i]);
            EACH_LANE (lane, leaf.kind == TYPE_PTR ? wave->active : 0)
                leaf_set(&leaf, lane, leaf_get_stored(&leaf, lane));
            if (operand < FIRST_IN_VGPRS)
                leaf_fill(&leaf, leaf_uniform(&leaf, wave->active,
                                              "a divergent value that is handed on in an SGPR"));
            VEC_PUSH(wave->arena, &handed, leaf);
        }
    }
    if (wave_require_exact(wave, step, handed.items, "a callee") && handed.items->low[0] >= GLOBAL_LIMIT)
        wave_undefined(wave, step, "a callee that may lie within the caller's code");
    out->chain_call = step->inst;
    out->returned = handed.items;
    out->returned_leaves = (unsigned)handed.count;
    wave->active = 0;
}
