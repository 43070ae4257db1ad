// The patterns that the backend matches, slightly perturbed: a matcher is wrong where it takes a near miss
// for a hit.
//
// An idiom is a prefix expression over one type. Besides the names of operations and predicates it has:
//   a b c d    values                   p q    conditions               n m    shift amounts, as values
//   K L        constants                N M    constant shift amounts   REST   the width less N
//   TOP, HALF  the width less 1, and half of it                         not    all bits flipped
//   SIGN       the top bit alone        x      a rare operation's result, with no other user
//   u8 s16 ..  a field of that width    half   rounded to half and back umulh, smulh  a product's high half
// A repeated word is the same value, and a repeated expression is shared by the compiler.
#include "gen/generator.h"
#include "gen/numbers.h"
#include "gen/ranges.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "gen/rules/idioms.def"
#include "gen/rules/modifiers.def"

static const struct {
    const char *name;
    IrPredicate predicate;
} predicates[] = {
    {"eq", ICMP_EQ},   {"ne", ICMP_NE},   {"ult", ICMP_ULT}, {"ugt", ICMP_UGT}, {"slt", ICMP_SLT},
    {"sgt", ICMP_SGT}, {"olt", FCMP_OLT}, {"oge", FCMP_OGE}, {"oeq", FCMP_OEQ}, {"uno", FCMP_UNO},
};

typedef struct {
    Gen *g;
    Want want;
    const char *rest;    // of the text
    IrValue *named[128]; // by letter
} Idiom;

static IrValue *expression(Idiom *idiom);

static bool perturbs(Gen *g) {
    return chance(g, weights.perturb);
}

// What can be folded into a result can often be folded into a source too, even if it was done on 16 bits.
static void modify_as_half(Gen *g, IrValue *source, Want want) {
    Idiom idiom = {g, retyped(want, shaped(IR_I16, want.type)), RNG_PICK(&g->rng, integer_modifiers)};
    idiom.want.depth = 0;
    idiom.named['x'] = resize(g, source, idiom.want.type, false);
    IrValue *half = expression(&idiom);
    resize(g, half, want.type, chance(g, 40));
}

// Sources have modifiers too. One is left for the operation to take as a leaf.
static IrValue *modified_operation(Gen *g, Want want) {
    if (chance(g, 35)) {
        IrValue *source = leaf(g, want);
        unsigned width = chance(g, 50) ? 8 : 16;
        if (want.type.kind == TYPE_INT && want.type.bits > 16 && has(g, FEATURE_NARROW) && chance(g, 50))
            modify_as_half(g, source, want);
        else if (want.type.kind == TYPE_INT)
            narrow(g, source, width, chance(g, 50));
        else if (chance(g, 60))
            negate_float(g, source);
        else
            EMIT(g, IR_FABS, want.type, source);
        want.depth = 1;
    }
    IrValue *value = rare_value(g, want);
    if (value->parent)
        edit_facts(g, value)->settled = true;
    return value;
}

static IrValue *variable(Idiom *idiom, char letter) {
    Gen *g = idiom->g;
    Want want = idiom->want;
    if (letter >= 'a' && letter <= 'd' && perturbs(g))
        letter = (char)('a' + below(g, 4));
    IrValue **value = &idiom->named[(int)letter];
    if (*value)
        return *value;
    if (letter == 'K' || letter == 'L')
        *value = some_constant(g, want.type);
    else if (letter == 'N' || letter == 'M')
        *value = constant(g, want.type, draw_width(&g->rng, want.type.bits - 1));
    else if (letter == 'n' || letter == 'm')
        *value = below_width(g, operand(g, want));
    else if (letter == 'x')
        *value = modified_operation(g, want);
    else if (letter == 'p' || letter == 'q')
        *value = operand(g, retyped(want, shaped(IR_I1, want.type)));
    else
        *value = letter != 'a' && chance(g, 10) ? any_constant(g, want) : operand(g, want);
    mark_used(g, *value);
    return *value;
}

static IrValue *with_modifier(Gen *g, IrValue *value) {
    if (value->type.kind != TYPE_FLOAT || ir_is_constant(value) || !perturbs(g))
        return value;
    return chance(g, 50) ? negate_float(g, value) : EMIT(g, IR_FABS, value->type, value);
}

static IrValue *number(Idiom *idiom, double value) {
    Gen *g = idiom->g;
    IrType type = idiom->want.type;
    if (type.kind == TYPE_FLOAT)
        return float_constant(g, type, perturbs(g) ? -value : perturbs(g) ? 2 * value : value);
    return constant(g, type, (Uint128)(Int128)value + (perturbs(g) ? (Uint128)2 * below(g, 2) - 1 : 0));
}

static IrValue *product_high(Gen *g, IrValue *left, IrValue *right, bool is_signed) {
    IrType type = left->type, twice = shaped(IR_INT(2 * type.bits), type);
    if (type.bits > (!can(g, CAN_ODD_INTEGERS) || g->swarm.cautious || type.length ? 32 : 64))
        return binary(g, IR_MUL, left, right);
    left = resize(g, left, twice, is_signed);
    right = resize(g, right, twice, is_signed != perturbs(g));
    return resize(g, binary_const(g, IR_LSHR, binary(g, IR_MUL, left, right), type.bits), type, false);
}

// Sources are converted with their sign changed as often as not, since instructions do both for free.
static IrValue *through_half(Idiom *idiom) {
    Gen *g = idiom->g;
    IrType type = idiom->want.type, half = shaped(IR_F16, type);
    if (type.bits == 16 || !can(g, CAN_ANY_TYPE) || !features_allow_halves(g->options))
        return expression(idiom);
    IrValue *value;
    if (idiom->rest[1] == ' ' || !idiom->rest[1]) {
        idiom->rest += strlen(idiom->rest) > 1 ? 2 : 1;
        value = operand(g, retyped(idiom->want, half));
    } else {
        value = EMIT(g, IR_FPTRUNC, half, expression(idiom));
    }
    if (chance(g, 45))
        value = chance(g, 70) ? negate_float(g, value) : EMIT(g, IR_FABS, half, value);
    return EMIT(g, IR_FPEXT, type, value);
}

static IrValue *comparison(Idiom *idiom, IrPredicate predicate) {
    Gen *g = idiom->g;
    IrValue *left = expression(idiom);
    IrValue *right = expression(idiom);
    if (left->type.kind == TYPE_FLOAT && (predicate == ICMP_UGT || chance(g, 30)))
        predicate = chance(g, 50) && predicate == ICMP_UGT ? FCMP_UGT : some_predicate(g, left->type);
    else if (left->type.kind == TYPE_INT && chance(g, 2 * weights.perturb))
        predicate = some_predicate(g, left->type);
    return compare(g, predicate, left, right);
}

static IrValue *of_two(Gen *g, IrOp op, IrValue *left, IrValue *right) {
    if (op == IR_SHL || op == IR_LSHR || op == IR_ASHR) {
        const IrValue *amount = splat_of(right);
        return binary(g, op, left, amount ? constant(g, left->type, amount->bits % left->type.bits) : right);
    }
    if ((op == IR_MINIMUMNUM || op == IR_MAXIMUMNUM) && !available(g, op, left->type))
        op = op == IR_MINIMUMNUM ? IR_MINNUM : IR_MAXNUM;
    if (ir_op_in(op, IR_FAMILY_MIN_MAX))
        return min_or_max(g, op, left, right);
    return ir_op_has(op, OP_COMMUTES) && chance(g, 30) ? binary(g, op, right, left)
                                                       : binary(g, op, left, right);
}

static IrValue *operation(Idiom *idiom, IrOp op) {
    Gen *g = idiom->g;
    IrValue *first = expression(idiom);
    IrType type = idiom->want.type;
    op = perturbs(g) ? sibling_op(g, op, first->type) : op;
    if (op == IR_ZEXT || op == IR_SEXT)
        return resize(g, first, type, op == IR_SEXT);
    if (op == IR_FNEG)
        return negate_float(g, first);
    if (string_equal(ir_op_info(op)->signature, "T:T"))
        return EMIT(g, op, type, first);
    IrValue *second = expression(idiom);
    op = op == IR_FMA && !available(g, op, type) ? IR_FMULADD : op;
    if (op == IR_SELECT || op == IR_FMA || op == IR_FMULADD)
        return EMIT(g, op, type, first, second, expression(idiom));
    return of_two(g, op, first, second);
}

static IrValue *expression(Idiom *idiom) {
    Gen *g = idiom->g;
    IrType type = idiom->want.type;
    char word[16] = {0};
    size_t length = strcspn(idiom->rest, " ");
    INVARIANT(length && length < sizeof word);
    memcpy(word, idiom->rest, length);
    idiom->rest += length + (idiom->rest[length] == ' ');

    if (isdigit((unsigned char)word[0]) || word[0] == '-')
        return number(idiom, strtod(word, NULL));
    if (length == 1)
        return with_modifier(g, variable(idiom, word[0]));
    if (string_equal(word, "SIGN"))
        return constant(g, type, (Uint128)1 << (type.bits - 1));
    if (string_equal(word, "REST"))
        return number(idiom, type.bits - (double)splat_of(variable(idiom, 'N'))->bits);
    if (isupper((unsigned char)word[0]))
        return number(idiom, word[0] == 'T' ? type.bits - 1 : type.bits >> 1);
    if (isdigit((unsigned char)word[1])) {
        IrValue *value = expression(idiom);
        unsigned width = (unsigned)strtoul(word + 1, NULL, 10) + perturbs(g);
        return narrow(g, value, width, (word[0] == 's') != perturbs(g));
    }
    if (string_equal(word, "not"))
        return binary_const(g, IR_XOR, expression(idiom), ~(Uint128)0);
    if (string_equal(word, "half"))
        return through_half(idiom);
    if (ends_with(word, "mulh")) {
        IrValue *left = expression(idiom);
        return product_high(g, left, expression(idiom), word[0] == 's');
    }
    for (size_t i = 0; i < COUNT_OF(predicates); i++)
        if (string_equal(word, predicates[i].name))
            return comparison(idiom, predicates[i].predicate);
    for (IrOp op = 0; op < IR_OP_COUNT; op++)
        if (string_equal(word, ir_op_info(op)->name))
            return operation(idiom, op);
    PANIC("unknown word '%s' in an idiom", word);
}

static IrValue *expand(Gen *g, Want want, const char *text) {
    bool only_may_fuse = strstr(text, "fma ") && !available(g, IR_FMA, want.type);
    if ((only_may_fuse || strstr(text, "num ") || strstr(text, "fmuladd")) && want.allowed != OPEN)
        return NULL;
    want.depth = want.depth > 1 ? want.depth - 1 : want.depth;
    Idiom idiom = {g, want, text};
    IrValue *value = expression(&idiom);
    INVARIANT(!*idiom.rest);
    if (value == idiom.named['x'] && value->parent) // the type is too narrow for the modifier
        edit_facts(g, value)->used = edit_facts(g, value)->settled = false;
    return value;
}

IrValue *make_integer_idiom(Gen *g, Want want) {
    return expand(g, want, RNG_PICK(&g->rng, integer_idioms));
}

IrValue *make_float_idiom(Gen *g, Want want) {
    return expand(g, want, RNG_PICK(&g->rng, float_idioms));
}

IrValue *make_modified_integer(Gen *g, Want want) {
    return expand(g, want, RNG_PICK(&g->rng, integer_modifiers));
}

IrValue *make_modified_float(Gen *g, Want want) {
    return expand(g, want, RNG_PICK(&g->rng, float_modifiers));
}

// Any tree over three values can be one instruction. Its nodes are shared, which a matcher may overlook.
IrValue *make_logic_tree(Gen *g, Want want) {
    IrValue *nodes[9];
    unsigned count = 0, total = 3 + 2 + below(g, COUNT_OF(nodes) - 4);
    want.depth = want.depth > 1;
    while (count < 3)
        nodes[count++] = operand(g, want);
    for (; count < total; count++) {
        IrValue *last =
            chance(g, 12) ? binary_const(g, IR_XOR, nodes[count - 1], ~(Uint128)0) : nodes[count - 1];
        IrValue *other = nodes[below(g, count - 1)];
        nodes[count] = of_two(g, CHOOSE_OP(g, want.type, IR_AND, IR_OR, IR_XOR), last, other);
    }
    return nodes[count - 1];
}

// Moves some byte, or two, of `source` to byte `to`, and clears the rest.
static IrValue *moved_bytes(Gen *g, IrValue *source, unsigned to, unsigned count) {
    unsigned bytes = source->type.bits / 8, from = count * below(g, bytes / count);
    if (from != to)
        source = from < to ? binary_const(g, IR_SHL, source, 8 * (to - from))
                           : binary_const(g, perturbs(g) ? IR_ASHR : IR_LSHR, source, 8 * (from - to));
    bool alone = (from == 0 && to == bytes - count) || (to == 0 && from == bytes - count);
    return alone && from != to && chance(g, 80)
               ? source
               : binary_const(g, IR_AND, source, low_bits(8 * count) << 8 * to);
}

// Bytes of two values in a new order. The values may themselves be shifted or extended by whole bytes.
IrValue *make_byte_pack(Gen *g, Want want) {
    unsigned bytes = want.type.bits / 8;
    if (want.type.length || (want.type.bits != 32 && want.type.bits != 16 && want.type.bits != 64))
        return NULL;
    want.depth = want.depth > 1;
    IrValue *sources[2], *packed = NULL;
    for (unsigned i = 0; i < 2; i++)
        sources[i] = operand(g, want);
    for (unsigned to = 0, count; to < bytes; to += count) {
        count = to % 2 == 0 && chance(g, bytes > 4 ? 80 : 20) ? 2 : 1;
        if (packed && perturbs(g))
            continue;
        IrValue *source = RNG_PICK(&g->rng, sources);
        if (chance(g, 25)) {
            unsigned width = 8 * (1 + below(g, bytes - 1));
            source = narrow(g, source, width, chance(g, 65));
        }
        IrValue *part = moved_bytes(g, source, to, count);
        packed =
            packed ? of_two(g, perturbs(g) ? sibling_op(g, IR_OR, want.type) : IR_OR, packed, part) : part;
    }
    return packed;
}

static IrValue *field_at(Gen *g, IrValue *value, unsigned offset, unsigned width, bool is_signed) {
    if (value->type.bits > 32 || (can(g, CAN_ANY_TYPE) && chance(g, 50))) {
        IrValue *field =
            resize(g, offset ? binary_const(g, IR_LSHR, value, offset) : value, IR_INT(width), false);
        return resize(g, field, IR_I32, is_signed);
    }
    IrValue *top = offset + width < 32 ? binary_const(g, IR_SHL, value, 32 - offset - width) : value;
    return binary_const(g, is_signed ? IR_ASHR : IR_LSHR, top, 32 - width);
}

// The sum of the products of the bytes, or halves, of two words.
IrValue *make_dot_product(Gen *g, Want want) {
    // From wider values, the bytes have to be gathered first.
    Want sides = retyped(want, can(g, CAN_ANY_TYPE) && chance(g, 35) ? IR_I64 : IR_I32);
    unsigned width = chance(g, 60) ? 8 : 16, terms = 32 / width, fields = sides.type.bits / width;
    unsigned first = below(g, fields), skew = chance(g, 70) ? 0 : below(g, fields);
    bool is_signed = chance(g, 50);
    want.depth = want.depth > 1;
    sides.depth = want.depth;
    IrValue *left = operand(g, sides);
    IrValue *right = operand(g, sides);
    IrValue *sum = chance(g, 70) ? operand_or_constant(g, want) : NULL;
    for (unsigned i = terms > 2 ? below(g, 3) : 0; i < terms; i++) {
        unsigned offset = (first + i) % fields * width;
        IrValue *x = field_at(g, left, offset, width, is_signed != perturbs(g));
        offset = width * (perturbs(g) ? below(g, fields) : (first + i + skew) % fields);
        IrValue *product = binary(g, IR_MUL, x, field_at(g, right, offset, width, is_signed != perturbs(g)));
        sum = sum ? of_two(g, IR_ADD, product, sum) : product;
    }
    return sum;
}
