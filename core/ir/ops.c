#include "core/ir/ops.h"

#include <ctype.h>
#include <string.h>

// The short names that the rows use.
enum {
    COMMUTES = OP_COMMUTES,
    MAY_TRAP = OP_MAY_TRAP,
    READS = OP_READS,
    EFFECT = OP_EFFECT,
    WAVE = OP_WAVE,
    PER_LANE = OP_PER_LANE,
    TERMINATOR = OP_TERMINATOR,
    LAUNCH = OP_LAUNCH,
    ROUNDS = OP_ROUNDS,
    ALIKE = OP_ALIKE,
    UNIFORM = OP_UNIFORM,
    UNIFORM_0 = OP_UNIFORM_0,
    UNIFORM_1 = OP_UNIFORM_1,
    INEXACT = OP_INEXACT,
    TAKES_SGPRS = OP_TAKES_SGPRS,
    MIXES = OP_MIXES,
    PAIRS = OP_PAIRS,
    WAVE32_ONLY = OP_WAVE32_ONLY,
    WAVE64_ONLY = OP_WAVE64_ONLY,
    REPLACED = OP_REPLACED,
};
enum { SWAPS = 1, DISTANT = 2 };

static const IrOpInfo infos[IR_OP_COUNT] = {
#define OP(id, name, form, since, family, traits, meaning) {name, form, since, IR_FAMILY_##family, traits},
#define INTRINSIC(id, name, signature, classes, suffix, since, chips, family, traits, uniformity, meaning) \
    {name, FORM_INTRINSIC, since, IR_FAMILY_##family, (traits) | (uniformity), signature, classes, suffix},
#include "core/ir/ops.def"
#undef OP
#undef INTRINSIC
};

static const IrFamilyInfo families[] = {
#define FAMILY(id, lowered_as, traits) {lowered_as, ((traits)&SWAPS) != 0, ((traits)&DISTANT) != 0},
#include "core/ir/families.def"
#undef FAMILY
};

const IrOpInfo *ir_op_info(IrOp op) {
    return &infos[op];
}

bool ir_op_has(IrOp op, unsigned any_of_traits) {
    return infos[op].traits & any_of_traits;
}

bool ir_op_fits_wave(IrOp op, unsigned wave_size) {
    return !ir_op_has(op, wave_size == 32 ? OP_WAVE64_ONLY : OP_WAVE32_ONLY);
}

bool ir_op_needs_uniform(IrOp op, unsigned index) {
    return index < 2 && ir_op_has(op, index ? OP_UNIFORM_1 : OP_UNIFORM_0);
}

bool ir_op_in(IrOp op, IrFamily family) {
    return infos[op].family == family;
}

const IrFamilyInfo *ir_family_of(IrOp op) {
    return &families[infos[op].family];
}

// Most names differ in length, and comparing those first keeps a search fast.
static const unsigned char name_lengths[IR_OP_COUNT] = {
#define OP(...) 0,
#define INTRINSIC(id, name, ...) sizeof(name) - 1,
#include "core/ir/ops.def"
#undef OP
#undef INTRINSIC
};

static IrOp named_from(IrOp first, const char *name, size_t length) {
    for (IrOp op = first; length && op < IR_OP_COUNT; op++)
        if (name_lengths[op] == length && !strncmp(infos[op].name, name, length))
            return op;
    return IR_UNKNOWN;
}

IrOp ir_intrinsic_named(const char *name, size_t length) {
    return named_from(0, name, length);
}

IrOp ir_next_namesake(IrOp op) {
    return named_from(op + 1, infos[op].name, name_lengths[op]);
}

static bool is_type_suffix(const char *word) {
    word += *word == 'b' && word[1] == 'f';
    return (*word && strchr("vifpa", *word) && isdigit((unsigned char)word[1])) || !strncmp(word, "sl_", 3) ||
           !strncmp(word, "s_", 2);
}

IrOp ir_intrinsic_called(const char *name, size_t length) {
    for (;;) {
        IrOp op = ir_intrinsic_named(name, length);
        const char *dot = memrchr(name, '.', length);
        if (op != IR_UNKNOWN || !dot || !is_type_suffix(dot + 1))
            return op;
        length = (size_t)(dot - name);
    }
}
