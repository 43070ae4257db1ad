// Measures how many small mistakes in machine code the oracles notice:
//
//   sensitivity_bench [BACKEND [SHADERS [--features=LIST] [LLC-FLAG]...]]
//
// It compiles a campaign's shaders, keeps those that pass, changes one opcode, register or constant at a
// time, and checks them again. Changes that happen to keep the meaning count as missed, so the shares are
// lower bounds. The last line, "unproven", leaves out the few kinds that provably do. Waits are left alone.
// The lines after it are further changes of opcode, each in one sort of instruction.
//
// With $SHOW_MISSED set, it lists the misses. With $THOROUGH set, a change that a shader's own input sets
// miss is tried on many more, which shows how many of the misses are within reach.
#include "core/isa/matrix.h"
#include "core/support/rng.h"
#include "fuzz/campaign/rotation.h"
#include "fuzz/trial.h"
#include "oracle/emu/meaning.h"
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

static bool same_shape(const InstRow *a, const InstRow *b) {
    for (unsigned i = 0; i < MAX_SOURCES; i++)
        if (operand_type_bits(a->sources[i]) != operand_type_bits(b->sources[i]))
            return false;
    Properties shaping = CHAINED | ACCUMULATES | IS_PACKED | IS_MIXED | HAS_CONDITION | KEEPS_DENORMALS |
                         HIGH_HALF | SAVES_EXEC | UPDATES_EXEC | IS_LOAD | IS_STORE | IS_ATOMIC |
                         TWO_ADDRESSES | STRIDE_64;
    return a->id[0] == b->id[0] && (a->form == INST_MATRIX) == (b->form == INST_MATRIX) &&
           !((a->properties ^ b->properties) & shaping) &&
           operand_type_bits(a->result) == operand_type_bits(b->result);
}

static bool is_conditional_branch(const InstRow *row) {
    return row->properties & IS_BRANCH && row->form != INST_JUMP;
}

// Few matrix operations can take the place of another, and judging is a slow way to find that out.
static bool has_same_tiles(const Inst *inst, Opcode opcode) {
    Inst changed = *inst;
    changed.is.opcode = opcode;
    changed.is.row = opcode_row(opcode);
    const MatrixRow *a = matrix_row(inst), *b = matrix_row(&changed);
    return a->m == b->m && a->n == b->n && a->is_mfma == b->is_mfma && a->sparse == b->sparse &&
           a->scale_span == b->scale_span;
}

static const char *change_opcode(Mutator *mutator, Inst *inst) {
    const InstRow *row = inst->is.row;
    if (inst_has(inst, HAS_CONDITION)) {
        uint8_t old = inst->is.condition;
        inst->is.condition = rng_between(&mutator->rng, IS_LESS, IS_EQUAL | IS_GREATER);
        return inst->is.condition != old ? arena_printf(mutator->arena, "condition %u", inst->is.condition)
                                         : NULL;
    }
    for (int draw = 0; inst->is.opcode && draw < MAX_DRAWS; draw++) {
        Opcode opcode = rng_between(&mutator->rng, 1, OPC_COUNT - 1);
        const InstRow *other = opcode_row(opcode);
        bool suits = row->result == AS_NO ? is_conditional_branch(row) && is_conditional_branch(other)
                                          : same_shape(row, other);
        if (suits && other != row && (row->form != INST_MATRIX || has_same_tiles(inst, opcode))) {
            inst->is.properties = (inst->is.properties & ~row->properties) | other->properties;
            inst->is.opcode = opcode;
            inst->is.row = other;
            return other->id;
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
    if (!operand || inst->is.family == FAMILY_SOPP)
        return NULL;
    operand->value ^= 1 << rng_below(&mutator->rng, operand->flags & OPERAND_LITERAL ? 16 : 5);
    return arena_printf(mutator->arena, "operand %td to %#x", operand - inst->operands,
                        (unsigned)operand->value);
}

typedef enum { ANY_SORT, FLOAT_SORT, CONVERSION_SORT, DOT_SORT, MATRIX_SORT } Sort;

static Sort sort_of(const Inst *inst) {
    const InstRow *row = inst->is.row;
    bool computes = inst->is.family == FAMILY_VALU || inst->is.family == FAMILY_SALU;
    return row->form == INST_MATRIX                             ? MATRIX_SORT
           : row->form == INST_DOT                              ? DOT_SORT
           : strstr(inst->mnemonic, "_cvt_")                    ? CONVERSION_SORT
           : computes && operand_type_is_float(row->sources[0]) ? FLOAT_SORT
                                                                : ANY_SORT;
}

typedef struct {
    const char *name;
    Change *change;
    Sort sort;
} Kind;

static const Kind kinds[] = {
    {"opcode", change_opcode},
    {"register", change_register},
    {"constant", change_constant},
    {"float", change_opcode, FLOAT_SORT},
    {"convert", change_opcode, CONVERSION_SORT},
    {"dot", change_opcode, DOT_SORT},
    {"matrix", change_opcode, MATRIX_SORT},
};

// Whether SCC is surely overwritten before anything reads it. Any branch counts as a reader.
static bool scc_is_dead_after(const MachineFunction *function, const Inst *inst) {
    while (++inst < function->insts.items + function->insts.count) {
        Properties traits = inst->is.properties;
        if (inst->target != NO_INST || (inst->is.family == FAMILY_SALU && traits & READS_FLAG))
            return false;
        if (inst->is.family == FAMILY_SALU && traits & (WRITES_FLAG | TESTS_RESULT))
            return true;
    }
    return true;
}

// Whether an operation with one source turns this constant into itself, as many do with 0.
static bool leaves_unchanged(Opcode opcode, int64_t value) {
    Meaning *meaning = scalar_meanings[opcode]    ? scalar_meanings[opcode]
                       : integer_meanings[opcode] ? integer_meanings[opcode]
                                                  : float_meanings[opcode];
    const InstRow *info = opcode_row(opcode);
    if (!meaning || info->properties & IS_INDEXED || operand_type_bits(info->result) < 32)
        return false;
    uint32_t in[2] = {(uint32_t)value, (uint32_t)(value >> 32)}, out[2] = {0, in[1]}, flag = 0;
    Lanes lanes = {{in, in, in}, {in + 1, in + 1, in + 1}, out, out + 1, &flag, .count = 1};
    meaning(&lanes);
    return out[0] == in[0] && out[1] == in[1];
}

// Only what follows from the one instruction, and from SCC being dead. Most equivalent changes are not found.
static bool keeps_meaning(const MachineFunction *function, const Inst *old, const Inst *inst) {
    const Operand *before = &old->operands[old->operand_count - 1],
                  *after = &inst->operands[old->operand_count - 1];
    bool constant = old->operand_count && before->kind == OPERAND_INT;
    if (old->is.opcode == inst->is.opcode) {
        enum { FIELD_WIDTH = 0x7f0000 };
        uint64_t flipped = constant ? (uint64_t)(before->value ^ after->value) : 0;
        bool scalar_field = old->is.opcode == OPC_S_BFE_U32 || old->is.opcode == OPC_S_BFE_I32;
        return flipped && scalar_field && !(flipped & (FIELD_WIDTH | 31));
    }
    bool sets_scc = old->is.family == FAMILY_SALU && inst->is.properties & (WRITES_FLAG | TESTS_RESULT);
    if (sets_scc && !scc_is_dead_after(function, inst))
        return false;
    if (old->is.opcode == OPC_S_MOV_B32 || old->is.opcode == OPC_S_MOV_B64 || old->is.opcode == OPC_V_MOV_B32)
        return constant && leaves_unchanged(inst->is.opcode, before->value);
    return (old->is.opcode == OPC_S_ADD_I32 && inst->is.opcode == OPC_S_ADD_U32) ||
           (old->is.opcode == OPC_S_SUB_I32 && inst->is.opcode == OPC_S_SUB_U32);
}

typedef struct {
    unsigned made, caught, caught_later, equivalent, illegal;
} Score;

static void add_score(Score *sum, Score part) {
    *sum = (Score){sum->made + part.made, sum->caught + part.caught, sum->caught_later + part.caught_later,
                   sum->equivalent + part.equivalent, sum->illegal + part.illegal};
}

typedef struct {
    const Case *test;
    Case thorough; // the same, with many more input sets
    const Program *program;
    JudgeOptions options;
} Subject;

static Judgement judge_subject(Arena *arena, const Subject *subject, const Case *test) {
    return judge(arena, test, subject->program, &subject->options);
}

// The verifier is counted apart, as it flags a change for a missing wait whatever that computes.
static void try_change(Mutator *mutator, const Kind *kind, const Subject *subject, Score *score) {
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        Inst *inst = (Inst *)any_inst(mutator), original = *inst;
        if (kind->sort && sort_of(inst) != kind->sort)
            continue;
        inst->operands = arena_copy(mutator->arena, inst->operands, inst->operand_count * sizeof(Operand));
        const char *description = strstr(inst->mnemonic, "s_wait") ? NULL : kind->change(mutator, inst);
        Judgement first =
            description ? judge_subject(mutator->arena, subject, subject->test) : (Judgement){0};
        bool counts = description && (first.defects.count || !first.unsupported);
        bool missed = counts && !first.defects.count;
        bool later = missed && subject->thorough.inputs.count &&
                     judge_subject(mutator->arena, subject, &subject->thorough).defects.count;
        bool equivalent = missed && keeps_meaning(mutator->function, &original, inst);
        bool illegal =
            missed && verify_program(mutator->arena, subject->program, &(VerifyOptions){0}).defects.count;
        *inst = original;
        if (!counts)
            continue;
        add_score(score, (Score){1, !missed, later, equivalent, illegal});
        if (missed && getenv("SHOW_MISSED"))
            printf("%s %s: %s  ->  %s\n", kind->name,
                   later        ? "late"
                   : equivalent ? "equivalent"
                                : "missed",
                   inst->text, description);
        return;
    }
}

static void measure_shader(Arena *arena, const Trial *trial, const Capabilities *compiler, uint64_t seed,
                           Score *scores) {
    const Case *test = trial->judged;
    Subject subject = {test, *test, trial->compiled.program, {compiler}};
    subject.thorough.inputs =
        gen_inputs(arena, test->entry, &test->target, seed, getenv("THOROUGH") ? THOROUGH_INPUT_SETS : 0);
    if (judge_subject(arena, &subject, &subject.thorough).defects.count)
        return;
    Mutator mutator = {arena_new(), rng_new(seed), program_find(subject.program, test->entry->name)};
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++)
        for (int change = 0; change < CHANGES_PER_KIND; change++)
            try_change(&mutator, &kinds[kind], &subject, &scores[kind]);
    arena_free(mutator.arena);
}

static bool measure_target(Arena *arena, const Rotation *rotation, FeatureChoice features, unsigned group,
                           Score *scores, Error *error) {
    const BackendInfo *info = backend_info(rotation->backend);
    GenOptions options = {rotation_target(rotation, group), info->capabilities, .features = features};
    Case *cases[SHADERS_PER_TARGET];
    Trial trials[SHADERS_PER_TARGET];
    for (unsigned i = 0; i < SHADERS_PER_TARGET; i++)
        cases[i] = rotation_case(arena, &options, rotation->seed, group * SHADERS_PER_TARGET + i);
    if (!trial_run(arena, rotation->backend, cases, SHADERS_PER_TARGET, &(TrialOptions){0}, trials, error))
        return false;
    for (unsigned i = 0; i < SHADERS_PER_TARGET; i++)
        if (trials[i].outcome == OUTCOME_PASS)
            measure_shader(arena, &trials[i], &info->capabilities, group * SHADERS_PER_TARGET + i, scores);
    return true;
}

static void print_score(const char *name, Score score) {
    double percent = score.made ? 100.0 / score.made : 0;
    printf("%-9s %6u changes, %5.1f%% caught, %5.1f%% with the verifier", name, score.made,
           score.caught * percent, (score.caught + score.illegal) * percent);
    if (getenv("THOROUGH"))
        printf(", %5.1f%% more with %d further input sets", score.caught_later * percent,
               THOROUGH_INPUT_SETS);
    putchar('\n');
}

static void print_scores(const Score *scores) {
    Score total = {0};
    size_t kind = 0;
    for (; kinds[kind].sort == ANY_SORT; kind++) {
        print_score(kinds[kind].name, scores[kind]);
        add_score(&total, scores[kind]);
    }
    print_score("all", total);
    total.made -= total.equivalent;
    print_score("unproven", total);
    for (; kind < COUNT_OF(kinds); kind++)
        print_score(kinds[kind].name, scores[kind]);
}

int main(int argc, char **argv) {
    Arena *arena = arena_new(), *scratch = arena_new();
    Error error = {"unknown flag"};
    TargetFlags flags = {0};
    Rotation rotation;
    Score scores[COUNT_OF(kinds)] = {{0}};
    unsigned shaders = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1000;
    Backend *backend = backend_open(argc > 1 ? argv[1] : "llvm", &(BackendOptions){0}, &error);
    bool ok = backend;
    FeatureChoice features = {0};
    for (int i = 3; ok && i < argc; i++) {
        const char *list = after_prefix(argv[i], "--features=");
        ok = list ? features_parse(list, &features, &error)
                  : target_flags_parse(arena, &flags, argv[i], &error) == FLAG_TAKEN;
    }
    ok = ok && rotation_open(arena, backend, &flags, 1, &rotation, &error);
    for (unsigned group = 0; ok && group < shaders / SHADERS_PER_TARGET; group++) {
        ok = measure_target(scratch, &rotation, features, group, scores, &error);
        arena_reset(scratch);
    }
    if (ok)
        print_scores(scores);
    else
        fprintf(stderr, "sensitivity_bench: %s\n", error.message);
    if (backend)
        backend_close(backend);
    arena_free(scratch);
    arena_free(arena);
    return !ok;
}
