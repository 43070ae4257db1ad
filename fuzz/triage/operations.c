#include "fuzz/triage/operations.h"

#include "core/ir/cfg.h"

#include <string.h>

static const IrOp carriers[] = {IR_RET,         IR_BR,           IR_PHI,         IR_STORE,
                                IR_GEP,         IR_BITCAST,      IR_INTTOPTR,    IR_PTRTOINT,
                                IR_INSERTVALUE, IR_EXTRACTVALUE, IR_UNREACHABLE, IR_FREEZE};

enum { UNCOMMON_WEIGHT = 4 };

// How little an operation says about a bug.
enum {
    COMMONPLACE = 1 << 0, // it is in every shader, as an operand or a user of whatever goes wrong
    WEAK = 1 << 1,        // it tells a bug only beside an uncommon operation
    FILLER = 1 << 2,      // the reducer puts it in the place of operations that only carry a value
    LANE_NUMBER = 1 << 3, // it stands for a divergent argument, where the stage has none
};

static const struct {
    unsigned roles;
    const char *names; // at any width
} minor_operations[] = {
    {COMMONPLACE,
     "sub mul and or xor shl lshr ashr select trunc zext sext load extractelement insertelement"},
    {COMMONPLACE | LANE_NUMBER, "amdgcn.workitem.id.x amdgcn.mbcnt.lo amdgcn.mbcnt.hi"},
    {COMMONPLACE | FILLER, "add icmp"},
    {FILLER, "fadd fmul"},
    {WEAK, "branch loop call fcmp"},
};

// Where a reduction could not drop one of these, the bug is in spilling, and the rest only fills registers.
static const char *const register_limits[] = {"amdgpu-num-sgpr", "amdgpu-num-vgpr"};

static bool is_carrier(IrOp op) {
    for (size_t i = 0; i < COUNT_OF(carriers); i++)
        if (carriers[i] == op)
            return true;
    return false;
}

static bool has_role(const char *name, unsigned roles) {
    size_t length = strcspn(name, ":");
    for (size_t i = 0; i < COUNT_OF(minor_operations); i++) {
        const char *word = minor_operations[i].roles & roles ? minor_operations[i].names : "";
        for (size_t size; (size = strcspn(word, " ")); word += size + (word[size] == ' '))
            if (size == length && !memcmp(word, name, size))
                return true;
    }
    return false;
}

// An uncommon operation is lowered apart for each width, so the width of its data is part of its name.
static const char *operation_name(Arena *arena, const IrValue *inst) {
    if (inst->op == IR_SWITCH && inst->blocks.count == 2) // a compare and a branch in one
        return "icmp";
    const char *name = ir_op_info(inst->op)->name;
    if (inst->op == IR_ATOMICRMW && inst->type.kind == TYPE_FLOAT && inst->atomic_op != RMW_XCHG)
        name =
            inst->atomic_op == RMW_FADD || inst->atomic_op == RMW_FSUB ? "atomicrmw.fadd" : "atomicrmw.fmin";
    if (inst->op == IR_CMPXCHG && inst->flags & IR_WEAK)
        name = "cmpxchg.weak";
    bool by_operand =
        inst->op == IR_FCMP || inst->op == IR_FPTOSI || inst->op == IR_FPTOUI || inst->op == IR_FPTRUNC;
    IrType type = by_operand ? inst->operands.items[0]->type : inst->type;
    bool usual = type.bits <= 1 || type.bits == 32 || inst->op == IR_CALL || inst->op == IR_BALLOT ||
                 inst->op == IR_WAVE_ICMP;
    if (type.format == FMT_BFLOAT && !has_role(name, COMMONPLACE))
        return arena_printf(arena, "%s:%s", name, ir_format(type)->suffix);
    return usual || has_role(name, COMMONPLACE) ? name : arena_printf(arena, "%s:%u", name, type.bits);
}

static void add_operations(Arena *arena, const IrFunction *function, StringList *names) {
    const IrCfg *cfg = ir_cfg(arena, function);
    for (size_t i = 0; i < COUNT_OF(register_limits); i++)
        if (ir_attribute(function, register_limits[i]))
            strings_add_once(arena, names, register_limits[i]);
    VEC_EACH (block, &function->blocks) {
        if (cfg->info[(*block)->id].loop)
            strings_add_once(arena, names, "loop");
        if ((*block)->last->blocks.count > 1)
            strings_add_once(arena, names, "branch");
        IR_EACH_INST (inst, *block) {
            if (is_carrier(inst->op))
                continue;
            strings_add_once(arena, names, operation_name(arena, inst));
        }
    }
}

const char *operations_of(Arena *arena, const Case *test) {
    StringList names = {0};
    if (test->module)
        VEC_EACH (function, &test->module->functions)
            if ((*function)->blocks.count && !(*function)->unsupported)
                add_operations(arena, *function, &names);
    strings_sort(&names);
    return join(arena, &names, " ");
}

static const char *family_of(Arena *arena, const char *name, bool distant_too) {
    size_t length = strcspn(name, ":");
    const IrFamilyInfo *family = ir_family_of(ir_intrinsic_named(name, length));
    bool grouped = family->lowered_as && (distant_too || !family->distant);
    return grouped ? arena_printf(arena, "%s%s", family->lowered_as, name + length) : name;
}

const char *operations_by_family(Arena *arena, const char *operations) {
    StringList names = split(arena, operations, " ");
    VEC_EACH (name, &names)
        *name = family_of(arena, *name, true);
    return join(arena, &names, " ");
}

static const char *without_roles(Arena *arena, const char *operations, unsigned roles) {
    StringList names = split(arena, operations, " "), kept = {0};
    VEC_EACH (name, &names)
        if (!has_role(*name, roles))
            strings_add_once(arena, &kept, family_of(arena, *name, false));
    return join(arena, &kept, " ");
}

static const char *uncommon(Arena *arena, const char *operations) {
    return without_roles(arena, operations, COMMONPLACE | WEAK);
}

bool operations_have_uncommon(const char *operations) {
    Arena *arena = arena_new();
    bool any = *uncommon(arena, operations);
    arena_free(arena);
    return any;
}

const char *operations_telling(Arena *arena, const char *operations) {
    return without_roles(arena, operations, *uncommon(arena, operations) ? COMMONPLACE : LANE_NUMBER);
}

static const char *at_any_width(Arena *arena, const char *operations) {
    StringList names = split(arena, operations, " "), kept = {0};
    VEC_EACH (name, &names)
        strings_add_once(arena, &kept, arena_strndup(arena, *name, strcspn(*name, ":")));
    return join(arena, &kept, " ");
}

const char *operations_core(Arena *arena, const char *operations) {
    return at_any_width(arena, operations_telling(arena, operations));
}

bool operations_have_core_of(Arena *arena, const char *whole, const char *part) {
    return operations_may_come_from(operations_by_family(arena, operations_core(arena, part)),
                                    at_any_width(arena, operations_by_family(arena, whole)));
}

bool operations_within(const char *part, const char *whole) {
    Arena *arena = arena_new();
    StringList wanted = split(arena, part, " "), present = split(arena, whole, " ");
    bool within = true;
    VEC_EACH (name, &wanted)
        within = within && strings_contain(&present, *name);
    arena_free(arena);
    return within;
}

bool operations_may_come_from(const char *reduced, const char *original) {
    Arena *arena = arena_new();
    StringList names = split(arena, reduced, " "), needed = {0};
    VEC_EACH (name, &names)
        if (!has_role(*name, FILLER))
            VEC_PUSH(arena, &needed, *name);
    bool within = operations_within(needed.count ? join(arena, &needed, " ") : reduced, original);
    arena_free(arena);
    return within;
}

double operations_likeness(const char *a, const char *b) {
    Arena *arena = arena_new();
    StringList names[] = {split(arena, operations_by_family(arena, a), " "),
                          split(arena, operations_by_family(arena, b), " ")};
    double shared = 0, all = 0;
    for (size_t side = 0; side < COUNT_OF(names); side++)
        VEC_EACH (name, &names[side]) {
            double weight = has_role(*name, COMMONPLACE | WEAK) ? 1 : UNCOMMON_WEIGHT;
            all += weight;
            shared += weight * strings_contain(&names[!side], *name);
        }
    arena_free(arena);
    return all > 0 ? shared / all : 1;
}
