#include "oracle/cache_policy.h"

#include "core/case/cache_bits.h"
#include "core/ir/build.h"
#include "core/ir/edit.h"
#include "core/ir/signature.h"

enum { HINT_NON_TEMPORAL = 1, HINT_LAST_USE = 3, SCALAR_HINTS = 4 };

// As an instruction's modifiers hold them: `dlc` is also sc1, and before gfx12 the hint is slc.
typedef struct {
    bool glc, dlc, unorm;
    unsigned hint, scope;
} Policy;

static bool writes(const IrValue *call) {
    return ir_op_has(call->op, OP_EFFECT);
}

static unsigned cache_operand(const IrValue *call) {
    if (!ir_op_has(call->op, OP_READS | OP_EFFECT))
        return 0;
    if (ir_is_image(call->op))
        return (unsigned)call->operands.items[ir_image_operands(call->op, call->image).cache]->bits;
    IrParts parts = ir_parts(call);
    return ir_part_constant(&parts, PART_CACHE);
}

// Only the bits that such an instruction has on this chip, and that are not the compiler's to choose.
static Policy policy_of(const Chip *chip, const IrValue *call) {
    unsigned bits = cache_operand(call);
    bool is_scalar = call->op == IR_S_BUFFER_LOAD, is_atomic = writes(call) && call->type.kind != TYPE_VOID;
    if (chip->generation >= GFX12) {
        unsigned hint = bits & (is_atomic ? CACHE_ATOMIC_NT | CACHE_ATOMIC_CASCADE : CACHE_HINT);
        return (Policy){.hint = is_scalar && hint >= SCALAR_HINTS ? 0 : hint,
                        .scope = bits >> CACHE_SCOPE_SHIFT & 3};
    }
    return (Policy){.glc = bits & CACHE_GLC && !is_atomic && (!is_scalar || chip->generation >= GFX8),
                    .dlc = CHIP_HAS(chip, 94X)
                               ? bits & CACHE_SC1 && !is_scalar
                               : bits & CACHE_DLC && !is_atomic && chip->generation >= GFX10_1,
                    .unorm = ir_is_image(call->op) && writes(call),
                    .hint = bits & CACHE_SLC && !is_scalar};
}

// The name of a field in which the instruction falls short, or NULL. A compiler may add bits and widen the
// scope. Metadata, which we do not keep, can replace a hint by one of two others.
static const char *lacked_by(const Chip *chip, const Inst *inst, Policy policy) {
    bool is_94x = CHIP_HAS(chip, 94X) && inst->is.family != FAMILY_SMEM;
    unsigned hint = inst_modifier(inst, MOD_HINT, 0);
    if (policy.glc && !inst_has_modifier(inst, MOD_GLC))
        return is_94x ? "sc0" : "glc";
    if (policy.dlc && !inst_has_modifier(inst, MOD_DLC))
        return is_94x ? "sc1" : "dlc";
    if (policy.hint && hint != policy.hint && hint != HINT_NON_TEMPORAL && hint != HINT_LAST_USE)
        return chip->generation >= GFX12 ? "th" : is_94x ? "nt" : "slc";
    if (policy.scope > (unsigned)inst_modifier(inst, MOD_SCOPE, SCOPE_CU))
        return "scope";
    return policy.unorm && !inst_has_modifier(inst, MOD_UNORM) ? "unorm" : NULL;
}

static bool is_settled(const SettledPolicies *settled, const IrValue *call) {
    return map_get(&settled->calls, (uintptr_t)call);
}

bool has_unsettled_policy(const SettledPolicies *settled, const Chip *chip, const Expectation *expected) {
    const IrValue *last = NULL;
    for (; expected; expected = expected->next_wave) {
        VEC_EACH (contact, &expected->seen.contacts) {
            if (contact->call != last && !is_settled(settled, contact->call) &&
                lacked_by(chip, &(Inst){0}, policy_of(chip, contact->call)))
                return true;
            last = contact->call;
        }
    }
    return false;
}

typedef VEC(const Contact *) ContactList;

static Map contacts_by_place(Arena *arena, const EmuRun *run) {
    Map places = {0};
    for (; run; run = run->next_wave) {
        VEC_EACH (contact, &run->seen.contacts) {
            ContactList *list = map_get(&places, contact->place);
            if (!list)
                map_put(arena, &places, contact->place, list = ARENA_NEW(arena, ContactList));
            if (!list->count || list->items[list->count - 1]->inst != contact->inst)
                VEC_PUSH(arena, list, contact);
        }
    }
    return places;
}

static Defect describe(Arena *arena, const IrValue *call, const Contact *by, const char *field) {
    Defect defect = defect_new(DEFECT_PROPERTY, "cache-policy",
                               arena_printf(arena, "%s lacks the `%s` of its llvm.%s", by->inst->mnemonic,
                                            field, ir_op_info(call->op)->name));
    defect.inst = by->site;
    return defect;
}

// One instruction with the bits at one of its places settles a call, since a compiler may narrow it, or leave
// an atomic to a single lane.
DroppedPolicyList find_dropped_policies(const Comparison *c, SettledPolicies *settled) {
    const Chip *chip = c->target->chip;
    Map places = contacts_by_place(c->arena, c->actual), suspected = {0};
    DroppedPolicyList suspects = {0}, dropped = {0};
    for (const Expectation *wave = c->expected; wave; wave = wave->next_wave) {
        VEC_EACH (contact, &wave->seen.contacts) {
            const IrValue *call = contact->call;
            const ContactList *others = map_get(&places, contact->place);
            for (size_t i = 0; others && i < others->count && !is_settled(settled, call); i++) {
                const Contact *other = others->items[i];
                if (inst_has(other->inst, IS_STORE | IS_ATOMIC) != writes(call))
                    continue;
                const char *field = lacked_by(chip, other->inst, policy_of(chip, call));
                if (!field) {
                    map_put(settled->arena, &settled->calls, (uintptr_t)call, settled);
                } else if (!map_get(&suspected, (uintptr_t)call)) {
                    map_put(c->arena, &suspected, (uintptr_t)call, settled);
                    VEC_PUSH(c->arena, &suspects,
                             (DroppedPolicy){call, describe(c->arena, call, other, field)});
                }
            }
        }
    }
    VEC_EACH (suspect, &suspects)
        if (!is_settled(settled, suspect->call))
            VEC_PUSH(c->arena, &dropped, *suspect);
    return dropped;
}

const IrFunction *without_call(Arena *arena, const IrFunction *entry, const IrValue *call) {
    IrModule *module = ir_clone(arena, entry->parent);
    IrFunction *function = ir_find_function(module, call->parent->parent->name);
    IrValue *twin = function->blocks.items[call->parent->id]->first;
    for (const IrValue *inst = call->parent->first; inst != call; inst = inst->next)
        twin = twin->next;
    if (twin->type.kind != TYPE_VOID)
        ir_replace_uses(function, twin, ir_zero(module, twin->type));
    ir_remove(twin);
    ir_number(function);
    return ir_find_function(module, entry->name);
}
