// Measures how many small mistakes in machine code the oracles notice:
//
//   sensitivity_bench [BACKEND [SHADERS [LLC-FLAG]...]]
//
// It compiles a campaign's shaders, keeps those that pass, changes one opcode, register or constant at a
// time, and checks them again. Changes that happen to keep the meaning count as missed, so the shares are
// lower bounds. Waits and other instructions that only affect timing are left alone. With $SHOW_MISSED set,
// it lists the changes that were missed.
#include "core/support/rng.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/trial.h"
#include "oracle/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHADERS_PER_TARGET = 4, CHANGES_PER_KIND = 4, MAX_DRAWS = 200 };

typedef struct {
    Arena *arena;
    Rng rng;
    const MachineFunction *function;
} Mutator;

// Edits `inst` and says how, or returns NULL if this kind of change does not suit it.
typedef const char *Change(Mutator *mutator, Inst *inst);

static const Inst *any_inst(Mutator *mutator) {
    return &mutator->function->insts.items[rng_below(&mutator->rng, mutator->function->insts.count)];
}

static bool same_shape(const OpcodeInfo *a, const OpcodeInfo *b) {
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        if (operand_type_bits(a->sources[i]) != operand_type_bits(b->sources[i]))
            return false;
    uint32_t shaping =
        ~(uint32_t)(TRAIT_SATURATES | TRAIT_MIN_MAX | TRAIT_KEEPS_HALF | TRAIT_FLUSHES | TRAIT_NONZERO);
    return a->spellings[0] == b->spellings[0] && !((a->traits ^ b->traits) & shaping) &&
           operand_type_bits(a->result) == operand_type_bits(b->result);
}

static bool is_conditional_branch(Opcode opcode) {
    return starts_with(opcode_info(opcode)->spellings, "s_cbranch_");
}

static const char *change_opcode(Mutator *mutator, Inst *inst) {
    static const char *const conditions[] = {"lt", "eq", "le", "gt", "lg", "ge"};
    const OpcodeInfo *info = opcode_info(inst->opcode);
    if (info->traits & TRAIT_COMPARE) {
        int old = opcode_condition(inst->mnemonic);
        int head = 3 + (int)strcspn(inst->mnemonic + 2, "_");
        inst->mnemonic = arena_printf(mutator->arena, "%.*s%s%s", head, inst->mnemonic,
                                      RNG_PICK(&mutator->rng, conditions), strrchr(inst->mnemonic, '_'));
        return opcode_condition(inst->mnemonic) != old ? inst->mnemonic : NULL;
    }
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        Opcode other = rng_between(&mutator->rng, 1, OPC_COUNT - 1);
        bool suits = info->result == AS_NO
                         ? is_conditional_branch(inst->opcode) && is_conditional_branch(other)
                         : same_shape(info, opcode_info(other));
        if (suits && other != inst->opcode) {
            inst->opcode = other;
            return opcode_info(other)->spellings;
        }
    }
    return NULL;
}

static Operand *any_operand(Mutator *mutator, const Inst *inst, OperandKind kind) {
    Operand *operand =
        inst->operand_count ? &inst->operands[rng_below(&mutator->rng, inst->operand_count)] : NULL;
    return operand && operand->kind == kind ? operand : NULL;
}

// The new register is another that the function uses, as a mistake in allocation would give.
static const char *change_register(Mutator *mutator, Inst *inst) {
    Operand *operand = any_operand(mutator, inst, OPERAND_REG);
    for (int draw = 0; operand && draw < MAX_DRAWS; draw++) {
        const Operand *other = any_operand(mutator, any_inst(mutator), OPERAND_REG);
        if (other && other->reg != operand->reg && other->count == operand->count &&
            other->reg / REG_VGPR == operand->reg / REG_VGPR) {
            operand->reg = other->reg;
            return arena_printf(mutator->arena, "operand %td to register %u", operand - inst->operands,
                                other->reg % REG_VGPR);
        }
    }
    return NULL;
}

static const char *change_constant(Mutator *mutator, Inst *inst) {
    Operand *operand = any_operand(mutator, inst, OPERAND_INT);
    if (!operand || inst->family == FAMILY_SOPP || strstr(inst->mnemonic, "s_wait"))
        return NULL;
    operand->value ^= 1 << rng_below(&mutator->rng, operand->flags & OPERAND_LITERAL ? 16 : 5);
    return arena_printf(mutator->arena, "operand %td to %#x", operand - inst->operands,
                        (unsigned)operand->value);
}

static const struct {
    const char *name;
    Change *change;
} kinds[] = {{"opcode", change_opcode}, {"register", change_register}, {"constant", change_constant}};

typedef struct {
    unsigned made, caught;
} Score;

// Only the comparison counts: the verifier would flag many changes for a missing wait, whatever they compute.
static void try_change(Mutator *mutator, Change *change, const Trial *trial, int release, Score *score) {
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        Inst *inst = (Inst *)any_inst(mutator), original = *inst;
        inst->operands = arena_copy(mutator->arena, inst->operands, inst->operand_count * sizeof(Operand));
        const char *description = change(mutator, inst);
        Judgement judgement = {0};
        if (description)
            judgement =
                judge(mutator->arena, trial->judged, trial->compiled.program, &(JudgeOptions){release});
        *inst = original;
        if (!description || (judgement.unsupported && !judgement.defects.count))
            continue;
        score->made++;
        score->caught += judgement.defects.count > 0;
        if (!judgement.defects.count && getenv("SHOW_MISSED"))
            printf("missed: %s  ->  %s\n", inst->text, description);
        return;
    }
}

static bool measure_target(Arena *arena, const Rotation *rotation, unsigned group, Score *scores,
                           Error *error) {
    const BackendInfo *info = backend_info(rotation->backend);
    GenOptions options = {rotation_target(rotation, group), info->release, info->native};
    Case *cases[SHADERS_PER_TARGET];
    Trial trials[SHADERS_PER_TARGET];
    for (unsigned i = 0; i < SHADERS_PER_TARGET; i++)
        cases[i] = rotation_case(arena, &options, rotation->seed, group * SHADERS_PER_TARGET + i);
    if (!trial_run(arena, rotation->backend, cases, SHADERS_PER_TARGET, &(TrialOptions){0}, trials, error))
        return false;
    for (unsigned i = 0; i < SHADERS_PER_TARGET; i++) {
        if (trials[i].outcome != OUTCOME_PASS)
            continue;
        Mutator mutator = {arena_new(), rng_new(group * SHADERS_PER_TARGET + i),
                           program_find(trials[i].compiled.program, trials[i].judged->entry->name)};
        for (unsigned change = 0; change < CHANGES_PER_KIND * COUNT_OF(kinds); change++) {
            size_t kind = change % COUNT_OF(kinds);
            try_change(&mutator, kinds[kind].change, &trials[i], info->release, &scores[kind]);
            arena_reset(mutator.arena);
        }
        arena_free(mutator.arena);
    }
    return true;
}

static void print_score(const char *name, Score score) {
    printf("%-9s %6u of %6u caught  %5.1f%%\n", name, score.caught, score.made,
           score.made ? 100.0 * score.caught / score.made : 0);
}

int main(int argc, char **argv) {
    Arena *arena = arena_new(), *scratch = arena_new();
    Error error = {"unknown flag"};
    TargetFlags flags = {0};
    Rotation rotation;
    Score scores[COUNT_OF(kinds)] = {{0}}, total = {0};
    unsigned shaders = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1000;
    Backend *backend = backend_open(argc > 1 ? argv[1] : "llvm", &(BackendOptions){0}, &error);
    bool ok = backend;
    for (int i = 3; ok && i < argc; i++)
        ok = target_flags_parse(arena, &flags, argv[i], &error) == FLAG_TAKEN;
    ok = ok && rotation_open(arena, backend, &flags, 1, &rotation, &error);
    for (unsigned group = 0; ok && group < shaders / SHADERS_PER_TARGET; group++) {
        ok = measure_target(scratch, &rotation, group, scores, &error);
        arena_reset(scratch);
    }
    for (size_t kind = 0; ok && kind < COUNT_OF(kinds); kind++) {
        print_score(kinds[kind].name, scores[kind]);
        total = (Score){total.made + scores[kind].made, total.caught + scores[kind].caught};
    }
    if (ok)
        print_score("all", total);
    else
        fprintf(stderr, "sensitivity_bench: %s\n", error.message);
    if (backend)
        backend_close(backend);
    arena_free(scratch);
    arena_free(arena);
    return !ok;
}
