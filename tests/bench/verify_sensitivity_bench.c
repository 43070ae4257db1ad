// How many missing waits the verifier notices. Takes a compiler's assembly files, and deletes or weakens one
// counter wait or s_nop at a time. With --missed, it prints each change that went unnoticed.
//
//   bench_verify_sensitivity_bench [--missed] FILE.s...
#include "core/isa/assembly.h"
#include "core/support/file.h"
#include "oracle/verify/step.h"
#include "oracle/verify/verify.h"

#include <stdio.h>
#include <string.h>

typedef enum { DELETE_WAIT, WEAKEN_WAIT, DELETE_NOP, WEAKEN_NOP, CHANGE_COUNT } Change;
typedef enum { AS_ERROR, AS_ADVISORY, MISSED, NOTICE_COUNT } Notice;

static const char *const change_names[] = {"delete a wait", "weaken a wait", "delete an s_nop",
                                           "weaken an s_nop"};

typedef struct {
    bool show_missed;
    unsigned counts[CHANGE_COUNT][NOTICE_COUNT];
    const Program *program;
    const MachineFunction *function;
    size_t before[2]; // defects in the unchanged function, by Severity
} Bench;

static void count_defects(Arena *arena, const Program *program, const MachineFunction *function,
                          size_t counts[2]) {
    Verification result = {0};
    verify_function(arena, program, function, &(VerifyOptions){.advisory = true}, &result);
    counts[SEVERITY_ERROR] = counts[SEVERITY_ADVISORY] = 0;
    VEC_EACH (defect, &result.defects)
        counts[defect->severity]++;
}

// Deletes the instruction at `index`, or with `increase` adds that to its number.
static void try_change(Bench *bench, Change change, size_t index, int increase) {
    Arena *arena = arena_new();
    MachineFunction changed = *bench->function;
    Inst *insts = changed.insts.items =
        arena_copy(arena, changed.insts.items, changed.insts.count * sizeof(Inst));
    Inst original = insts[index];
    if (increase) {
        insts[index].operands =
            arena_copy(arena, original.operands, original.operand_count * sizeof(Operand));
        insts[index].operands[original.operand_count - 1].value += increase;
    } else {
        memmove(&insts[index], &insts[index + 1], (--changed.insts.count - index) * sizeof(Inst));
        VEC_EACH (inst, &changed.insts)
            inst->target -= inst->target > (int32_t)index;
    }
    size_t after[2];
    count_defects(arena, bench->program, &changed, after);
    Notice notice = after[SEVERITY_ERROR] > bench->before[SEVERITY_ERROR]         ? AS_ERROR
                    : after[SEVERITY_ADVISORY] > bench->before[SEVERITY_ADVISORY] ? AS_ADVISORY
                                                                                  : MISSED;
    bench->counts[change][notice]++;
    if (notice == MISSED && bench->show_missed)
        printf("%s:%u: %s (%+d): %s\n", bench->program->path, original.line, change_names[change], increase,
               original.text);
    arena_free(arena);
}

// Lets one more operation be pending on each counter that the step waits for.
static void weaken_wait(Bench *bench, const Step *step, size_t index) {
    bool gfx11 = bench->program->chip->generation >= GFX11;
    const int packed[COUNTER_COUNT] = {[COUNTER_VM] = gfx11                                ? 1 << 10
                                                      : step->waits[COUNTER_VM] % 16 == 15 ? (1 << 14) - 15
                                                                                           : 1,
                                       [COUNTER_EXP] = gfx11 ? 1 : 1 << 4,
                                       [COUNTER_LGKM] = gfx11 ? 1 << 4 : 1 << 8};
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        bool upper = ends_with(step->inst->mnemonic, "cnt_dscnt") && counter != COUNTER_LGKM;
        int increase = string_equal(step->inst->mnemonic, "s_waitcnt") ? packed[counter] : upper ? 1 << 8 : 1;
        if (step->waits[counter] < counter_limit(counter, bench->program->chip->generation) && increase &&
            step->inst->operand_count)
            try_change(bench, WEAKEN_WAIT, index, increase);
    }
}

static void measure_function(Arena *arena, Bench *bench, const MachineFunction *function) {
    bench->function = function;
    count_defects(arena, bench->program, function, bench->before);
    const Step *steps = steps_describe(arena, bench->program->chip, function);
    for (size_t i = 0; i < function->insts.count; i++) {
        if (steps[i].traits & WAITS_ON_COUNTER) {
            try_change(bench, DELETE_WAIT, i, 0);
            weaken_wait(bench, &steps[i], i);
        } else if (steps[i].form == INST_NOP) {
            try_change(bench, DELETE_NOP, i, 0);
            if (steps[i].wait_states > 1)
                try_change(bench, WEAKEN_NOP, i, -1);
        }
    }
}

static void print_row(const char *name, const unsigned counts[NOTICE_COUNT]) {
    unsigned total = counts[AS_ERROR] + counts[AS_ADVISORY] + counts[MISSED];
    double percent = total ? 100.0 / total : 0;
    printf("%-16s %8u %8.1f%% %8.1f%% %8.1f%%\n", name, total, percent * counts[AS_ERROR],
           percent * counts[AS_ADVISORY], percent * counts[MISSED]);
}

int main(int count, char **words) {
    Bench bench = {.show_missed = count > 1 && string_equal(words[1], "--missed")};
    for (int i = 1 + bench.show_missed; i < count; i++) {
        Arena *arena = arena_new();
        Text text;
        Error error;
        if (!file_read_text(arena, words[i], &text, &error) ||
            !(bench.program = assembly_read(arena, words[i], text.data, (CodeHints){0}, &error))) {
            fprintf(stderr, "%s\n", error.message);
            arena_free(arena);
            return 2;
        }
        VEC_EACH (function, &bench.program->functions)
            measure_function(arena, &bench, function);
        arena_free(arena);
    }
    printf("%-16s %8s %9s %9s %9s\n", "", "changes", "error", "advisory", "missed");
    unsigned all[NOTICE_COUNT] = {0};
    for (Change change = 0; change < CHANGE_COUNT; change++) {
        print_row(change_names[change], bench.counts[change]);
        for (Notice notice = 0; notice < NOTICE_COUNT; notice++)
            all[notice] += bench.counts[change][notice];
    }
    print_row("all", all);
    return 0;
}
