// The native compiler takes any reducible graph, which is more than the generator makes. These tests build
// random ones, with shared targets, switches, several returns and nested loops, and put them on trial.
#include "core/support/rng.h"
#include "fuzz/trial.h"
#include "gen/gen.h"
#include "tests/testing.h"

#include <stdio.h>
#include <string.h>

enum { MAX_BLOCKS = 12, MAX_TARGETS = 3, ROUNDS = 150 };

typedef struct {
    unsigned targets[MAX_TARGETS], target_count;
    bool loops;          // its first target is an earlier block
    unsigned dominators; // a bit for each block, itself included; 0 if it is unreachable
} Block;

typedef struct {
    Rng rng;
    Text text;
    Block blocks[MAX_BLOCKS];
    unsigned count;
} Graph;

static unsigned pick_dominator(Graph *graph, unsigned block) {
    for (;;) {
        unsigned other = rng_below(&graph->rng, block + 1);
        if (graph->blocks[block].dominators >> other & 1)
            return other;
    }
}

static void choose_edges(Graph *graph, unsigned from) {
    Block *block = &graph->blocks[from];
    unsigned later = graph->count - 1 - from;
    if (later == 0 || (from > 2 && rng_percent(&graph->rng, 8)))
        return;
    unsigned header = pick_dominator(graph, from);
    block->loops = header != 0 && rng_percent(&graph->rng, 35);
    block->target_count = block->loops ? 2 : 1 + rng_below(&graph->rng, MAX_TARGETS);
    block->targets[0] = header;
    for (unsigned i = block->loops; i < block->target_count; i++) {
        block->targets[i] = from + 1 + rng_below(&graph->rng, later < 3 ? later : 3);
        unsigned *dominators = &graph->blocks[block->targets[i]].dominators;
        *dominators = (*dominators ? *dominators : ~0U) & (block->dominators | 1U << block->targets[i]);
    }
}

static void write_phi(Graph *graph, unsigned to, const char *name, const char *type) {
    text_printf(&graph->text, "  %%%s.in%u = phi %s", name, to, type);
    const char *separator = "";
    for (unsigned from = 0; from < graph->count; from++)
        for (unsigned i = 0; i < graph->blocks[from].target_count; i++)
            if (graph->blocks[from].targets[i] == to) {
                text_printf(&graph->text, "%s [ %%%s%u, %%b%u ]", separator, name, from, from);
                separator = ",";
            }
    text_add(&graph->text, "\n");
}

// `steps` counts the blocks on a lane's path, so it is uniform until lanes part. `hash` records the path.
static void write_values(Graph *graph, unsigned n) {
    write_phi(graph, n, "steps", "i32");
    write_phi(graph, n, "hash", "i32");
    write_phi(graph, n, "flag", "i1");
    text_printf(&graph->text, "  %%steps%u = add i32 %%steps.in%u, 1\n", n, n);
    text_printf(&graph->text, "  %%scaled%u = mul i32 %%hash.in%u, %u\n", n, n, 2 * n + 5);
    text_printf(&graph->text, "  %%mixed%u = add i32 %%scaled%u, %%steps%u\n", n, n,
                pick_dominator(graph, n));
    text_printf(&graph->text, "  %%hash%u = select i1 %%flag.in%u, i32 %%mixed%u, i32 %%scaled%u\n", n, n, n,
                n);
}

static void write_end(Graph *graph, unsigned n) {
    static const char *const keys[] = {"%s", "%s", "%v"};
    const Block *block = &graph->blocks[n];
    const unsigned *to = block->targets;
    Text *text = &graph->text;
    text_printf(text, "  %%shifted%u = lshr i32 %s, %u\n", n, RNG_PICK(&graph->rng, keys), n % 4);
    text_printf(text, "  %%moved%u = add i32 %%shifted%u, %%steps%u\n", n, n, pick_dominator(graph, n));
    text_printf(text, "  %%key%u = and i32 %%moved%u, 3\n  %%flag%u = icmp ugt i32 %%key%u, 0\n", n, n, n, n);
    if (rng_percent(&graph->rng, 6))
        text_printf(text, "  call void @llvm.amdgcn.kill(i1 %%flag%u)\n", pick_dominator(graph, n));
    unsigned flag = rng_percent(&graph->rng, 70) ? n : pick_dominator(graph, n);
    if (block->loops)
        text_printf(text,
                    "  %%young%u = icmp ult i32 %%steps%u, 20\n  %%again%u = and i1 %%young%u, %%flag%u\n"
                    "  br i1 %%again%u, label %%b%u, label %%b%u\n",
                    n, n, n, n, flag, n, to[0], to[1]);
    else if (block->target_count == 0)
        text_printf(text, "  %%result%u = uitofp i32 %%hash%u to float\n  ret float %%result%u\n", n, n, n);
    else if (block->target_count == 1)
        text_printf(text, "  br label %%b%u\n", to[0]);
    else if (block->target_count == 2)
        text_printf(text, "  br i1 %%flag%u, label %%b%u, label %%b%u\n", flag, to[0], to[1]);
    else
        text_printf(text, "  switch i32 %%key%u, label %%b%u [ i32 1, label %%b%u i32 2, label %%b%u ]\n", n,
                    to[0], to[1], to[2]);
}

static const char *random_shader(Arena *arena, uint64_t seed, const char *attributes) {
    static const char *const conventions[] = {"amdgpu_cs", "amdgpu_ps", "amdgpu_gs"};
    Graph graph = {.rng = rng_new(seed), .text = text_new(arena), .blocks[0].dominators = 1};
    graph.count = 3 + rng_below(&graph.rng, MAX_BLOCKS - 2);
    for (unsigned n = 0; n < graph.count; n++)
        if (graph.blocks[n].dominators)
            choose_edges(&graph, n);
    text_printf(&graph.text,
                "declare void @llvm.amdgcn.kill(i1)\ndefine %s float @main(i32 inreg %%s, i32 %%v) %s {\n"
                "b0:\n  %%steps0 = add i32 0, 0\n  %%hash0 = and i32 %%s, 7\n",
                RNG_PICK(&graph.rng, conventions), attributes);
    for (unsigned n = 0; n < graph.count; n++) {
        if (!graph.blocks[n].dominators)
            continue;
        if (n > 0) {
            text_printf(&graph.text, "b%u:\n", n);
            write_values(&graph, n);
        }
        write_end(&graph, n);
    }
    text_add(&graph.text, "}\n");
    return graph.text.data;
}

static Outcome try_graph(Arena *arena, Backend *backend, uint64_t seed, const char *attributes) {
    static const char *const chips[] = {"-mcpu=verde", "-mcpu=tonga", "-mcpu=gfx900", "-mcpu=gfx1010"};
    const char *source = random_shader(arena, seed, attributes), *chip = chips[seed % COUNT_OF(chips)];
    Error error;
    TargetFlags flags = {0};
    CaseList cases = {0};
    Trial trial;
    assert_int_equal(target_flags_parse(arena, &flags, chip, &error), FLAG_TAKEN);
    if (!case_parse(arena, "graph.ll", source, strlen(source), &flags, &cases, &error))
        FAIL("%s\n%s", source, error.message);
    Case *test = cases.items[0];
    assert_non_null(test->entry);
    test->inputs = gen_inputs(arena, test->entry, &test->target, seed, 6);
    assert_true(trial_run(arena, backend, &test, 1, &(TrialOptions){0}, &trial, &error));
    if (trial.outcome != OUTCOME_PASS && trial.outcome != OUTCOME_UNDEFINED) {
        fputs(source, stderr);
        FAIL("%s: %s", chip, trial.defects.count ? trial.defects.items->message : trial.reason);
    }
    return trial.outcome;
}

static void try_graphs(Arena *arena, const char *attributes) {
    Backend *backend = backend_open("native", NULL, NULL);
    uint64_t first = test_seed() * ROUNDS;
    unsigned passed = 0;
    for (unsigned round = 0; round < ROUNDS; round++) {
        passed += try_graph(arena, backend, first + round, attributes) == OUTCOME_PASS;
        arena_reset(arena);
    }
    backend_close(backend);
    assert_true(passed > ROUNDS * 8 / 10);
}

TEST(any_reducible_graph_is_compiled_right) {
    try_graphs(arena, "");
}

TEST(so_it_is_with_hardly_any_registers) {
    try_graphs(arena, "\"amdgpu-num-sgpr\"=\"10\" \"amdgpu-num-vgpr\"=\"3\"");
}

RUN_TESTS(CASE(any_reducible_graph_is_compiled_right), CASE(so_it_is_with_hardly_any_registers))
