// Setting up the pipeline costs as much as compiling a shader, so shaders share a module, each under a
// prefix.
//
// When a batch fails, LLVM usually names the function that it was compiling. That shader is compiled alone,
// which gives its verdict. Those before it got through and those after it were never tried, so they go on as
// two batches. With no name, the batch is halved. Failures waste the work done before them, so batches shrink
// as they get common.
#include "backend/llvm/batch.h"

#include "backend/coverage.h"
#include "backend/llvm/diagnosis.h"
#include "backend/llvm/encoding.h"
#include "backend/llvm/single.h"
#include "core/ir/printer.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_BATCH = 32, RATE_MEMORY = 1000 };
enum { FORK_COST = 5 }; // of llc or opt, which start with cold pages and caches, in shaders

typedef struct {
    Arena *arena;
    LlvmBackend *llvm;
    const CompileOptions *options;
    Error *error;
    Case *const *cases;
    Compiled *results;
    size_t count;
} Batch;

static Batch part(const Batch *batch, size_t first, size_t end) {
    Batch inner = *batch;
    inner.cases += first;
    inner.results += first;
    inner.count = end - first;
    return inner;
}

static const char *without(Arena *arena, const char *text, const char *prefix) {
    const char *found = strstr(text, prefix);
    return found ? arena_printf(arena, "%.*s%s", (int)(found - text), text, found + strlen(prefix)) : text;
}

static void restore_symbols(Arena *arena, MachineFunction *function) {
    VEC_EACH (inst, &function->insts) {
        for (Operand *operand = inst->operands; operand < inst->operands + inst->operand_count; operand++) {
            size_t owner = batch_take_prefix(&operand->symbol);
            if (owner != NO_SHADER)
                inst->text = without(arena, inst->text, batch_prefix(arena, owner));
        }
    }
}

// Gives each shader its own functions and data. What LLVM added under other names goes to all.
static void share_out(const Batch *batch, Program *whole) {
    Arena *arena = batch->arena;
    Program *programs = ARENA_ARRAY(arena, Program, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        programs[i] = (Program){.path = whole->path, .chip = whole->chip, .assumptions = whole->assumptions};
        batch->results[i].program = &programs[i];
    }
    VEC_EACH (function, &whole->functions) {
        size_t owner = batch_take_prefix(&function->name);
        function->has_ps_input_addr = false; // the metadata of a module has room for one pixel shader
        restore_symbols(arena, function);
        for (size_t i = 0; i < batch->count; i++)
            if (owner == i || owner == NO_SHADER)
                VEC_PUSH(arena, &programs[i].functions, *function);
    }
    VEC_EACH (data, &whole->data) {
        size_t owner = batch_take_prefix(&data->name);
        for (size_t i = 0; i < batch->count; i++)
            if (owner == i || owner == NO_SHADER)
                VEC_PUSH(arena, &programs[i].data, *data);
    }
}

static Invocation invocation_of(const Batch *batch) {
    const IrModule **modules = ARENA_ARRAY(batch->arena, const IrModule *, batch->count);
    const char **prefixes = ARENA_ARRAY(batch->arena, const char *, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        modules[i] = batch->cases[i]->module;
        prefixes[i] = batch_prefix(batch->arena, i);
    }
    const Target *target = &batch->cases[0]->target;
    const char *text =
        ir_print_batch(batch->arena, modules, prefixes, batch->count, batch->llvm->install.dialect);
    // A batch that runs out of time is only split, so it gets less time than one shader does.
    return (Invocation){.target = target,
                        .input = text,
                        .input_size = strlen(text),
                        .batched = true,
                        .object = llvm_emits_object(batch->llvm, target, batch->options),
                        .verify_machine = batch->options->verify_machine,
                        .cpu_limit = 1 + llvm_cpu_limit(batch->llvm) * (unsigned)batch->count / 100};
}

static FailureRate *rate_of(const Batch *batch) {
    const Target *target = &batch->cases[0]->target;
    return &batch->llvm->rates[target->chip->generation][target->global_isel];
}

static bool compile_batch(const Batch *batch);

static bool split_around(const Batch *batch, const Diagnosis *diagnosis) {
    const char *function = diagnosis->function;
    size_t suspect = batch_take_prefix(&function);
    size_t low = suspect < batch->count ? suspect : batch->count / 2, high = low + (suspect < batch->count);
    Batch before = part(batch, 0, low), alone = part(batch, low, high),
          after = part(batch, high, batch->count);
    rate_of(batch)->failures++;
    // A missing feature is no finding, so it need not be confirmed alone.
    if (alone.count && diagnosis->status == COMPILED_UNSUPPORTED && diagnosis->died) {
        alone.results->status = COMPILED_UNSUPPORTED;
        alone.results->reason = diagnosis->reason;
        VEC_PUSH(batch->arena, &alone.results->defects, diagnosis->defect);
        alone.count = 0;
    }
    return compile_batch(&before) && compile_batch(&alone) && compile_batch(&after);
}

static bool blames_only_shaders(const Batch *batch, const Diagnosis *diagnosis) {
    VEC_EACH (name, &diagnosis->blamed)
        if (batch_take_prefix(&(const char *){*name}) >= batch->count)
            return false;
    return diagnosis->blamed.count > 0;
}

// An error does not stop LLVM, so the code of the shaders that none blames is good.
static bool redo_blamed(const Batch *batch, const Diagnosis *diagnosis) {
    bool *done = ARENA_ARRAY(batch->arena, bool, batch->count);
    VEC_EACH (name, &diagnosis->blamed) {
        size_t index = batch_take_prefix(&(const char *){*name});
        if (done[index])
            continue;
        done[index] = true;
        batch->results[index].program = NULL;
        Batch alone = part(batch, index, index + 1);
        if (!compile_batch(&alone))
            return false;
    }
    return true;
}

// Afterwards the batch's blocks all count as reached, or those that take a batch to reach would trap for
// ever.
static bool find_who_hit(const Batch *batch, const JobResult *job) {
    for (size_t i = 0; i < batch->count; i++) {
        Batch alone = part(batch, i, i + 1);
        alone.results->cpu_seconds += job->process.cpu_seconds / (double)batch->count;
        if (!compile_batch(&alone))
            return false;
    }
    coverage_add_hits(&batch->llvm->base, job);
    return true;
}

static bool compile_batch(const Batch *batch) {
    if (batch->count <= 1)
        return !batch->count || llvm_compile_single(batch->arena, batch->llvm, batch->cases[0],
                                                    batch->options, batch->results, batch->error);
    Invocation invocation = invocation_of(batch);
    JobResult job;
    if (!llvm_invoke(batch->arena, batch->llvm, &invocation, &job, batch->error))
        return false;
    if (job.rearmed)
        return find_who_hit(batch, &job);
    for (const BlockHit *hit = job.hits; hit < job.hits + job.hit_count; hit++)
        if (hit->shader < batch->count)
            batch->results[hit->shader].new_blocks++;
    Diagnosis diagnosis = diagnose(batch->arena, &job.process);
    Program *program = diagnosis.status == COMPILED_OK || blames_only_shaders(batch, &diagnosis)
                           ? llvm_read_code(batch->arena, batch->llvm, &invocation, &job.process.out, NULL)
                           : NULL;
    Compiled whole = {.program = program, .cpu_seconds = job.process.cpu_seconds};
    if (program && batch->options->check_encoding &&
        !llvm_check_encoding(batch->arena, batch->llvm, &invocation, &whole, batch->error))
        return false;
    for (size_t i = 0; i < batch->count; i++)
        batch->results[i].cpu_seconds += whole.cpu_seconds / (double)batch->count;
    if (whole.defects.count && whole.defects.items[0].function)
        diagnosis.function = whole.defects.items[0].function;
    if (!program || whole.status != COMPILED_OK)
        return split_around(batch, &diagnosis);
    share_out(batch, program);
    return redo_blamed(batch, &diagnosis);
}

// With n shaders a batch and a share p of them failing, each bears 1/n of a set-up and p*n/2 of a wasted
// compilation. If a set-up costs as much as s shaders, the sum is least at n = sqrt(2s/p).
static size_t batch_size(const Batch *batch) {
    if (batch->llvm->options.trace)
        return 1;
    if (batch->llvm->options.batch)
        return batch->llvm->options.batch;
    const FailureRate *rate = rate_of(batch);
    unsigned forks = (batch->llvm->base.info.route == ROUTE_LLC) + batch->cases[0]->target.optimise_ir;
    double best =
        sqrt(2.0 * (1 + forks * FORK_COST) * (rate->shaders + DEFAULT_BATCH) / (rate->failures + 1e-3));
    return (size_t)fmin(fmax(best, 2), DEFAULT_BATCH);
}

static void count_shaders(const Batch *batch) {
    FailureRate *rate = rate_of(batch);
    rate->shaders += (double)batch->count;
    if (rate->shaders > RATE_MEMORY)
        *rate = (FailureRate){rate->shaders / 2, rate->failures / 2};
}

static bool can_share_module(const Batch *all, const Case *test) {
    // Passes are counted across a module, so a limit on them means something else in a batch.
    bool counts_passes = strstr(all->llvm->base.info.name, "-opt-bisect") ||
                         (test->target.flags && strstr(test->target.flags, "-opt-bisect"));
    return !all->options->stock && !all->options->experiment && !test->source && !counts_passes &&
           !llvm_stops_early(&test->target) && ir_oldest_release(test->module) <= all->llvm->install.release;
}

bool llvm_compile_cases(Arena *arena, LlvmBackend *llvm, Case *const *cases, size_t count,
                        const CompileOptions *options, Compiled *results, Error *error) {
    Batch all = {arena, llvm, options, error, cases, results, count};
    for (size_t first = 0, end; first < count; first = end) {
        Batch rest = part(&all, first, count);
        size_t size = batch_size(&rest);
        for (end = first; end < count && end - first < size && can_share_module(&all, cases[end]);)
            end++;
        end += end == first;
        Batch batch = part(&all, first, end);
        if (!compile_batch(&batch))
            return false;
        if (batch.count > 1)
            count_shaders(&batch);
    }
    return true;
}
