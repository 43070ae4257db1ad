// One shader on its way through RADV: to SPIR-V, to the worker, out of the pipeline cache, and to a program.
#include "backend/aco/diagnosis.h"
#include "backend/aco/object.h"
#include "backend/aco/spirv/spirv.h"
#include "backend/aco/state.h"
#include "backend/coverage.h"
#include "backend/llvm/diagnosis.h"
#include "core/case/grid.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_CPU_LIMIT = 10 };
static const size_t MEMORY_LIMIT = (size_t)2 << 30;

static bool run_job(Arena *arena, AcoBackend *aco, const Target *target, Words module,
                    const CompileOptions *options, JobResult *result, Error *error) {
    Device *device = &aco->devices[device_number(target->chip)];
    Job job = {JOB_LIBRARY,
               driver_settings(arena, target),
               (const char *)module.items,
               module.count * sizeof(uint32_t),
               aco->options.cpu_limit > 0 ? (unsigned)ceil(aco->options.cpu_limit) : DEFAULT_CPU_LIMIT,
               MEMORY_LIMIT,
               .features = arena_printf(arena, "%u", target->wave_size)};
    if (options->experiment && aco->base.info.takes_experiments) {
        job.experiments = true;
        job.experiment = *options->experiment;
    } else {
        job.trace = aco->options.trace;
        job.coverage = aco->options.coverage || job.trace;
        job.experiment.fresh = options->stock;
    }
    return coverage_run(arena, &aco->base, job.experiments ? &device->lab : &device->runner, job, result,
                        error);
}

static bool read_code(Arena *arena, AcoBackend *aco, const Case *test, const Text *reply, unsigned block_sgpr,
                      Compiled *result, ShaderRecord *record, Error *error) {
    const Target *target = &test->target;
    bool pixel = test->entry->stage == STAGE_PS;
    if (!reply->size || !record_find(&(Text){arena, reply->data + 1, reply->size - 1}, pixel, record))
        return fail(error, "RADV's pipeline cache holds no %s shader in a form that is known",
                    pixel ? "pixel" : "compute");
    if ((unsigned char)reply->data[0] != target->wave_size)
        return fail(error, "RADV chose waves of %d lanes", reply->data[0]);
    record->entry.stated = true;
    record->entry.block_sgpr = block_sgpr;
    if (!pixel)
        grid_fixed_block(test->entry, target, record->entry.group);
    Text object = record_as_object(arena, record, target->chip, test->entry->name);
    Program *program = object_read(arena, aco->decoder, "aco.o", object.data, object.size,
                                   (CodeHints){target->chip, target->wave_size}, error);
    result->program = program;
    return program;
}

static bool compile_module(Arena *arena, AcoBackend *aco, const Case *test, Words module, unsigned block_sgpr,
                           const CompileOptions *options, Compiled *result, ShaderRecord *record,
                           Error *error) {
    JobResult job;
    if (!run_job(arena, aco, &test->target, module, options, &job, error))
        return false;
    coverage_credit(arena, &job, result);
    aco_diagnose(arena, &job.process, result);
    Error why;
    if (process_succeeded(&job.process) &&
        !read_code(arena, aco, test, &job.process.out, block_sgpr, result, record, &why) && !result->reason)
        result->reason = arena_strdup(arena, why.message);
    return true;
}

static bool decline(Arena *arena, Compiled *result, const char *reason) {
    *result = (Compiled){.status = COMPILED_UNSUPPORTED, .reason = arena_strdup(arena, reason)};
    Defect defect = defect_new(DEFECT_CRASH, RULE_MISSING_FEATURE, result->reason);
    defect.signature = result->reason;
    VEC_PUSH(arena, &result->defects, defect);
    return true;
}

bool aco_compile_case(Arena *arena, AcoBackend *aco, const Case *test, const CompileOptions *options,
                      Compiled *result, ShaderRecord *record, Error *error) {
    Words module;
    Error why;
    if (!test->module && test->source_kind == SOURCE_IR) {
        *result = (Compiled){.status = COMPILED_REJECTED, .reason = test->unreadable};
        return true;
    }
    if (!backend_supports(&aco->base, &test->target, &why) || !spirv_write(arena, test, &module, &why))
        return decline(arena, result, why.message);
    const StageProbe *probe = aco_probe(aco, &test->target, test->entry->stage == STAGE_PS);
    return probe->problem
               ? decline(arena, result, probe->problem)
               : compile_module(arena, aco, test, module, probe->block_sgpr, options, result, record, error);
}

// The probe's only scalar load is that of its argument.
static bool find_block(const MachineFunction *code, unsigned *sgpr, Error *error) {
    VEC_EACH (inst, &code->insts) {
        if (inst->is.family == FAMILY_SMEM && inst->operand_count > 1 &&
            inst->operands[1].kind == OPERAND_REG) {
            *sgpr = inst->operands[1].reg;
            return true;
        }
    }
    return fail(error, "RADV's way of passing a push constant is not known");
}

static bool run_probe(Arena *arena, AcoBackend *aco, const Target *target, bool pixel, unsigned *sgpr,
                      Error *error) {
    const char *text = arena_printf(arena,
                                    "define amdgpu_%s void @main(ptr addrspace(1) inreg %%p) {\n"
                                    "  store i32 1, ptr addrspace(1) %%p\n  ret void\n}\n",
                                    pixel ? "ps" : "cs");
    CaseList cases = {0};
    Words module;
    Compiled compiled = {0};
    INVARIANT(case_parse(arena, "probe.ll", text, strlen(text), &(TargetFlags){0}, &cases, error));
    Case *test = cases.items[0];
    test->target = *target;
    INVARIANT(spirv_write(arena, test, &module, error));
    if (!compile_module(arena, aco, test, module, 0, &(CompileOptions){0}, &compiled, &(ShaderRecord){0},
                        error))
        return false;
    return compiled.program ? find_block(compiled.program->functions.items, sgpr, error)
                            : fail(error, "%s", compiled.reason);
}

const StageProbe *aco_probe(AcoBackend *aco, const Target *target, bool pixel) {
    StageProbe *probe = &aco->devices[device_number(target->chip)].probes[target->wave_size == 64][pixel];
    if (probe->done)
        return probe;
    Arena *scratch = arena_new();
    Error error;
    probe->done = true;
    if (!run_probe(scratch, aco, target, pixel, &probe->block_sgpr, &error))
        probe->problem = arena_printf(aco->base.arena, "Mesa %s does not compile for %s: %s",
                                      aco->install.version, target->chip->name, error.message);
    arena_free(scratch);
    return probe;
}
