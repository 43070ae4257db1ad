// What the generator costs, and how much of a shader can be seen from outside.
// Usage: bench_gen_bench [SHADERS [SIZE]]
#include "backend/llvm/releases.h"
#include "core/ir/edit.h"
#include "core/support/clock.h"
#include "core/support/hash.h"
#include "core/support/rng.h"
#include "gen/gen.h"
#include "oracle/interp/interp.h"

#include <stdio.h>
#include <stdlib.h>

enum { PROBES = 4 };

typedef struct {
    size_t instructions, live, scaffolding, probes, noticed;
    double seconds;
} Totals;

static uint64_t digest_memory(const Memory *memory) {
    uint64_t digest = 0;
    VEC_EACH (touched, &memory->lines) {
        MemoryLine line = memory_copy_line(memory, (*touched)->address);
        digest += line.written ? hash_pair(line.address, hash_bytes(line.bytes, MEMORY_LINE)) : 0;
    }
    return digest;
}

static uint64_t digest_lanes(uint64_t digest, const LaneWord *word, uint64_t lanes) {
    for (; lanes; lanes &= lanes - 1)
        digest = hash_pair(digest, word->lane[__builtin_ctzll(lanes)]);
    return digest;
}

// Of all that one input set shows; 0 if it is not compared.
static uint64_t digest_run(Arena *arena, Interpreter *interpreter, const InputSet *input) {
    Expectation expected;
    interp_run(arena, interpreter, input, &(InterpOptions){0}, &expected);
    const Observation *seen = &expected.seen;
    if (expected.unobservable)
        return 0;
    uint64_t digest = hash_pair(digest_memory(&seen->global) + digest_memory(&seen->lds), seen->live);
    for (unsigned i = 0; i < seen->returned.count; i++)
        digest = digest_lanes(digest, &seen->returned.words[i], seen->live);
    VEC_EACH (event, &seen->events)
        digest = hash_pair(digest + event->m0, event->exec);
    VEC_EACH (export, &seen->exports)
        for (unsigned channel = 0; channel < 4; channel++)
            digest = digest_lanes(digest, &export->values[channel],
                                  export->channels >> channel & 1 ? export->exec : 0);
    return digest;
}

static bool runs_differ(Arena *arena, const Case *a, const Case *b) {
    Capabilities compiler = llvm_capabilities(LLVM_NEWEST);
    Interpreter *first = interp_new(arena, a->entry, &a->target, &compiler);
    Interpreter *second = interp_new(arena, b->entry, &b->target, &compiler);
    VEC_EACH (input, &a->inputs) {
        uint64_t expected = digest_run(arena, first, input);
        if (expected && digest_run(arena, second, input) != expected)
            return true;
    }
    return false;
}

// Flips all bits of one value, as a wrong instruction might.
static void spoil(IrFunction *function, IrValue *value) {
    IrBuilder at = {value->parent, value->next};
    while (at.before->op == IR_PHI)
        at.before = at.before->next;
    IrType bits = ir_vector_type(IR_INT(value->type.bits), value->type.length);
    IrValue *plain = IR_EMIT(&at, IR_BITCAST, bits, value);
    IrValue *flipped = ir_emit_binary(&at, IR_XOR, plain, ir_const(function->parent, bits, ~(Uint128)0));
    ir_replace_uses(function, value, IR_EMIT(&at, IR_BITCAST, value->type, flipped));
    plain->operands.items[0] = value;
    ir_number(function);
}

static void probe(Arena *arena, Totals *totals, const Case *test, Rng *rng) {
    Case *spoilt = case_clone(arena, test);
    IrValueList values = {0};
    VEC_EACH (block, &spoilt->entry->blocks)
        IR_EACH_INST (inst, *block)
            if (inst->type.kind == TYPE_INT || inst->type.kind == TYPE_FLOAT)
                VEC_PUSH(arena, &values, inst);
    if (!values.count)
        return;
    spoil(spoilt->entry, values.items[rng_below(rng, (uint32_t)values.count)]);
    totals->probes++;
    totals->noticed += runs_differ(arena, test, spoilt);
}

static bool is_output_address(const IrValue *value) {
    if (value->op == IR_GEP)
        return is_output_address(value->operands.items[0]);
    return value->op == IR_ARG && value->name && starts_with(value->name, "out");
}

// It is there only to carry a result out.
static bool is_scaffolding(const IrValue *inst) {
    if (inst->op == IR_STORE || inst->op == IR_GEP)
        return is_output_address(inst->operands.items[inst->op == IR_STORE]);
    return inst->op == IR_RET ||
           (inst->op == IR_INSERTVALUE && ir_type_equal(inst->type, inst->parent->parent->return_type));
}

static void measure(Arena *arena, Totals *totals, const GenOptions *options, unsigned seed) {
    double start = clock_cpu_self();
    Case *test = gen_case(arena, options, seed);
    totals->seconds += clock_cpu_self() - start;
    Rng rng = rng_new(seed);
    for (unsigned i = 0; i < PROBES; i++)
        probe(arena, totals, test, &rng);
    VEC_EACH (block, &test->entry->blocks)
        IR_EACH_INST (inst, *block)
            totals->scaffolding += is_scaffolding(inst);
    totals->instructions += ir_instruction_count(test->module);
    ir_remove_dead_code(test->entry);
    totals->live += ir_instruction_count(test->module);
}

static double percent(size_t part, size_t whole) {
    return 100.0 * (double)part / (double)whole;
}

int main(int argc, char **argv) {
    unsigned shaders = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1000;
    GenOptions options = {target_default(chip_find("gfx900", NULL)), llvm_capabilities(LLVM_NEWEST)};
    options.size = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;
    Totals totals = {0};
    Arena *arena = arena_new();
    for (unsigned seed = 0; seed < shaders; seed++) {
        measure(arena, &totals, &options, seed);
        arena_reset(arena);
    }
    arena_free(arena);
    printf("%.1f instructions a shader, made with their inputs in %.0f us\n",
           (double)totals.instructions / shaders, 1e6 * totals.seconds / shaders);
    printf("%.1f%% of instructions lead to an effect\n", percent(totals.live, totals.instructions));
    printf("%.1f%% of instructions only carry results out\n",
           percent(totals.scaffolding, totals.instructions));
    printf("%.1f%% of %zu spoilt values change what a run shows\n", percent(totals.noticed, totals.probes),
           totals.probes);
    return 0;
}
