#include "core/ir/spelling.h"

#include "core/ir/image.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

// clang-format off
static const char *const predicates[] = {
    "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
    "true", [ICMP_EQ] = "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle",
};
static const char *const atomic_ops[] = {
    "xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin",
    "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap",
};
static const char *const orderings[] = {
    NULL, "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst",
};
static const char *const stages[] = {
    "ccc", "amdgpu_kernel", "amdgpu_cs", "amdgpu_ps", "amdgpu_vs", "amdgpu_gs", "amdgpu_hs", "amdgpu_es",
    "amdgpu_ls", "amdgpu_cs_chain", "amdgpu_cs_chain_preserve",
};
static const char *const roundings[] = {
    NULL, "round.dynamic", "round.tonearest", "round.upward", "round.downward", "round.towardzero",
};
static const char *const exceptions[] = {NULL, "fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict"};

// The operations that have a constrained form, and whether that names a rounding mode.
enum { EXACT_FORM = 1, ROUNDED_FORM };
static const uint8_t constrained_forms[IR_OP_COUNT] = {
    [IR_FADD] = ROUNDED_FORM, [IR_FSUB] = ROUNDED_FORM, [IR_FMUL] = ROUNDED_FORM, [IR_FDIV] = ROUNDED_FORM,
    [IR_FREM] = ROUNDED_FORM, [IR_FMA] = ROUNDED_FORM, [IR_FMULADD] = ROUNDED_FORM, [IR_SQRT] = ROUNDED_FORM,
    [IR_LDEXP] = ROUNDED_FORM, [IR_FPTRUNC] = ROUNDED_FORM, [IR_SITOFP] = ROUNDED_FORM, [IR_UITOFP] = ROUNDED_FORM,
    [IR_FPEXT] = EXACT_FORM, [IR_FPTOSI] = EXACT_FORM, [IR_FPTOUI] = EXACT_FORM, [IR_FCMP] = EXACT_FORM,
};

static const char *const narrow_formats[FMT_COUNT] = {
    [FMT_FP8] = "Float8E4M3FN", [FMT_BF8] = "Float8E5M2", [FMT_FP8_FNUZ] = "Float8E4M3FNUZ",
    [FMT_BF8_FNUZ] = "Float8E5M2FNUZ", [FMT_FP6] = "Float6E2M3FN", [FMT_BF6] = "Float6E3M2FN",
    [FMT_FP4] = "Float4E2M1FN", [FMT_E5M3] = "Float8E5M3FNU", [FMT_E8M0] = "Float8E8M0FNU",
};

const IrFlagWord ir_flag_words[] = {
    {"inbounds", IR_INBOUNDS}, {"nuw", IR_NUW}, {"nsw", IR_NSW}, {"exact", IR_EXACT},
    {"disjoint", IR_DISJOINT}, {"nneg", IR_NNEG}, {"samesign", IR_SAMESIGN}, {"weak", IR_WEAK},
    {"volatile", IR_VOLATILE}, {"reassoc", IR_REASSOC}, {"nnan", IR_NNAN}, {"ninf", IR_NINF},
    {"nsz", IR_NSZ}, {"arcp", IR_ARCP}, {"contract", IR_CONTRACT}, {"afn", IR_AFN}, {NULL, 0},
};

static const struct {
    unsigned flags;
    int since;
} flags_by_op[IR_OP_COUNT] = {
    [IR_ADD] = {IR_NUW | IR_NSW}, [IR_SUB] = {IR_NUW | IR_NSW}, [IR_MUL] = {IR_NUW | IR_NSW},
    [IR_SHL] = {IR_NUW | IR_NSW}, [IR_TRUNC] = {IR_NUW | IR_NSW, 19},
    [IR_LSHR] = {IR_EXACT}, [IR_ASHR] = {IR_EXACT}, [IR_UDIV] = {IR_EXACT}, [IR_SDIV] = {IR_EXACT},
    [IR_OR] = {IR_DISJOINT, 18}, [IR_ZEXT] = {IR_NNEG, 18}, [IR_UITOFP] = {IR_NNEG, 19},
    [IR_ICMP] = {IR_SAMESIGN, 20},
    [IR_FADD] = {IR_FAST_MATH}, [IR_FSUB] = {IR_FAST_MATH}, [IR_FMUL] = {IR_FAST_MATH},
    [IR_FDIV] = {IR_FAST_MATH}, [IR_FREM] = {IR_FAST_MATH}, [IR_FNEG] = {IR_FAST_MATH},
    [IR_FCMP] = {IR_FAST_MATH}, [IR_FPTRUNC] = {IR_FAST_MATH, 20}, [IR_FPEXT] = {IR_FAST_MATH, 20},
    [IR_LOAD] = {IR_VOLATILE}, [IR_STORE] = {IR_VOLATILE}, [IR_ATOMICRMW] = {IR_VOLATILE},
    [IR_CMPXCHG] = {IR_VOLATILE | IR_WEAK},
};
// clang-format on

const IrWords ir_predicate_words = {predicates, COUNT_OF(predicates)};
const IrWords ir_atomic_op_words = {atomic_ops, COUNT_OF(atomic_ops)};
const IrWords ir_ordering_words = {orderings, COUNT_OF(orderings)};
const IrWords ir_rounding_words = {roundings, COUNT_OF(roundings)};
const IrWords ir_exception_words = {exceptions, COUNT_OF(exceptions)};
const IrWords ir_narrow_format_words = {narrow_formats, COUNT_OF(narrow_formats)};
const IrWords ir_stage_words = {stages, COUNT_OF(stages)};

unsigned ir_allowed_flags(const IrValue *inst, int release) {
    unsigned flags = release >= flags_by_op[inst->op].since ? flags_by_op[inst->op].flags : 0;
    if (inst->exceptions)
        return inst->type.kind == TYPE_FLOAT ? IR_FAST_MATH : 0;
    if (inst->op == IR_GEP)
        return IR_INBOUNDS | (release >= 19 ? IR_NUW : 0);
    bool is_call = inst->op == IR_CALL || inst->op == IR_UNKNOWN || ir_is_image(inst->op) ||
                   ir_op_info(inst->op)->form == FORM_INTRINSIC;
    bool is_choice = (inst->op == IR_SELECT && release >= 9) || (inst->op == IR_PHI && release >= 10);
    if (inst->type.kind == TYPE_FLOAT && (is_call || is_choice))
        flags = IR_FAST_MATH;
    return release >= 6 ? flags : flags & ~(unsigned)(IR_AFN | IR_REASSOC);
}

unsigned ir_space_number(AddressSpace space, int release) {
    if (release >= RELEASE_NEW_ADDRESS_SPACES)
        return space;
    return space == SPACE_FLAT ? 4 : space == SPACE_CONSTANT ? 2 : space == SPACE_SCRATCH ? 0 : space;
}

enum { EXTRA_FRACTION_BITS = 29 };

// The host's conversion would quiet a signalling NaN.
static uint64_t widen_float(uint32_t bits) {
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    if (isnan(narrow))
        return (uint64_t)(bits >> 31) << 63 | UINT64_C(0x7ff) << 52 |
               (uint64_t)(bits & 0x7fffff) << EXTRA_FRACTION_BITS;
    double wide = narrow;
    uint64_t wide_bits;
    memcpy(&wide_bits, &wide, sizeof wide);
    return wide_bits;
}

void spell_unsigned(Text *out, Uint128 number) {
    char digits[40], *end = digits + sizeof digits, *at = end;
    for (; number > UINT64_MAX; number /= 10)
        *--at = (char)('0' + (int)(number % 10));
    uint64_t rest = (uint64_t)number;
    do
        *--at = (char)('0' + rest % 10);
    while (rest /= 10);
    text_add_bytes(out, at, (size_t)(end - at));
}

static void spell_escaped(Text *out, const char *string) {
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at < ' ' || *at > '~' || *at == '"' || *at == '\\')
            text_printf(out, "\\%02X", *at);
        else
            text_add_char(out, (char)*at);
    }
}

void spell_string(Text *out, const char *string) {
    text_add_char(out, '"');
    spell_escaped(out, string);
    text_add_char(out, '"');
}

static bool is_plain(const char *name) {
    while (isalnum((unsigned char)*name) || *name == '.' || *name == '_' || *name == '-' || *name == '$')
        name++;
    return !*name;
}

void spell_name(Text *out, const char *prefix, const char *name) {
    if (is_plain(prefix) && is_plain(name) && !isdigit((unsigned char)*(*prefix ? prefix : name))) {
        text_add(out, prefix);
        text_add(out, name);
    } else {
        spell_string(out, arena_printf(out->arena, "%s%s", prefix, name));
    }
}

void spell_address_space(Text *out, IrType pointer, int release) {
    unsigned number = ir_space_number(pointer.space, release);
    if (number) {
        text_add(out, " addrspace(");
        spell_unsigned(out, number);
        text_add_char(out, ')');
    }
}

static void spell_struct(Text *out, IrType type, int release) {
    text_add(out, type.packed ? "<{" : "{");
    for (unsigned i = 0; i < type.length; i++) {
        text_add(out, i ? ", " : " ");
        spell_type(out, type.members[i], release);
    }
    text_add(out, type.packed ? " }>" : " }");
}

void spell_pointer_to(Text *out, IrType pointer, IrType target, int release) {
    if (pointer.length)
        text_printf(out, "<%u x ", pointer.length);
    if (release >= RELEASE_OPAQUE_POINTERS)
        text_add(out, "ptr");
    else
        spell_type(out, target, release);
    spell_address_space(out, pointer, release);
    if (release < RELEASE_OPAQUE_POINTERS)
        text_add_char(out, '*');
    if (pointer.length)
        text_add_char(out, '>');
}

void spell_type(Text *out, IrType type, int release) {
    if (type.kind == TYPE_STRUCT) {
        spell_struct(out, type, release);
    } else if (type.kind == TYPE_PTR) {
        spell_pointer_to(out, type, IR_I8, release);
    } else if (type.kind == TYPE_ARRAY || type.length) {
        text_add_char(out, type.kind == TYPE_ARRAY ? '[' : '<');
        spell_unsigned(out, type.length);
        text_add(out, " x ");
        spell_type(out, ir_type_member(type, 0), release);
        text_add_char(out, type.kind == TYPE_ARRAY ? ']' : '>');
    } else if (type.kind == TYPE_INT) {
        text_add_char(out, 'i');
        spell_unsigned(out, type.bits);
    } else {
        text_add(out, type.kind == TYPE_VOID ? "void" : ir_format(type)->name);
    }
}

const char *ir_type_name(Arena *arena, IrType type) {
    Text text = text_new(arena);
    spell_type(&text, type, LLVM_NEWEST);
    return text.data;
}

// Decimal where a few digits are exact, as LLVM demands of a float.
static void spell_float(Text *out, uint64_t bits, const FloatFormat *format) {
    if (format->width == 16) {
        text_printf(out, "0x%c%04X", format == FP_FORMAT(HALF) ? 'H' : 'R', (unsigned)bits);
        return;
    }
    uint64_t wide = format->width == 32 ? widen_float((uint32_t)bits) : bits;
    double value;
    memcpy(&value, &wide, sizeof value);
    if (fabs(value) < 1e9 && value * 16 == floor(value * 16))
        text_printf(out, value == floor(value) ? "%.1f" : "%.14g", value);
    else
        text_printf(out, "0x%016" PRIX64, wide);
}

void spell_scalar(Text *out, const IrValue *constant, int release) {
    IrType type = constant->type;
    if (type.kind == TYPE_FLOAT) {
        spell_float(out, (uint64_t)constant->bits, ir_format(type));
    } else if (type.kind == TYPE_PTR && !constant->bits) {
        text_add(out, "null");
    } else if (type.kind == TYPE_PTR) {
        text_printf(out, "inttoptr (i%u ", type.bits);
        spell_unsigned(out, constant->bits);
        text_add(out, " to ");
        spell_type(out, type, release);
        text_add_char(out, ')');
    } else if (type.bits == 1) {
        text_add(out, constant->bits ? "true" : "false");
    } else if (constant->bits >> (type.bits - 1)) {
        text_add_char(out, '-');
        spell_unsigned(out, -constant->bits & ir_bit_mask(type.bits));
    } else {
        spell_unsigned(out, constant->bits);
    }
}

static void mangle(Text *out, IrType type, int release) {
    if (ir_type_is_aggregate(type)) {
        text_add(out, type.kind == TYPE_ARRAY ? arena_printf(out->arena, "a%u", type.length) : "sl_");
        for (unsigned i = 0; i < ir_type_distinct_members(type); i++)
            mangle(out, type.members[i], release);
        text_add(out, type.kind == TYPE_ARRAY ? "" : "s");
        return;
    }
    if (type.length) {
        text_add_char(out, 'v');
        spell_unsigned(out, type.length);
    }
    if (type.kind == TYPE_FLOAT) {
        text_add(out, ir_format(type)->suffix);
        return;
    }
    text_add_char(out, type.kind == TYPE_PTR ? 'p' : 'i');
    spell_unsigned(out, type.kind == TYPE_PTR ? ir_space_number(type.space, release) : type.bits);
    if (type.kind == TYPE_PTR && release < RELEASE_OPAQUE_POINTERS)
        text_add(out, "i8");
}

static void spell_suffix(Text *out, IrType type, int release) {
    text_add_char(out, '.');
    mangle(out, type, release);
}

// Releases that also overload the descriptors add those suffixes themselves.
static void spell_image_name(Text *out, const IrValue *call, int release) {
    ImageOperands at = ir_image_operands(call->op, call->image);
    Text data = text_new(out->arena);
    spell_suffix(&data, ir_image_data_type(call), release);
    ir_image_spell(out, call);
    text_printf(out, call->type.kind == TYPE_STRUCT ? ".sl_%si32s" : ".%s", data.data + 1);
    const int overloaded[] = {at.bias, at.gradients, at.coordinates < 0 ? at.level : at.coordinates};
    for (size_t i = 0; i < COUNT_OF(overloaded); i++)
        if (overloaded[i] >= 0)
            spell_suffix(out, call->operands.items[overloaded[i]]->type, release);
}

void spell_intrinsic_name(Text *out, const IrValue *call, int release) {
    const IrOpInfo *info = ir_op_info(call->op);
    text_add(out, call->exceptions ? CONSTRAINED_PREFIX : "llvm.");
    if (ir_is_image(call->op)) {
        spell_image_name(out, call, release);
        return;
    }
    text_add(out, call->flags & IR_SIGNALS ? "fcmps" : info->name);
    if (!info->suffix) {
        if (info->form == FORM_CAST)
            spell_suffix(out, call->type, release);
        spell_suffix(out, call->operands.items[0]->type, release);
        return;
    }
    const char *suffix = info->suffix;
    if (call->op == IR_WAVE_ICMP && release < RELEASE_WAVE32) // its result could only be i64
        suffix++;
    for (; *suffix; suffix++) {
        IrType type = *suffix == '0'                    ? call->type
                      : isdigit((unsigned char)*suffix) ? call->operands.items[*suffix - '1']->type
                                                        : ir_overloaded_type(call, (char)toupper(*suffix));
        if (*suffix != 't' || !ir_type_equal(type, IR_I32))
            spell_suffix(out, type, release);
    }
}

IrOp ir_constrained_op(const char *name) {
    size_t length = starts_with(name, "fcmps.") ? strlen("fcmp") : strcspn(name, ".");
    for (IrOp op = 0; op < IR_OP_COUNT; op++) {
        const char *plain = ir_op_info(op)->name;
        if (constrained_forms[op] && strlen(plain) == length && !memcmp(plain, name, length))
            return op;
    }
    return IR_UNKNOWN;
}

void spell_metadata_operands(Text *out, const IrValue *call, bool with_values) {
    bool rounds =
        call->exceptions ? constrained_forms[call->op] == ROUNDED_FORM : call->rounding != IR_ROUND_UNSAID;
    const char *words[] = {call->op == IR_FCMP ? predicates[call->predicate]
                                               : narrow_formats[call->narrow_format],
                           rounds ? roundings[call->rounding ? call->rounding : IR_ROUND_DYNAMIC] : NULL,
                           exceptions[call->exceptions]};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (words[i])
            text_add(out, ", metadata");
        if (words[i] && with_values)
            text_printf(out, " !\"%s\"", words[i]);
    }
}
