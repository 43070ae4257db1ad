// Mutations that change one instruction or one operand.
#include "core/ir/signature.h"
#include "gen/mutate/editor.h"
#include "gen/ranges.h"

static bool is_free_operand(const IrValue *inst, unsigned index) {
    if (ir_is_buffer_access(inst))
        return index == 0 && ir_op_has(inst->op, OP_EFFECT);
    switch (inst->op) {
    case IR_SWITCH:
    case IR_EXTRACTVALUE:
        return index == 0;
    case IR_SHUFFLEVECTOR:
    case IR_INSERTVALUE:
        return index < 2;
    case IR_GEP: // an address that strays mostly makes a race
    case IR_INTTOPTR:
    case IR_CS_CHAIN:
    case IR_ASM:
    case IR_UNKNOWN:
        return false;
    case IR_SET_INACTIVE:
        return index == 0;
    default:
        return !ir_needs_constant(inst, index);
    }
}

// An operand that may be any value of its type, with the generator placed before its user; or NULL.
static IrValue **some_operand(Editor *editor) {
    IrValue *inst = some_site(editor);
    unsigned index = below(editor->g, (unsigned)inst->operands.count);
    if (!inst->operands.count || !is_free_operand(inst, index) ||
        !can_make(editor->g, inst->operands.items[index]->type))
        return NULL;
    go_to(editor, inst);
    return &inst->operands.items[index];
}

// Keeps shift amounts, indices and divisors from making the whole run undefined.
static IrValue *fitted(Gen *g, IrValue *const *place, IrValue *value) {
    const IrValue *user = g->at.before;
    size_t index = (size_t)(place - user->operands.items);
    if ((user->op == IR_SHL || user->op == IR_LSHR || user->op == IR_ASHR) && index == 1)
        return splat_of(value) ? constant(g, value->type, splat_of(value)->bits % value->type.bits)
                               : below_width(g, value);
    if ((user->op == IR_EXTRACTELEMENT && index == 1) || (user->op == IR_INSERTELEMENT && index == 2))
        return binary_const(g, IR_AND, value,
                            (1U << (31 - __builtin_clz(user->operands.items[0]->type.length))) - 1);
    return ir_op_has(user->op, OP_MAY_TRAP) && index == 1 ? binary_const(g, IR_OR, value, 1) : value;
}

bool mutate_replace(Editor *editor) {
    Gen *g = editor->g;
    IrValue **place = some_operand(editor);
    if (!place)
        return false;
    size_t mark = g->scope.count;
    if ((*place)->parent && chance(g, 70))
        edit_facts(g, *place)->used = false;
    IrValue *value = value_for(g, want_like(g, *place));
    *place = fitted(g, place, value);
    mark_used(g, *place);
    close_scope(g, mark);
    return true;
}

bool mutate_rewire(Editor *editor) {
    Gen *g = editor->g;
    IrValue **place = some_operand(editor);
    IrValue *other = place ? earlier_value(g, want_like(g, *place), false) : NULL;
    if (!other || other == *place)
        return false;
    *place = fitted(g, place, other);
    return true;
}

// Changes a constant operand of an intrinsic, if its row says which values have a meaning.
static bool vary_immediate(Gen *g, IrValue *inst) {
    unsigned index = below(g, (unsigned)inst->operands.count);
    IrParameter parameter = ir_operand_parameter(inst->op, index);
    unsigned limit = parameter.limit ? parameter.limit : parameter.part && parameter.letter == '1' ? 2 : 0;
    if (!parameter.constant || !limit)
        return false;
    IrValue *old = inst->operands.items[index];
    inst->operands.items[index] = constant(g, old->type, below(g, limit));
    if (inst->operands.items[index]->bits != old->bits && ir_formats_fit(inst) &&
        ir_constants_have_meaning(inst))
        return true;
    inst->operands.items[index] = old;
    return false;
}

bool mutate_constant(Editor *editor) {
    Gen *g = editor->g;
    IrValue *site = some_site(editor);
    if (site->operands.count && vary_immediate(g, site))
        return true;
    IrValue **place = some_operand(editor);
    if (!place)
        return false;
    IrValue *user = g->at.before;
    if (ir_op_info(user->op)->form == FORM_COMPARE && (*place)->type.bits > 1 && chance(g, 50)) {
        IrPredicate old = user->predicate;
        user->predicate =
            user->op == IR_ICMP ? ICMP_EQ + below(g, ICMP_SLE - ICMP_EQ + 1) : FCMP_OEQ + below(g, FCMP_UNE);
        return user->predicate != old;
    }
    const IrValue *old = splat_of(*place);
    if (!old && chance(g, 80))
        return false;
    IrType type = (*place)->type;
    IrValue *value = old && type.kind == TYPE_INT && chance(g, 50)
                         ? constant(g, type, old->bits + (Uint128)2 * below(g, 2) - 1)
                         : some_constant(g, type);
    *place = fitted(g, place, value);
    return true;
}

bool mutate_sibling(Editor *editor) {
    IrValue *inst = some_site(editor);
    IrOp old = inst->op;
    IrType type = inst->type.kind == TYPE_STRUCT ? ir_type_member(inst->type, 0) : inst->type;
    inst->op = sibling_op(editor->g, old, type);
    if (inst->op != old)
        inst->flags &= IR_CONVERGENT;
    return inst->op != old;
}

static IrValue *converted(Gen *g, IrValue *value, IrType type, bool is_signed) {
    if (type.kind == TYPE_INT)
        return resize(g, value, type, is_signed);
    return EMIT(g, type.bits < value->type.bits ? IR_FPTRUNC : IR_FPEXT, type, value);
}

bool mutate_retype(Editor *editor) {
    Gen *g = editor->g;
    IrValue *inst = some_site(editor);
    IrForm form = ir_op_info(inst->op)->form;
    bool binary_intrinsic =
        string_equal(ir_op_info(inst->op)->signature, "T:TT") && !ir_op_has(inst->op, OP_WAVE);
    if (form != FORM_INT_BINARY && form != FORM_FLOAT_BINARY && form != FORM_COMPARE && !binary_intrinsic)
        return false;
    const IrType floats[] = {IR_F16, IR_BF16, IR_F32, IR_F64}, old = inst->operands.items[0]->type;
    IrType type = shaped(old.kind == TYPE_INT ? IR_INT(8 << below(g, 4)) : RNG_PICK(&g->rng, floats), old);
    if (!can_make(g, old) || !can_make(g, type) || type.bits == old.bits ||
        (form != FORM_COMPARE && !available(g, inst->op, type)))
        return false;
    go_to(editor, inst);
    bool is_signed = chance(g, 50);
    VEC_EACH (operand, &inst->operands)
        *operand = fitted(g, operand, converted(g, *operand, type, is_signed));
    inst->flags = 0;
    if (form != FORM_COMPARE) {
        IrValue *result = binary(g, inst->op, inst->operands.items[0], inst->operands.items[1]);
        ir_replace_uses(g->function, inst, converted(g, result, old, is_signed));
        ir_remove(inst);
    }
    return true;
}

static bool flip_argument(Gen *g, IrValue *argument) {
    IrStage stage = g->function->stage;
    if (stage == STAGE_KERNEL || stage == STAGE_CALLABLE || facts_of(g, argument).has_job)
        return false;
    argument->flags ^= IR_INREG;
    return true;
}

bool mutate_flip(Editor *editor) {
    Gen *g = editor->g;
    IrValue **place = some_operand(editor);
    if (!place || ir_is_constant(*place))
        return false;
    IrValue *value = *place;
    if (value->op == IR_ARG && chance(g, 70))
        return flip_argument(g, value);
    if (facts_of(g, value).uniform) {
        Want want = want_like(g, value);
        want.uniform = false;
        unsigned bit = 1U << below(g, 5);
        IrValue *some_lanes = compare(g, ICMP_NE, binary_const(g, IR_AND, lane_id(g), bit), word(g, 0));
        *place = select_of(g, some_lanes, value, leaf(g, want));
        return true;
    }
    if (total_bits(value->type) != 32 || g->place.lane_local || !available(g, IR_READFIRSTLANE, IR_I32))
        return false;
    *place = reinterpret(g, EMIT(g, IR_READFIRSTLANE, IR_I32, reinterpret(g, value, IR_I32)), value->type);
    return true;
}

bool mutate_delete(Editor *editor) {
    Gen *g = editor->g;
    IrValue *inst = some_site(editor);
    if (inst->op == IR_BR && inst->operands.count) {
        unsigned dropped = below(g, 2);
        const IrLoop *loop = editor->cfg->info[inst->parent->id].loop;
        if (loop && !ir_loop_contains(editor->cfg, loop, inst->blocks.items[dropped])) // it may never end
            return false;
        g->at = (IrBuilder){inst->parent, inst};
        ir_remove_phi_edge(inst->blocks.items[dropped], inst->parent);
        ir_emit_jump(&g->at, inst->blocks.items[!dropped]);
    } else if (inst->type.kind != TYPE_VOID) {
        if (!inst->operands.count || !ir_type_equal(inst->operands.items[0]->type, inst->type) ||
            inst->op == IR_GEP)
            return false;
        ir_replace_uses(g->function, inst, inst->operands.items[0]);
    } else if (ir_op_has(inst->op, OP_TERMINATOR)) {
        return false;
    }
    ir_remove(inst);
    return true;
}
