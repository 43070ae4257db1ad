// Intrinsics that are generated from their signatures alone, so that a new row of ops.def needs nothing here.
#include "core/ir/signature.h"
#include "gen/rules/areas.h"

#include <string.h>

enum { MOST_OPERANDS = 16, NARROW_FORMATS = 5, GFX11_ROW = 16 };

typedef enum { CONVERSIONS, DOTS, MATRICES, OTHERS, NOT_BY_SIGNATURE } Group;

// The call that is to be made.
typedef struct {
    IrOp op;
    IrType overload;     // for T, where nothing else decides it
    unsigned formats[2]; // of A and B, where constants choose them
} Callee;

static bool works_across_lanes_by_itself(IrOp op) {
    return op == IR_WAVE_SHUFFLE || op == IR_MOV_DPP8 || op == IR_PERMLANE64 || op == IR_S_BITREPLICATE ||
           ir_op_in(op, IR_FAMILY_PERMLANE_VAR) || ir_op_in(op, IR_FAMILY_SWAP_ROWS);
}

static Group group_of(IrOp op) {
    const IrOpInfo *info = ir_op_info(op);
    if (info->family == IR_FAMILY_MFMA || info->family == IR_FAMILY_WMMA)
        return MATRICES;
    if (info->family == IR_FAMILY_NARROW || info->family == IR_FAMILY_DOT)
        return info->family == IR_FAMILY_DOT        ? DOTS
               : starts_with(info->name, "amdgcn.") ? CONVERSIONS
                                                    : NOT_BY_SIGNATURE;
    bool is_plain = op != IR_ALIGNBYTE && // its own rule keeps its shift in range
                    !(info->traits & ~(unsigned)(OP_COMMUTES | OP_MIXES | OP_PAIRS)) &&
                    info->form == FORM_INTRINSIC && starts_with(info->name, "amdgcn.") &&
                    !strpbrk(info->signature, "UXYBCPR");
    return is_plain || works_across_lanes_by_itself(op) ? OTHERS : NOT_BY_SIGNATURE;
}

static IrType overload_for(IrOp op) {
    return *ir_op_info(op)->classes == 'F' ? IR_F32 : IR_I32;
}

static IrType result_type(Gen *g, const Callee *callee) {
    IrParameter result = ir_result_parameter(callee->op);
    if (result.letter == 'O')
        return ir_struct_type(g->arena, (IrType[]){callee->overload, IR_I1}, 2);
    return result.overloaded ? callee->overload : result.type;
}

// An operation of the group, whose result has `bits` unless that is 0. IR_CONST if there is none.
static Callee some_callee(Gen *g, Group group, unsigned bits) {
    IrOp ops[IR_OP_COUNT];
    size_t count = 0;
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        if (group_of(op) != group || !ir_op_fits_wave(op, wave_size(g)))
            continue;
        IrType type = bits ? result_type(g, &(Callee){op, overload_for(op)}) : IR_VOID;
        if (!bits || (type.kind != TYPE_STRUCT && total_bits(type) == bits && !ir_op_has(op, OP_WAVE)))
            ops[count++] = op;
    }
    Callee callee = {choose_op(g, ops, count, IR_I32)};
    if (callee.op != IR_CONST)
        callee.overload = overload_for(callee.op);
    for (unsigned side = 0; side < 2; side++)
        callee.formats[side] = below(g, NARROW_FORMATS);
    return callee;
}

// A sparse matrix has two bits of index for each element of A.
static IrType index_type(IrOp op) {
    IrParameter a = {0};
    for (unsigned i = 0; a.part != PART_A; i++)
        a = ir_operand_parameter(op, i);
    return IR_INT(2 * total_bits(a.type) / (a.element.bits ? a.element.bits : a.type.bits));
}

static IrType operand_type(const Callee *callee, const IrParameter *parameter) {
    if (!parameter->overloaded)
        return parameter->type;
    if (parameter->part == PART_A || parameter->part == PART_B)
        return ir_type_for_format(callee->op, callee->formats[parameter->part - PART_A]);
    return parameter->part == PART_INDEX ? index_type(callee->op) : callee->overload;
}

static bool is_wide(IrType type) {
    return type.length > 4 || total_bits(type) > 128;
}

// Each part has memory of its own, which the inputs fill with numbers of the format that it is read in.
static IrValue *loaded_operand(Gen *g, IrType type, IrPart part, bool rows_repeat) {
    const char *name = part == PART_A       ? "left"
                       : part == PART_B     ? "right"
                       : part == PART_C     ? "sums"
                       : part == PART_INDEX ? "index"
                                            : "scales";
    IrValue *base = g->function->stage == STAGE_CALLABLE
                        ? table(g)
                        : argument_named(g, ir_pointer_type(SPACE_GLOBAL), true, name);
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *row = rows_repeat ? binary_const(g, IR_AND, lane_id(g), GFX11_ROW - 1) : lane_id(g);
    row = chance(g, 50) ? binary_const(g, IR_ADD, row, MAX_LANES * (1 + below(g, 4))) : row;
    IrValue *loaded = emit_load(g, type, element_at(g, type, base, row), natural_alignment(type));
    g->hidden = hidden;
    return loaded;
}

static IrValue *constant_operand(Gen *g, const Callee *callee, const IrParameter *parameter) {
    if (parameter->part == PART_A_FORMAT || parameter->part == PART_B_FORMAT)
        return word(g, callee->formats[parameter->part - PART_A_FORMAT]);
    unsigned limit = parameter->limit ? parameter->limit : parameter->type.bits == 1 ? 2 : 1;
    // The flags that have no name promise that the next product has the same operands.
    bool plain = group_of(callee->op) == MATRICES && (!parameter->part || chance(g, 40));
    return constant(g, parameter->type, plain ? 0 : below(g, limit));
}

static bool computes_with_bfloat(const Gen *g) {
    return can(g, CAN_BFLOAT) && !g->swarm.cautious;
}

static IrValue *plain_operand(Gen *g, IrType type, IrPart part, Want want) {
    if (is_wide(type))
        return loaded_operand(g, type, part, false);
    if (part == PART_SCALE && type.kind == TYPE_FLOAT && chance(g, 60))
        return float_constant(g, type, (1 << below(g, 8)) / 16.0);
    if (type.format == FMT_BFLOAT && !computes_with_bfloat(g))
        return reinterpret(g, plain_operand(g, IR_INT(total_bits(type)), part, want), type);
    want = retyped(want, type);
    want.allowed = type.kind == TYPE_FLOAT ? ANY_NAN : EXACT;
    return part == PART_A || chance(g, 50) ? operand(g, want) : operand_or_constant(g, want);
}

// The vector unit writes a part of it just before the matrix unit reads it.
static IrValue *retouched(Gen *g, IrValue *value) {
    if (value->type.format == FMT_BFLOAT && !computes_with_bfloat(g))
        return value;
    bool hidden = g->hidden;
    g->hidden = true;
    value = value->type.kind == TYPE_FLOAT
                ? binary(g, chance(g, 50) ? IR_FMUL : IR_FADD, value,
                         float_constant(g, value->type, chance(g, 50) ? 2 : -1))
                : binary_const(g, IR_AND, value, ~(Uint128)0 << 8 * below(g, 2) << 8);
    g->hidden = hidden;
    return value;
}

static IrValue *matrix_operand(Gen *g, IrType type, IrPart part) {
    bool is_factor = part == PART_A || part == PART_B;
    if (part == PART_C && chance(g, 40))
        return type.kind == TYPE_FLOAT ? float_constant(g, type, below(g, 3))
                                       : constant(g, type, below(g, 3));
    if ((part == PART_A_SCALE || part == PART_B_SCALE) && type.bits == 32 &&
        chance(g, 40)) // uniform, and near 1
        return binary_const(g, IR_ADD, binary_const(g, IR_AND, scalar_argument(g), 0x03030303), 0x7e7e7e7e);
    IrValue *value =
        loaded_operand(g, type, part, is_factor && (generation(g) == GFX11 || generation(g) == GFX11_5));
    return (is_factor || part == PART_C) && type.bits >= 16 && chance(g, 25) ? retouched(g, value) : value;
}

// Constants that do not go together fall back on 0, as the formats of scales and the block that is shared
// can.
static void settle_constants(Gen *g, IrValue *call) {
    static const IrPart yielding[] = {PART_ABID, PART_A_SCALE_FORMAT, PART_B_SCALE_FORMAT};
    IrParts parts = ir_parts(call);
    for (size_t i = 0; i < COUNT_OF(yielding) && !ir_constants_have_meaning(call); i++)
        if (ir_has_part(&parts, yielding[i]))
            call->operands.items[parts.operands[yielding[i]]] = word(g, 0);
}

// The result stays out of scope. `sums` is for C if it has that type, or NULL.
static IrValue *emit_call(Gen *g, const Callee *callee, Want want, IrValue *sums) {
    IrValue *operands[MOST_OPERANDS];
    unsigned count = 0;
    bool only_integers = !ir_op_has(callee->op, OP_WAVE);
    for (IrParameter parameter; (parameter = ir_operand_parameter(callee->op, count)).letter; count++) {
        IrType type = operand_type(callee, &parameter);
        Want each = {type, want.uniform || ir_op_needs_uniform(callee->op, count), EXACT, want.depth};
        only_integers &= type.kind == TYPE_INT && !parameter.element.format;
        bool chains = parameter.part == PART_C && sums && ir_type_equal(sums->type, type);
        operands[count] = parameter.constant                 ? constant_operand(g, callee, &parameter)
                          : chains                           ? sums
                          : group_of(callee->op) == MATRICES ? matrix_operand(g, type, parameter.part)
                                                             : plain_operand(g, type, parameter.part, each);
        mark_used(g, operands[count]);
    }
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *call = emit(g, callee->op, result_type(g, callee), operands, count);
    g->hidden = hidden;
    settle_constants(g, call);
    return only_integers && call->type.kind == TYPE_INT ? call : mark_open(g, call);
}

// Gives the shader what it can use of a result.
static void publish(Gen *g, IrValue *result) {
    if (result->type.kind == TYPE_STRUCT) {
        for (unsigned i = 0; i < 2; i++)
            EMIT(g, IR_EXTRACTVALUE, ir_type_member(result->type, i), result, word(g, i));
    } else if (is_wide(result->type) || result->type.length == 3) {
        EMIT(g, IR_EXTRACTELEMENT, ir_type_member(result->type, 0), result,
             word(g, below(g, result->type.length)));
        if (chance(g, 80))
            observe(g, result);
    } else if (!g->hidden) {
        VEC_PUSH(g->arena, &g->scope, result);
    }
}

static bool has_wide_operand(const Callee *callee) {
    IrParameter parameter;
    for (unsigned i = 0; (parameter = ir_operand_parameter(callee->op, i)).letter; i++)
        if (is_wide(operand_type(callee, &parameter)))
            return true;
    return false;
}

static IrValue *value_of_group(Gen *g, Group group, Want want) {
    bool may_be_cast = is_element(want.type) && !is_wide(want.type) && want.type.length != 3;
    Callee callee = may_be_cast ? some_callee(g, group, total_bits(want.type)) : (Callee){IR_CONST};
    if (callee.op == IR_CONST || (want.uniform && has_wide_operand(&callee)))
        return NULL;
    IrValue *call = emit_call(g, &callee, want, NULL);
    publish(g, call);
    return reinterpret(g, call, want.type);
}

static bool add_of_group(Gen *g, Group group) {
    Callee callee = some_callee(g, group, 0);
    if (callee.op == IR_CONST)
        return false;
    Want want = {.uniform = chance(g, g->swarm.uniform_chance), .depth = 1 + below(g, 2)};
    IrValue *call = emit_call(g, &callee, want, NULL);
    while (group == DOTS && chance(g, 40))
        call = emit_call(g, &callee, want, call);
    publish(g, call);
    return true;
}

IrValue *make_conversion(Gen *g, Want want) {
    return value_of_group(g, CONVERSIONS, want);
}

IrValue *make_other_intrinsic(Gen *g, Want want) {
    return value_of_group(g, OTHERS, want);
}

bool add_any_conversion(Gen *g) {
    return add_of_group(g, CONVERSIONS);
}

bool add_dot(Gen *g) {
    return add_of_group(g, DOTS);
}

bool add_any_intrinsic(Gen *g) {
    return add_of_group(g, OTHERS);
}

// ---- Matrix products

static IrValue *product(Gen *g, IrValue *sums, void *callee) {
    return emit_call(g, callee, (Want){0}, sums && chance(g, 15) ? retouched(g, sums) : sums);
}

static IrValue *next_product(Gen *g, IrValue *sums, IrValue *index, void *callee) {
    (void)index;
    return product(g, sums, callee);
}

// A chain of products, perhaps in a loop. One sum may feed two of them.
bool add_matrices(Gen *g) {
    if (g->place.divergence || g->lanes_changed || g->returned_early ||
        g->function->stage == STAGE_CALLABLE || ir_attribute(g->function, "amdgpu-num-vgpr"))
        return false;
    // One shader keeps to one product, as memory can hold numbers of only one format.
    Rng own = g->rng;
    g->rng = rng_new(g->swarm.leaning_seed);
    Callee callee = some_callee(g, MATRICES, 0);
    g->rng = own;
    if (callee.op == IR_CONST)
        return false;
    IrValue *sums = product(g, NULL, &callee);
    if (chance(g, 25))
        observe(g, product(g, sums, &callee));
    if (chance(g, 30))
        sums = repeat_few_times(g, sums, next_product, &callee);
    if (chance(g, 30))
        sums = product(g, sums, &callee);
    if (chance(g, 30))
        maybe_add_interlude(g);
    if (chance(g, 25))
        observe_in_branch(g, sums);
    else
        publish(g, sums);
    return true;
}
