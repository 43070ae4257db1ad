#include "core/ir/typecheck.h"

#include "core/ir/image.h"
#include "core/ir/signature.h"

static IrType type_of(const IrValue *inst, size_t operand) {
    return inst->operands.items[operand]->type;
}

static bool is_scalar(IrType type, IrTypeKind kind) {
    return type.kind == kind && !type.length;
}

static bool operands_match_result(const IrValue *inst, size_t first) {
    for (size_t i = first; i < inst->operands.count; i++)
        if (!ir_type_equal(type_of(inst, i), inst->type))
            return false;
    return inst->type.kind != TYPE_VOID;
}

static bool check_integer(const IrValue *inst) {
    return inst->type.kind == TYPE_INT && operands_match_result(inst, 0);
}

static bool check_float(const IrValue *inst) {
    return inst->type.kind == TYPE_FLOAT && operands_match_result(inst, 0);
}

static bool check_same(const IrValue *inst) {
    return inst->op == IR_FNEG ? check_float(inst) : operands_match_result(inst, 0);
}

static bool check_compare(const IrValue *inst) {
    IrType type = type_of(inst, 0);
    bool kind_fits = inst->op == IR_FCMP
                         ? type.kind == TYPE_FLOAT && inst->predicate <= FCMP_TRUE
                         : (type.kind == TYPE_INT || type.kind == TYPE_PTR) && inst->predicate >= ICMP_EQ;
    return kind_fits && ir_type_equal(type, type_of(inst, 1)) &&
           ir_type_equal(inst->type, ir_vector_type(IR_I1, type.length));
}

static bool check_bitcast(IrType from, IrType to) {
    if (from.kind == TYPE_PTR || to.kind == TYPE_PTR)
        return ir_type_equal(from, to);
    return from.bits && to.bits && from.bits * ir_type_leaf_count(from) == to.bits * ir_type_leaf_count(to);
}

static bool check_cast(const IrValue *inst) {
    static const struct {
        IrTypeKind from, to;
        int growth; // the sign that the change of width must have; 0 for any
    } casts[IR_OP_COUNT] = {
        [IR_TRUNC] = {TYPE_INT, TYPE_INT, -1},    [IR_ZEXT] = {TYPE_INT, TYPE_INT, 1},
        [IR_SEXT] = {TYPE_INT, TYPE_INT, 1},      [IR_FPTRUNC] = {TYPE_FLOAT, TYPE_FLOAT, -1},
        [IR_FPEXT] = {TYPE_FLOAT, TYPE_FLOAT, 1}, [IR_FPTOUI] = {TYPE_FLOAT, TYPE_INT, 0},
        [IR_FPTOSI] = {TYPE_FLOAT, TYPE_INT, 0},  [IR_UITOFP] = {TYPE_INT, TYPE_FLOAT, 0},
        [IR_SITOFP] = {TYPE_INT, TYPE_FLOAT, 0},  [IR_PTRTOINT] = {TYPE_PTR, TYPE_INT, 0},
        [IR_INTTOPTR] = {TYPE_INT, TYPE_PTR, 0},  [IR_ADDRSPACECAST] = {TYPE_PTR, TYPE_PTR, 0},
    };
    IrType from = type_of(inst, 0), to = inst->type;
    if (inst->op == IR_BITCAST)
        return check_bitcast(from, to);
    int growth = casts[inst->op].growth;
    return from.kind == casts[inst->op].from && to.kind == casts[inst->op].to && from.length == to.length &&
           (!growth || (to.bits - from.bits) * growth > 0) &&
           (inst->op != IR_ADDRSPACECAST || from.space != to.space);
}

static bool check_select(const IrValue *inst) {
    IrType condition = type_of(inst, 0);
    return condition.kind == TYPE_INT && condition.bits == 1 && operands_match_result(inst, 1) &&
           (!condition.length || (ir_type_is_vector(inst->type) && condition.length == inst->type.length));
}

static bool check_element(const IrValue *inst) {
    IrType vector = type_of(inst, 0), element = inst->op == IR_EXTRACTELEMENT ? inst->type : type_of(inst, 1);
    return ir_type_is_vector(vector) && ir_type_equal(element, ir_type_member(vector, 0)) &&
           is_scalar(type_of(inst, inst->operands.count - 1), TYPE_INT) &&
           (inst->op == IR_EXTRACTELEMENT || ir_type_equal(inst->type, vector));
}

static bool check_shuffle(const IrValue *inst) {
    IrType source = type_of(inst, 0);
    const IrValue *mask = inst->operands.items[2];
    if (!ir_is_constant(mask) || !mask->type.length ||
        !ir_type_equal(mask->type, ir_vector_type(IR_I32, mask->type.length)))
        return false;
    VEC_EACH (index, &mask->operands)
        if ((*index)->bits >= 2 * source.length)
            return false;
    return ir_type_is_vector(source) && ir_type_equal(source, type_of(inst, 1)) &&
           ir_type_equal(inst->type, ir_vector_type(source, mask->type.length));
}

static bool check_extract_value(const IrValue *inst) {
    return inst->type.kind != TYPE_VOID &&
           ir_type_equal(inst->type, ir_indexed_type(type_of(inst, 0), inst, 1));
}

static bool check_insert_value(const IrValue *inst) {
    return ir_type_equal(inst->type, type_of(inst, 0)) &&
           ir_type_equal(type_of(inst, 1), ir_indexed_type(inst->type, inst, 2));
}

static bool check_alloca(const IrValue *inst) {
    VEC_EACH (count, &inst->operands)
        if ((*count)->type.kind != TYPE_INT || (*count)->type.length)
            return false;
    return ir_type_equal(inst->type, ir_pointer_type(SPACE_SCRATCH)) && inst->element_type.kind != TYPE_VOID;
}

static bool check_gep(const IrValue *inst) {
    unsigned length = 0;
    for (size_t i = 0; i < inst->operands.count; i++) {
        IrType type = type_of(inst, i);
        if (type.kind != (i ? TYPE_INT : TYPE_PTR) || (type.length && length && type.length != length))
            return false;
        length = type.length ? type.length : length;
    }
    return ir_gep_target_type(inst).kind != TYPE_VOID &&
           ir_type_equal(inst->type, ir_vector_type(type_of(inst, 0), length));
}

static bool can_be_atomic(IrType type) {
    uint64_t bits = (uint64_t)type.bits * (type.length ? type.length : 1);
    return bits >= 8 && !(bits & (bits - 1));
}

static bool check_load(const IrValue *inst) {
    return is_scalar(type_of(inst, 0), TYPE_PTR) && inst->type.kind != TYPE_VOID &&
           (!inst->ordering || can_be_atomic(inst->type)) && inst->ordering != ORDER_RELEASE &&
           inst->ordering != ORDER_ACQ_REL;
}

static bool check_store(const IrValue *inst) {
    return is_scalar(type_of(inst, 1), TYPE_PTR) && (!inst->ordering || can_be_atomic(type_of(inst, 0))) &&
           inst->ordering != ORDER_ACQUIRE && inst->ordering != ORDER_ACQ_REL;
}

static bool check_atomic(const IrValue *inst) {
    bool on_floats = inst->atomic_op >= RMW_FADD && inst->atomic_op <= RMW_FMIN;
    bool kind_fits = on_floats ? inst->type.kind == TYPE_FLOAT
                               : inst->atomic_op == RMW_XCHG || is_scalar(inst->type, TYPE_INT);
    return is_scalar(type_of(inst, 0), TYPE_PTR) && operands_match_result(inst, 1) && kind_fits &&
           can_be_atomic(inst->type) && inst->ordering >= ORDER_MONOTONIC;
}

// {T, i1}, or {T, <n x i1>} for a vector.
static bool is_flagged(IrType type, IrType value) {
    IrType fields[] = {value, ir_vector_type(IR_I1, value.length)};
    return ir_type_equal(type, (IrType){.kind = TYPE_STRUCT, .length = 2, .members = fields});
}

static bool check_exchange(const IrValue *inst) {
    IrType type = type_of(inst, 1);
    IrOrdering failure = inst->failure_ordering;
    return is_scalar(type_of(inst, 0), TYPE_PTR) &&
           (is_scalar(type, TYPE_INT) || is_scalar(type, TYPE_PTR)) && can_be_atomic(type) &&
           ir_type_equal(type, type_of(inst, 2)) && is_flagged(inst->type, type) &&
           inst->ordering >= ORDER_MONOTONIC && failure >= ORDER_MONOTONIC && failure != ORDER_RELEASE &&
           failure != ORDER_ACQ_REL;
}

static bool check_fence(const IrValue *inst) {
    return inst->ordering >= ORDER_ACQUIRE;
}

static bool check_call(const IrValue *inst) {
    const IrFunction *callee = inst->callee;
    if (callee->stage != STAGE_CALLABLE || callee->args.count != inst->operands.count)
        return false;
    for (size_t i = 0; i < callee->args.count; i++)
        if (!ir_type_equal(callee->args.items[i]->type, type_of(inst, i)))
            return false;
    return ir_type_equal(inst->type, callee->return_type);
}

static bool check_branch(const IrValue *inst) {
    return !inst->operands.count || ir_type_equal(type_of(inst, 0), IR_I1);
}

static bool check_switch(const IrValue *inst) {
    for (size_t i = 1; i < inst->operands.count; i++)
        if (inst->operands.items[i]->op != IR_CONST || !ir_type_equal(type_of(inst, i), type_of(inst, 0)))
            return false;
    return is_scalar(type_of(inst, 0), TYPE_INT);
}

static bool check_return(const IrValue *inst) {
    return ir_type_equal(inst->parent->parent->return_type,
                         inst->operands.count ? type_of(inst, 0) : IR_VOID);
}

// The kind of type that an overloaded intrinsic takes; TYPE_VOID for any.
static IrTypeKind overloaded_kind(IrOp op, char letter) {
    char class = ir_op_info(op)->classes[letter == 'U'];
    return class == 'I' ? TYPE_INT : class == 'F' ? TYPE_FLOAT : TYPE_VOID;
}

static bool fits_letter(const IrValue *call, char letter, IrType type) {
    if (letter == 'B')
        return ir_type_equal(type, ir_vector_type(IR_I1, ir_overloaded_type(call, 'T').length));
    if (letter == 'O')
        return is_flagged(type, ir_overloaded_type(call, 'T'));
    if (letter == 'Q' || letter == 'S')
        return type.kind == TYPE_STRUCT && type.length == 2 && !type.packed &&
               fits_letter(call, 'T', type.members[0]) &&
               fits_letter(call, letter == 'Q' ? 'U' : 'T', type.members[1]) &&
               type.members[0].length == type.members[1].length;
    if (letter == 'V' || letter == 'W')
        return type.kind != TYPE_VOID;
    if (letter == 'X' || letter == 'Y')
        return is_scalar(type, TYPE_PTR);
    IrTypeKind kind = overloaded_kind(call->op, letter);
    return type.bits && ir_type_equal(type, ir_overloaded_type(call, letter)) && (!kind || type.kind == kind);
}

static bool fits_parameter(const IrValue *call, const IrParameter *parameter, IrType type) {
    return parameter->overloaded ? fits_letter(call, parameter->letter, type)
                                 : ir_type_equal(type, parameter->type);
}

static bool fits_signature(const IrValue *inst) {
    const char *at = ir_op_info(inst->op)->signature;
    IrParameter result, parameter;
    ir_next_parameter(&at, &result);
    VEC_EACH (operand, &inst->operands)
        if (!ir_next_parameter(&at, &parameter) || (parameter.constant && (*operand)->op != IR_CONST) ||
            !fits_parameter(inst, &parameter, (*operand)->type))
            return false;
    return !ir_next_parameter(&at, &parameter) && fits_parameter(inst, &result, inst->type);
}

// The integer is as wide as the format, but for the sign that E5M3 has no room for.
static bool fits_narrow_format(const IrValue *inst) {
    unsigned width = inst->narrow_format == FMT_E5M3 ? 8 : float_formats[inst->narrow_format].width;
    if (inst->op == IR_FROM_NARROW)
        return type_of(inst, 0).bits == width;
    return inst->op != IR_TO_NARROW || (inst->type.bits == width && inst->rounding >= IR_ROUND_NEAREST);
}

// While it is being read, a call has no block yet.
static bool may_chain(const IrValue *call) {
    const IrFunction *function = call->parent ? call->parent->parent : NULL;
    return (!function || function->stage == STAGE_CS || ir_is_chain_function(function)) &&
           (!call->next || call->next->op == IR_UNREACHABLE) && !call->operands.items[4]->bits;
}

static bool check_intrinsic(const IrValue *inst) {
    if (!fits_signature(inst) || !fits_narrow_format(inst) ||
        (ir_op_has(inst->op, OP_MIXES) && !ir_formats_fit(inst)))
        return false;
    if (inst->op == IR_CS_CHAIN && !may_chain(inst))
        return false;
    if (inst->op == IR_INIT_EXEC_FROM_INPUT && !(inst->operands.items[0]->flags & IR_INREG))
        return false;
    if (inst->op == IR_FPTRUNC_ROUND &&
        (inst->rounding < IR_ROUND_NEAREST || inst->type.bits >= ir_overloaded_type(inst, 'U').bits))
        return false;
    if (ir_op_has(inst->op, OP_ALIKE) && inst->type.length != ir_overloaded_type(inst, 'U').length)
        return false;
    return inst->op != IR_BSWAP || inst->type.bits % 16 == 0;
}

enum { MANY = UINT8_MAX };

static const struct {
    uint8_t fewest, most; // operands
    bool is_void;
    bool (*check)(const IrValue *inst);
    const char *rule;
} forms[] = {
    [FORM_INT_BINARY] = {2, 2, false, check_integer, "the operands must be integers of the result's type"},
    [FORM_FLOAT_BINARY] = {2, 2, false, check_float, "the operands must be floats of the result's type"},
    [FORM_UNARY] = {1, 1, false, check_same, "the operand does not fit"},
    [FORM_COMPARE] = {2, 2, false, check_compare, "the operands do not fit the predicate or the result"},
    [FORM_CAST] = {1, 1, false, check_cast, "this cast does not go between these types"},
    [FORM_SELECT] = {3, 3, false, check_select, "it needs an i1 and two values of the result's type"},
    [FORM_EXTRACTELEMENT] = {2, 2, false, check_element, "it needs a vector and an index"},
    [FORM_INSERTELEMENT] = {3, 3, false, check_element, "it needs a vector, an element and an index"},
    [FORM_SHUFFLEVECTOR] = {3, 3, false, check_shuffle,
                            "it needs two like vectors and a constant mask in range"},
    [FORM_EXTRACTVALUE] = {2, MANY, false, check_extract_value,
                           "the indices do not lead to the result's type"},
    [FORM_INSERTVALUE] = {3, MANY, false, check_insert_value, "the indices do not lead to the value's type"},
    [FORM_PHI] = {0, MANY, false, check_same, "the incoming values must have the result's type"},
    [FORM_ALLOCA] = {0, 1, false, check_alloca,
                     "it needs a type, an integer for any count, and address space 5"},
    [FORM_GEP] = {1, MANY, false, check_gep, "it needs a pointer and indices that fit the type"},
    [FORM_LOAD] = {1, 1, false, check_load, "it needs a pointer, and an ordering and type that fit"},
    [FORM_STORE] = {2, 2, true, check_store, "it needs a pointer, and an ordering and type that fit"},
    [FORM_ATOMICRMW] = {2, 2, false, check_atomic, "it needs a pointer, an ordering and a value that fits"},
    [FORM_CMPXCHG] = {3, 3, false, check_exchange,
                      "it needs a pointer, two like values and orderings that fit"},
    [FORM_FENCE] = {0, 0, true, check_fence, "its ordering must acquire or release"},
    [FORM_CALL] = {0, MANY, false, check_call, "the call does not match the function"},
    [FORM_ASM] = {0, MANY, false, NULL, NULL},
    [FORM_UNKNOWN] = {0, MANY, false, NULL, NULL},
    [FORM_IMAGE] = {4, MANY, false, ir_image_types_fit, "the call does not match the intrinsic's form"},
    [FORM_BR] = {0, 1, true, check_branch, "the condition must be an i1"},
    [FORM_SWITCH] = {1, MANY, true, check_switch, "it needs an integer and constants of its type"},
    [FORM_RET] = {0, 1, true, check_return, "the value must have the function's return type"},
    [FORM_UNREACHABLE] = {0, 0, true, NULL, NULL},
    [FORM_INTRINSIC] = {0, MANY, false, check_intrinsic, "the call does not match the intrinsic's signature"},
};

bool ir_is_complete(const IrValue *inst) {
    IrForm form = ir_op_info(inst->op)->form;
    size_t count = inst->operands.count;
    size_t blocks = form == FORM_PHI || form == FORM_SWITCH ? count : form == FORM_BR ? count + 1 : 0;
    VEC_EACH (operand, &inst->operands)
        if (!*operand)
            return false;
    if (form == FORM_LEAF || count < forms[form].fewest ||
        (forms[form].most != MANY && count > forms[form].most))
        return false;
    return inst->blocks.count == blocks && (form != FORM_CALL || inst->callee) &&
           (form != FORM_UNKNOWN || inst->intrinsic) &&
           (form != FORM_ASM || (inst->assembly && inst->constraints)) &&
           (form != FORM_FENCE || inst->ordering) && (form != FORM_CMPXCHG || inst->failure_ordering) &&
           (form != FORM_COMPARE || inst->predicate <= FCMP_TRUE ||
            (inst->predicate >= ICMP_EQ && inst->predicate <= ICMP_SLE));
}

static bool is_sound_constant(const IrValue *value) {
    if (value->op == IR_CONST)
        return value->type.bits && !value->type.length && value->bits <= ir_bit_mask(value->type.bits);
    if (value->op != IR_AGGREGATE)
        return value->type.kind != TYPE_VOID;
    for (unsigned i = 0; i < value->operands.count && i < value->type.length; i++) {
        const IrValue *member = value->operands.items[i];
        if (ir_op_info(member->op)->form != FORM_LEAF || member->op == IR_ARG ||
            !ir_type_equal(member->type, ir_type_member(value->type, i)) || !is_sound_constant(member))
            return false;
    }
    return value->operands.count == value->type.length;
}

const char *ir_type_fault(const IrValue *inst) {
    IrForm form = ir_op_info(inst->op)->form;
    VEC_EACH (operand, &inst->operands)
        if (!is_sound_constant(*operand))
            return "an operand is void or a malformed constant";
    if (inst->align & (inst->align - 1) || inst->source_align & (inst->source_align - 1))
        return "an alignment must be a power of two";
    if (forms[form].is_void && inst->type.kind != TYPE_VOID)
        return "it must have no result";
    return forms[form].check && !forms[form].check(inst) ? forms[form].rule : NULL;
}
