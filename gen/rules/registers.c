// What presses on the register files, and on the rules about how their registers may be used together.
#include "gen/rules/areas.h"

#include <string.h>

enum { SPILLED_WORDS = 40, FIRST_FILE = 256 };

static bool has_second_file(const Gen *g) {
    return CHIP_HAS(g->options->target.chip, AGPRS) || generation_row(generation(g))->vgprs > FIRST_FILE;
}

static IrValueList load_hoard(Gen *g, unsigned words, bool scalar, unsigned shortest) {
    IrValueList hoard = {0};
    g->hidden = true;
    for (unsigned loaded = 0; loaded < words;) {
        IrType type = ir_vector_type(IR_I32, can(g, CAN_ANY_TYPE) ? shortest << below(g, 3) : 0);
        VEC_PUSH(g->arena, &hoard, pinned_load(g, type, scalar, loaded));
        loaded += total_bits(type) / 32;
    }
    g->hidden = false;
    return hoard;
}

// The rest of the shader then works in AGPRs, or in VGPRs that no operand field can name. Or it spills, which
// a compiler that knows the size of the group does no sooner.
static IrValueList fill_first_file(Gen *g) {
    // A larger group would leave each wave fewer registers.
    if (g->function->stage == STAGE_KERNEL && !has_group(g) && can(g, CAN_ANY_LAUNCH))
        ir_set_attribute(g->function, "amdgpu-flat-work-group-size", "1,128");
    return load_hoard(g, FIRST_FILE - 16 + below(g, 64), false, 4);
}

static IrValueList overfill_few_registers(Gen *g) {
    static const char *const vgprs[] = {"24", "28", "32", "40"}, *const sgprs[] = {"40", "48", "56"};
    static const char *const few_vgprs[] = {"8", "12", "16", "24"}, *const few_sgprs[] = {"16", "24", "32"};
    bool scalar = chance(g, 45) || !can(g, CAN_SPILL_VGPRS), few = can(g, CAN_FEW_REGISTERS);
    if (scalar)
        ir_set_attribute(g->function, "amdgpu-num-sgpr", RNG_PICK(&g->rng, *(few ? &few_sgprs : &sgprs)));
    else
        ir_set_attribute(g->function, "amdgpu-num-vgpr", RNG_PICK(&g->rng, *(few ? &few_vgprs : &vgprs)));
    return load_hoard(g, few ? SPILLED_WORDS / 4 : SPILLED_WORDS, scalar, 2);
}

IrValueList hoard_values(Gen *g) {
    if (has(g, FEATURE_CROWD) && (has_second_file(g) || !can(g, CAN_ANY_LAUNCH)))
        return fill_first_file(g);
    return has(g, FEATURE_SPILLS) ? overfill_few_registers(g) : (IrValueList){0};
}

// Empty assembly that makes the value pass through AGPRs.
// Mesa keeps a value from being moved or merged so.
IrValue *make_pinned(Gen *g, Want want) {
    if (total_bits(want.type) != 32 || want.type.length)
        return NULL;
    bool in_sgpr = want.uniform && want.type.kind == TYPE_INT && g->function->stage != STAGE_CALLABLE;
    if (want.uniform && !in_sgpr)
        return NULL;
    IrValue *input = in_sgpr ? scalar_argument(g) : operand(g, want);
    IrValue *inst = emit_assembly(g, want.type, arena_printf(g->arena, "; %u", below(g, 100)),
                                  in_sgpr ? "=s,0" : "=v,0", input);
    edit_facts(g, inst)->uniform = in_sgpr;
    return inst;
}

IrValue *make_through_agprs(Gen *g, Want want) {
    unsigned bits = total_bits(want.type);
    if (!CHIP_HAS(g->options->target.chip, AGPRS) || want.type.bits != 32 || bits & (bits - 1) || bits > 128)
        return NULL;
    IrValue *inst = emit_assembly(g, want.type, "", "=a,0", operand(g, want));
    edit_facts(g, inst)->uniform = false;
    return inst;
}

// One half of a register is loaded, while the other is computed or loaded from elsewhere.
IrValue *make_loaded_half(Gen *g, Want want) {
    bool is_pair = want.type.length == 2 && want.type.bits == 16;
    if (!is_pair && !is_word(want.type))
        return NULL;
    Want half = retyped(want, is_pair ? ir_type_member(want.type, 0) : IR_INT(16));
    IrValue *halves[2] = {NULL};
    for (unsigned i = 0, loaded = below(g, 2); i < 2; i++) {
        bool of_byte = half.type.kind == TYPE_INT && chance(g, 25);
        Want stored = of_byte ? retyped(half, IR_I8) : half;
        if (i == loaded || chance(g, 30)) {
            halves[i] = chance(g, 60) ? make_slot_load(g, stored) : NULL;
            halves[i] = halves[i] ? halves[i] : make_table_load(g, stored);
        }
        if (halves[i])
            mark_used(g, halves[i]);
        halves[i] = halves[i] ? resize(g, halves[i], half.type, chance(g, 50)) : operand(g, half);
        mark_used(g, halves[i]);
    }
    IrType pair = ir_vector_type(half.type, 2);
    unsigned first = below(g, 2);
    bool hidden = g->hidden;
    g->hidden = true; // until then, it has an undefined element
    IrValue *vector =
        EMIT(g, IR_INSERTELEMENT, pair, ir_undef(g->module, pair), halves[first], word(g, first));
    g->hidden = hidden;
    return reinterpret(g, EMIT(g, IR_INSERTELEMENT, pair, vector, halves[!first], word(g, !first)),
                       want.type);
}

// One operation that can be half of a VOPD pair.
static IrValue *pairable(Gen *g, Want want, IrValue *const *in) {
    if (chance(g, 12))
        return select_of(g, condition(g, false), in[0], in[1]);
    IrValue *second = chance(g, 25) ? some_constant(g, want.type) : in[1];
    if (want.type.kind == TYPE_FLOAT) {
        IrOp op = CHOOSE_OP(g, want.type, IR_FADD, IR_FSUB, IR_FMUL, IR_FMA);
        return op == IR_FMA ? EMIT(g, op, want.type, in[0], second, in[2]) : binary(g, op, in[0], second);
    }
    IrOp op = CHOOSE_OP(g, want.type, IR_ADD, IR_SUB, IR_AND, IR_XOR, IR_SHL, IR_LSHR, IR_SMAX);
    if (op == IR_SMAX)
        return min_or_max(g, op, in[0], second);
    return binary(g, op, in[0], op == IR_SHL || op == IR_LSHR ? below_width(g, second) : second);
}

// Rounds of simple operations that do not depend on each other, on a few shared registers.
bool add_side_by_side(Gen *g) {
    enum { MOST = 6 };
    Want want = retyped((Want){.allowed = ANY_NAN}, has(g, FEATURE_FLOAT) && chance(g, 70) ? IR_F32 : IR_I32);
    unsigned count = 3 + below(g, MOST - 2);
    IrValue *values[MOST], *results[MOST];
    for (unsigned i = 0; i < count; i++)
        values[i] = operand(g, want);
    for (unsigned rounds = 1 + below(g, 2); rounds; rounds--) {
        for (unsigned i = 0; i < count; i++) {
            IrValue *in[3] = {values[i]};
            in[1] = values[(i + 1 + below(g, count - 1)) % count];
            in[2] = values[below(g, count)];
            results[i] = pairable(g, want, in);
        }
        memcpy(values, results, count * sizeof *values);
    }
    return true;
}

// The compiler takes this for more code than a branch can cross. The assembler makes nothing of it.
bool add_long_stretch(Gen *g) {
    return g->place.nesting && emit_assembly(g, IR_VOID, ".if 0\n.space 140000\n.endif", "", NULL);
}
