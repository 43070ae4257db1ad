// Measures how many small mistakes in machine code the oracles notice:
//
//   sensitivity_bench [BACKEND [SHADERS [LLC-FLAG]...]]
//
// It compiles a campaign's shaders, keeps those that pass, changes one opcode, register or constant at a
// time, and checks them again. Changes that happen to keep the meaning count as missed, so the shares are
// lower bounds. A change that a shader's own input sets miss is tried on many more, which shows how many of
// the misses are within reach. Waits are left alone. With $SHOW_MISSED set, it lists the misses.
#include "core/support/rng.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/trial.h"
#include "oracle/judge.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHADERS_PER_TARGET = 4, CHANGES_PER_KIND = 2, MAX_DRAWS = 200, THOROUGH_INPUT_SETS = 256 };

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
    if (!operand || inst->family == FAMILY_SOPP)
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
    unsigned made, caught, caught_later;
} Score;

typedef struct {
    const Case *test;
    Case thorough; // the same, with many more input sets
    const Program *program;
    JudgeOptions options;
} Subject;

static Judgement judge_subject(Arena *arena, const Subject *subject, const Case *test) {
    return judge(arena, test, subject->program, &subject->options);
}

// Only the comparison counts: the verifier would flag many changes for a missing wait, whatever they compute.
static void try_change(Mutator *mutator, Change *change, const Subject *subject, Score *score) {
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        Inst *inst = (Inst *)any_inst(mutator), original = *inst;
        inst->operands = arena_copy(mutator->arena, inst->operands, inst->operand_count * sizeof(Operand));
        const char *description = strstr(inst->mnemonic, "s_wait") ? NULL : change(mutator, inst);
        Judgement first =
            description ? judge_subject(mutator->arena, subject, subject->test) : (Judgement){0};
        bool counts = description && (first.defects.count || !first.unsupported);
        bool later = counts && !first.defects.count &&
                     judge_subject(mutator->arena, subject, &subject->thorough).defects.count;
        *inst = original;
        if (!counts)
            continue;
        *score =
            (Score){score->made + 1, score->caught + (first.defects.count > 0), score->caught_later + later};
        if (!first.defects.count && getenv("SHOW_MISSED"))
            printf("%s: %s  ->  %s\n", later ? "late" : "missed", inst->text, description);
        return;
    }
}

static void measure_shader(Arena *arena, const Trial *trial, int release, uint64_t seed, Score *scores) {
    const Case *test = trial->judged;
    Subject subject = {test, *test, trial->compiled.program, {release}};
    subject.thorough.inputs = gen_inputs(arena, test->entry, &test->target, seed, THOROUGH_INPUT_SETS);
    if (judge_subject(arena, &subject, &subject.thorough).defects.count)
        return;
    Mutator mutator = {arena_new(), rng_new(seed), program_find(subject.program, test->entry->name)};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (int change = 0; change < CHANGES_PER_KIND; change++)
            try_change(&mutator, kinds[kind].change, &subject, &scores[kind]);
    arena_free(mutator.arena);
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
    for (unsigned i = 0; i < SHADERS_PER_TARGET; i++)
        if (trials[i].outcome == OUTCOME_PASS)
            measure_shader(arena, &trials[i], info->release, group * SHADERS_PER_TARGET + i, scores);
    return true;
}

static void print_score(const char *name, Score score) {
    double percent = score.made ? 100.0 / score.made : 0;
    printf("%-9s %6u changes, %5.1f%% caught, %5.1f%% more with %d further input sets\n", name, score.made,
           score.caught * percent, score.caught_later * percent, THOROUGH_INPUT_SETS);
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
        total = (Score){total.made + scores[kind].made, total.caught + scores[kind].caught,
                        total.caught_later + scores[kind].caught_later};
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
