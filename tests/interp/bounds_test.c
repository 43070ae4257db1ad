// Bounds that are too tight are false alarms. So each test computes what a compiler might, with other
// arithmetic than the interpreter's, and asks whether the interpreter allows it.
#include "core/ir/reader.h"
#include "gen/numbers.h"
#include "oracle/interp/operation.h"
#include "tests/testing.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const FloatFormat *draw_format(Rng *rng) {
    static const FloatFormatId ids[] = {FMT_HALF, FMT_BFLOAT, FMT_FLOAT, FMT_FLOAT, FMT_DOUBLE};
    return &float_formats[RNG_PICK(rng, ids)];
}

static uint64_t draw_number(Rng *rng, const FloatFormat *format) {
    for (;;) {
        uint64_t bits = draw_float(rng, format, rng_percent(rng, 60));
        if (!fp_is_nan(bits, format))
            return bits;
    }
}

// Of the same sign, and mostly close.
static uint64_t draw_neighbour(Rng *rng, uint64_t bits, const FloatFormat *format) {
    uint64_t size = fp_magnitude(bits, format),
             step = draw_bits(rng, rng_between(rng, 1, format->fraction_bits + 1));
    size = rng_percent(rng, 50) ? size + step : size > step ? size - step : 0;
    return (bits & format->sign) | (size < format->infinity ? size : format->infinity);
}

static Scalar draw_bounds_around(Rng *rng, uint64_t bits, const FloatFormat *format) {
    Scalar bounds = scalar_exact(bits);
    for (unsigned more = rng_below(rng, 3); more; more--) {
        uint64_t other = rng_percent(rng, 85) ? draw_neighbour(rng, bits, format) : draw_number(rng, format);
        bounds = scalar_either(bounds, scalar_exact(other), format, "");
    }
    return bounds;
}

static const FloatFormat *result_format(Rng *rng, IrOp op, const FloatFormat *format) {
    const char *signature = ir_op_info(op)->signature;
    if (op == IR_FCMP || op == IR_FPTOSI || op == IR_FPTOUI ||
        (signature && !ir_op_has(op, OP_ROUNDS) && op != IR_FMED3))
        return NULL;
    return op == IR_FPTRUNC || op == IR_FPEXT || op == IR_FPTRUNC_ROUND ? draw_format(rng) : format;
}

static unsigned float_operands(IrOp op) {
    const IrOpInfo *info = ir_op_info(op);
    if (!info->signature)
        return info->form == FORM_CAST ? 1 : 2;
    unsigned count = 0;
    for (const char *at = info->signature + 2; *at == info->signature[2]; at++)
        count++;
    return count;
}

static Operation draw_operation(Rng *rng, IrOp op, const Capabilities *compiler) {
    static const unsigned flags[] = {0, 0, 0, 0, IR_NSZ, IR_CONTRACT, IR_AFN, IR_ARCP, IR_NINF | IR_NNAN};
    const FloatFormat *format = draw_format(rng), *result = result_format(rng, op, format);
    bool flushes = rng_percent(rng, 30);
    return (Operation){.op = op,
                       .predicate = rng_below(rng, FCMP_TRUE + 1),
                       .flags = RNG_PICK(rng, flags),
                       .format = format,
                       .result_format = result,
                       .result_width = result ? result->width : 32,
                       .float_operands = float_operands(op),
                       .integer_width = 8,
                       .flushes_operands = flushes && op != IR_CLASS && op != IR_IS_FPCLASS,
                       .flushes_result = flushes && result,
                       .direction =
                           rng_percent(rng, 80) ? ROUND_NEAREST : rng_below(rng, ROUND_EITHER_WAY + 1),
                       .accuracy = rng_percent(rng, 80) ? 0 : 2.5,
                       .compiler = compiler};
}

// The ends of what one operand allows count, where they are promised; a gross bound need only hold the
// middle.
static bool holds(Scalar outer, Scalar inner, const Operation *operation) {
    const FloatFormat *format = operation->result_format;
    // These decline an operand that is tiny, but not bounds that hold it.
    bool approximates =
        ir_op_has(operation->op, OP_INEXACT) || operation->op == IR_FDIV || operation->op == IR_SQRT;
    if (outer.certainty >= VALUE_OPEN || (inner.certainty == VALUE_POISON && approximates))
        return true;
    if (inner.certainty >= VALUE_OPEN || !format)
        return inner.certainty == VALUE_EXACT && inner.bits == outer.bits;
    Interval range = interval_of(inner, format);
    IrOp op = operation->op;
    bool gross = ir_op_in(op, IR_FAMILY_PERIODIC) || op == IR_AMDGCN_SIN || op == IR_AMDGCN_COS ||
                 op == IR_EXP_E || op == IR_EXP10 || op == IR_POW || op == IR_POWI;
    if (gross)
        return scalar_admits(outer, format->width, fp_from_double(range.low / 2 + range.high / 2, format));
    // Bounds may take a flushed result for a zero of either sign.
    uint64_t least = scalar_least(inner, format), greatest = scalar_greatest(inner);
    bool loose = operation->flushes_result || approximates;
    return (scalar_admits(outer, format->width, least) ||
            (loose && least == format->sign && scalar_admits(outer, format->width, 0))) &&
           (scalar_admits(outer, format->width, greatest) ||
            (loose && !greatest && scalar_admits(outer, format->width, format->sign)));
}

TEST(bounded_operands_allow_whatever_their_values_do) {
    Rng rng = rng_new(test_seed());
    const Capabilities *compiler = test_llvm(arena, LLVM_NEWEST);
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        if (op == IR_ICMP || handler_for(&(IrValue){op}) != step_float)
            continue;
        unsigned telling = 0;
        for (unsigned round = 0; round < 4000; round++) {
            Operation operation = draw_operation(&rng, op, compiler);
            Scalar values[MAX_OPERANDS], bounds[MAX_OPERANDS];
            for (unsigned i = 0; i < MAX_OPERANDS; i++) {
                bool is_float = i < operation.float_operands;
                values[i] =
                    scalar_exact(is_float ? draw_number(&rng, operation.format) : rng_below(&rng, 1024));
                bounds[i] = is_float ? draw_bounds_around(&rng, values[i].bits, operation.format) : values[i];
            }
            // A compiler takes a reciprocal for a quotient only if it can see that the dividend is 1.
            if (op == IR_FDIV && fabs(fp_to_double(values[0].bits, operation.format)) == 1)
                bounds[0] = values[0];
            // This divisor is allowed a unit on each side, though only one of them can occur.
            if (op == IR_FDIV && !((values[1].bits + 1) & (operation.format->smallest_normal - 1)))
                continue;
            Scalar outer = float_evaluate(&operation, bounds), inner = float_evaluate(&operation, values);
            telling += outer.certainty < VALUE_OPEN;
            if (!holds(outer, inner, &operation))
                FAIL("%s %s, flags %#x, direction %d: %" PRIx64 " in %" PRIx64 "..%" PRIx64 " and %" PRIx64
                     " in %" PRIx64 "..%" PRIx64 " give %" PRIx64 "..%" PRIx64 ", not in %" PRIx64
                     "..%" PRIx64,
                     ir_op_info(op)->name, operation.format->name, operation.flags, operation.direction,
                     (uint64_t)values[0].bits, (uint64_t)bounds[0].bits, scalar_greatest(bounds[0]),
                     (uint64_t)values[1].bits, (uint64_t)bounds[1].bits, scalar_greatest(bounds[1]),
                     (uint64_t)inner.bits, scalar_greatest(inner), (uint64_t)outer.bits,
                     scalar_greatest(outer));
        }
        assert_true(telling > 100);
    }
}

static double reciprocal_root(double a) {
    return 1 / sqrt(a);
}

TEST(functions_allow_what_the_host_gives_and_little_else) {
    static const struct {
        IrOp op;
        double (*host)(double);
    } functions[] = {{IR_EXP_E, exp},        {IR_EXP2, exp2},           {IR_EXP10, exp10},     {IR_LOG, log},
                     {IR_LOG2, log2},        {IR_LOG10, log10},         {IR_SIN, sin},         {IR_COS, cos},
                     {IR_AMDGCN_SQRT, sqrt}, {IR_RSQ, reciprocal_root}, {IR_AMDGCN_TANH, tanh}};
    Rng rng = rng_new(test_seed());
    const Capabilities *compiler = test_llvm(arena, LLVM_NEWEST);
    for (unsigned round = 0; round < 40000; round++) {
        size_t row = round % COUNT_OF(functions);
        Operation operation = draw_operation(&rng, functions[row].op, compiler);
        const FloatFormat *format = operation.format;
        uint64_t operand = draw_number(&rng, format);
        double real = functions[row].host(fp_to_double(operand, format));
        Scalar allowed = float_evaluate(&operation, (Scalar[MAX_OPERANDS]){scalar_exact(operand)});
        if (!scalar_admits(allowed, format->width, fp_from_double(real, format)))
            FAIL("%s %s of %" PRIx64 " does not allow %a", ir_op_info(operation.op)->name, format->name,
                 operand, real);
        if (allowed.certainty < VALUE_OPEN && !fp_is_denormal(operand, format) && format->width > 16 &&
            fabs(real) > 0.25 && fabs(real) < 1e9)
            assert_false(scalar_admits(allowed, format->width, fp_from_double(real * 1.01, format)));
    }
}

// The sum of TERMS products of FACTORS arguments, times one more.
enum { TERMS = 5, FACTORS = 2, ARGUMENTS = TERMS * FACTORS + 1 };

// Each partial sum goes through memory and a negation, which must not hide where it came from.
static const char *sum_of_products(Arena *arena, const char *type) {
    Text text = text_new(arena);
    text_printf(&text, "define %s @main(", type);
    for (unsigned i = 0; i < ARGUMENTS; i++)
        text_printf(&text, "%s%s %%x%u", i ? ", " : "", type, i);
    text_printf(&text, ") {\n%%slot = alloca %s, addrspace(5)\n%%s0 = fmul reassoc %s %%x0, %%x1\n", type,
                type);
    for (unsigned i = 1; i < TERMS; i++) {
        text_printf(&text, "%%n%u = fneg %s %%s%u\nstore %s %%n%u, ptr addrspace(5) %%slot\n", i, type, i - 1,
                    type, i);
        text_printf(&text, "%%l%u = load %s, ptr addrspace(5) %%slot\n", i, type);
        text_printf(&text, "%%p%u = fmul reassoc %s %%x%u, %%x%u\n", i, type, 2 * i, 2 * i + 1);
        text_printf(&text, "%%s%u = fsub reassoc %s %%p%u, %%l%u\n", i, type, i, i);
    }
    text_printf(&text, "%%r = fmul reassoc %s %%s%u, %%x%u\nret %s %%r\n}\n", type, TERMS - 1, ARGUMENTS - 1,
                type);
    return text.data;
}

static double round_to(double value, const FloatFormat *format) {
    return fp_to_double(fp_from_double(value, format), format);
}

static double in_some_order(Rng *rng, const double *x, const FloatFormat *format) {
    double terms[TERMS], scale = x[ARGUMENTS - 1];
    bool distributes = rng_percent(rng, 50);
    for (unsigned i = 0; i < TERMS; i++) {
        unsigned first = rng_below(rng, FACTORS);
        double a = x[FACTORS * i + first], b = x[FACTORS * i + !first];
        terms[i] = (distributes ? round_to(a * scale, format) : a) * b;
        terms[i] = rng_percent(rng, 70) ? round_to(terms[i], format) : terms[i];
    }
    for (unsigned left = TERMS; left > 1; left--) {
        unsigned taken = rng_below(rng, left);
        double term = terms[taken];
        terms[taken] = terms[left - 1];
        double *partner = &terms[rng_below(rng, left - 1)];
        *partner = round_to(*partner + term, format);
    }
    return distributes ? terms[0] : round_to(terms[0] * scale, format);
}

// Lanes take turns at small whole numbers, tame ones, any ones, and a pair of large terms that cancel.
static void draw_arguments(Rng *rng, unsigned lane, const FloatFormat *format, double *x) {
    for (unsigned i = 0; i < ARGUMENTS; i++)
        x[i] = lane % 4 == 0 || lane % 4 == 3
                   ? (double)rng_below(rng, 7) - 3
                   : fp_to_double(draw_float(rng, format, lane % 4 == 1 || rng_percent(rng, 85)), format);
    if (lane % 4 == 3) {
        x[0] = ldexp(1, (int)rng_below(rng, format->fraction_bits + 4));
        x[2] = -x[0];
        x[3] = x[1];
    }
}

TEST(reassociation_allows_every_order_and_is_exact_on_small_numbers) {
    Rng rng = rng_new(test_seed());
    Target target = target_default(chip_find("gfx900", NULL));
    for (unsigned round = 0; round < 200; round++) {
        const FloatFormat *format = draw_format(&rng);
        IrModule *module = ir_read(arena, "sum", sum_of_products(arena, format->name), NULL);
        LaneValue args[ARGUMENTS];
        double x[MAX_LANES][ARGUMENTS];
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            draw_arguments(&rng, lane, format, x[lane]);
        for (unsigned i = 0; i < ARGUMENTS; i++) {
            args[i] = lane_value_new(arena, ir_float_type(format));
            for (unsigned at = 0; at < MAX_LANES * args[i].count; at++)
                args[i].words[at / MAX_LANES].lane[at % MAX_LANES] =
                    fp_from_double(x[at % MAX_LANES][i], format) >> at / MAX_LANES * 32;
        }
        Expectation expected;
        interp_run(arena,
                   interp_new(arena, module->functions.items[0], &target, test_llvm(arena, LLVM_NEWEST)),
                   &(InputSet){UINT64_MAX, args, ARGUMENTS}, &(InterpOptions){0}, &expected);
        for (unsigned lane = 0; lane < MAX_LANES; lane++) {
            Scalar allowed = leaf_get(expected.returned, lane);
            if (lane % 4 == 0 && format->width > 16)
                assert_true(allowed.certainty <= VALUE_ANY_ZERO);
            for (unsigned order = 0; order < 20; order++) {
                double result = in_some_order(&rng, x[lane], format);
                if (!scalar_admits(allowed, format->width, fp_from_double(result, format)))
                    FAIL("%s, lane %u: %a is not in %" PRIx64 "..%" PRIx64, format->name, lane, result,
                         (uint64_t)allowed.bits, scalar_greatest(allowed));
            }
        }
    }
}

static uint64_t draw_mask(Rng *rng, unsigned width) {
    uint64_t ones = UINT64_MAX << rng_below(rng, width);
    uint64_t masks[] = {ones, ~ones, ones & -ones, rng_next(rng), rng_below(rng, width + 1)};
    return RNG_PICK(rng, masks) & wave_mask(width);
}

TEST(integer_operations_on_bounds_allow_whatever_their_values_do) {
    static const IrValue insts[] = {{.op = IR_AND},
                                    {.op = IR_OR},
                                    {.op = IR_OR, .flags = IR_DISJOINT},
                                    {.op = IR_XOR},
                                    {.op = IR_ADD},
                                    {.op = IR_ADD, .flags = IR_NSW},
                                    {.op = IR_SUB},
                                    {.op = IR_SUB, .flags = IR_NUW},
                                    {.op = IR_SHL},
                                    {.op = IR_SHL, .flags = IR_NSW},
                                    {.op = IR_LSHR},
                                    {.op = IR_ASHR},
                                    {.op = IR_UMIN},
                                    {.op = IR_SMAX},
                                    {.op = IR_ICMP},
                                    {.op = IR_TRUNC},
                                    {.op = IR_TRUNC, .flags = IR_NSW},
                                    {.op = IR_ZEXT},
                                    {.op = IR_SEXT}};
    Rng rng = rng_new(test_seed());
    for (size_t row = 0; row < COUNT_OF(insts); row++) {
        IrValue inst = insts[row];
        unsigned telling = 0;
        for (unsigned round = 0; round < 20000; round++) {
            const FloatFormat *format = draw_format(&rng);
            uint64_t value = draw_number(&rng, format);
            Scalar bounds = draw_bounds_around(&rng, value, format);
            bool widens = inst.op == IR_ZEXT || inst.op == IR_SEXT;
            unsigned from = format->width, side = widens || inst.op == IR_TRUNC ? 0 : rng_below(&rng, 2);
            unsigned to = inst.op == IR_ICMP ? 1 : inst.op == IR_TRUNC ? from / 2 : from << widens;
            uint64_t other =
                rng_percent(&rng, 20) ? draw_neighbour(&rng, value, format) : draw_mask(&rng, from);
            inst.predicate = ICMP_EQ + rng_below(&rng, 10);
            if (bounds.certainty == VALUE_EXACT)
                continue;
            Scalar outer = integer_over_bounds(&inst, side, bounds, other, from, to),
                   inner = integer_compute(&inst, side ? other : value, side ? value : other, from, to);
            telling += outer.certainty < VALUE_OPEN;
            if (outer.certainty < VALUE_OPEN && (inner.certainty || !scalar_admits(outer, to, inner.bits)))
                FAIL("%s of %" PRIx64 " in %" PRIx64 "..%" PRIx64 " and %" PRIx64, ir_op_info(inst.op)->name,
                     value, (uint64_t)bounds.bits, scalar_greatest(bounds), other);
        }
        assert_true(telling > 10);
    }
}

enum { INEXACT_VALUES = 3, CHAIN = 12 };

// Value `i` of a chain is an operation on earlier ones. The first are reciprocals of the arguments.
typedef struct {
    IrOp op;
    unsigned a, b, c;
} Link;

static const char *chain_text(Arena *arena, const Link *links, const char *type) {
    Text text = text_new(arena);
    text_printf(&text, "define %s @main(%s %%x0, %s %%x1, %s %%x2) {\n", type, type, type, type);
    for (unsigned i = 0; i < CHAIN; i++) {
        Link link = links[i];
        text_printf(&text, "%%v%u = ", i);
        if (i < INEXACT_VALUES)
            text_printf(&text, "fdiv %s 1.0, %%x%u, !fpmath !{float 500.0}\n", type, i);
        else if (link.op == IR_FMA)
            text_printf(&text, "call %s @llvm.fma.f%d(%s %%v%u, %s %%v%u, %s %%v%u)\n", type,
                        *type == 'd' ? 64 : 32, type, link.a, type, link.b, type, link.c);
        else if (link.op == IR_FNEG)
            text_printf(&text, "fneg %s %%v%u\n", type, link.a);
        else
            text_printf(&text, "%s %s %%v%u, %%v%u\n", ir_op_info(link.op)->name, type, link.a, link.b);
    }
    text_printf(&text, "ret %s %%v%u\n}\n", type, CHAIN - 1);
    return text.data;
}

static double follow_chain(Rng *rng, const Link *links, const double *x, const FloatFormat *format) {
    double v[CHAIN];
    for (unsigned i = 0; i < INEXACT_VALUES; i++)
        v[i] = fp_to_double(fp_from_double(1 / x[i], format) + rng_below(rng, 401) - 200, format);
    for (unsigned i = INEXACT_VALUES; i < CHAIN; i++) {
        double a = v[links[i].a], b = v[links[i].b], c = v[links[i].c];
        IrOp op = links[i].op;
        double fused = format->width == 64 ? fma(a, b, c) : fmaf((float)a, (float)b, (float)c);
        v[i] = round_to(op == IR_FADD   ? a + b
                        : op == IR_FSUB ? a - b
                        : op == IR_FMUL ? a * b
                        : op == IR_FNEG ? -a
                                        : fused,
                        format);
    }
    return v[CHAIN - 1];
}

// Operands are often those of the operation before, so that much cancels.
static void draw_chain(Rng *rng, Link *links) {
    static const IrOp ops[] = {IR_FADD, IR_FSUB, IR_FSUB, IR_FSUB, IR_FMUL, IR_FMA, IR_FNEG};
    for (unsigned i = INEXACT_VALUES; i < CHAIN; i++) {
        Link earlier = links[i - 1 - rng_below(rng, 2)];
        unsigned choices[] = {i - 1, i - 1, earlier.a, earlier.b, rng_below(rng, i)};
        links[i] = (Link){RNG_PICK(rng, ops), RNG_PICK(rng, choices), RNG_PICK(rng, choices), i - 1};
    }
}

// Returns the greatest size that the last value may have.
static double check_chain(Arena *arena, Rng *rng, const Link *links, const FloatFormat *format) {
    Target target = target_default(chip_find("gfx900", NULL));
    IrModule *module = ir_read(arena, "chain", chain_text(arena, links, format->name), NULL);
    LaneValue args[INEXACT_VALUES];
    double x[INEXACT_VALUES];
    for (unsigned i = 0; i < INEXACT_VALUES; i++) {
        x[i] = round_to((rng_percent(rng, 50) ? 1 : -1) * (1 + rng_below(rng, 9999) / 999.0), format);
        args[i] = lane_value_new(arena, ir_float_type(format));
        for (unsigned word = 0; word < args[i].count; word++)
            args[i].words[word].lane[0] = fp_from_double(x[i], format) >> word * 32;
    }
    Expectation expected;
    interp_run(arena, interp_new(arena, module->functions.items[0], &target, test_llvm(arena, LLVM_NEWEST)),
               &(InputSet){1, args, INEXACT_VALUES}, &(InterpOptions){0}, &expected);
    Scalar allowed = leaf_get(expected.returned, 0);
    for (unsigned draw = 0; draw < 50; draw++)
        if (!scalar_admits(allowed, format->width,
                           fp_from_double(follow_chain(rng, links, x, format), format)))
            FAIL("%s is too tight for %a, %a, %a", chain_text(arena, links, format->name), x[0], x[1], x[2]);
    Interval range = interval_of(allowed, format);
    return allowed.certainty >= VALUE_OPEN ? INFINITY : fmax(-range.low, range.high);
}

TEST(terms_that_cancel_leave_only_their_rounding_errors) {
    Rng rng = rng_new(test_seed());
    for (unsigned round = 0; round < 3000; round++, arena_reset(arena)) {
        const FloatFormat *format = round % 2 ? FP_FORMAT(FLOAT) : FP_FORMAT(DOUBLE);
        Link links[CHAIN] = {0};
        draw_chain(&rng, links);
        check_chain(arena, &rng, links, format);
        Link sum[] = {{IR_FADD, 0, 1}, {IR_FSUB, CHAIN - 3, 0}, {IR_FSUB, 1, CHAIN - 2}},
             product[] = {{IR_FMUL, 0, 1}, {IR_FNEG, CHAIN - 3}, {IR_FMA, 1, 0, CHAIN - 2}};
        memcpy(&links[CHAIN - COUNT_OF(sum)], round / 2 % 2 ? sum : product, sizeof sum);
        assert_true(check_chain(arena, &rng, links, format) <= 4 * unit_in_last_place(1, format));
    }
}

RUN_TESTS(CASE(bounded_operands_allow_whatever_their_values_do),
          CASE(functions_allow_what_the_host_gives_and_little_else),
          CASE(reassociation_allows_every_order_and_is_exact_on_small_numbers),
          CASE(integer_operations_on_bounds_allow_whatever_their_values_do),
          CASE(terms_that_cancel_leave_only_their_rounding_errors))
