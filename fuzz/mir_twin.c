#include "fuzz/mir_twin.h"

#include "core/isa/descriptor.h"

#include <string.h>

// NULL if there is no IR that we can run.
static Case *twin_of(Arena *arena, const Case *mir) {
    const char *line = strstr(mir->source, MIR_IR_OPENING);
    if (!line)
        return NULL;
    Text ir = text_new(arena);
    for (line += strlen(MIR_IR_OPENING); *line == '\n' || starts_with(line, MIR_IR_INDENT);) {
        const char *start = *line == '\n' ? line : line + strlen(MIR_IR_INDENT), *end = strchrnul(line, '\n');
        line = end + (*end == '\n');
        text_add_bytes(&ir, start, (size_t)(line - start));
    }
    TargetFlags flags = target_to_flags(arena, &mir->target);
    flags.flags = NULL;
    CaseList cases = {0};
    if (!case_parse(arena, "twin.ll", ir.data, ir.size, &flags, &cases, NULL))
        return NULL;
    cases.items[0]->path = mir->path;
    return cases.items[0]->entry ? cases.items[0] : NULL;
}

static bool same_entry_state(const MachineFunction *a, const MachineFunction *b) {
    if (!a->kernel_descriptor || !b->kernel_descriptor)
        return a->kernel_descriptor == b->kernel_descriptor && a->ps_input_addr == b->ps_input_addr;
    return memcmp(a->kernel_descriptor, b->kernel_descriptor, DESCRIPTOR_SIZE) == 0;
}

static bool same_code(Arena *arena, const Program *a, const Program *b) {
    VEC_EACH (function, &a->functions) {
        const MachineFunction *other = program_find(b, function->name);
        if (!other || !same_entry_state(function, other) ||
            !string_equal(program_listing(arena, function, NULL, 0), program_listing(arena, other, NULL, 0)))
            return false;
    }
    return a->functions.count == b->functions.count;
}

bool mir_try_twin(Arena *arena, Backend *backend, const TrialOptions *options, Case **test, Trial *trial,
                  Error *error) {
    bool wanted =
        (*test)->source_kind == SOURCE_MIR && trial->outcome == OUTCOME_UNSUPPORTED && trial_has_code(trial);
    Case *twin = wanted ? twin_of(arena, *test) : NULL;
    Trial of_twin;
    if (!twin)
        return true;
    if (!trial_run(arena, backend, &twin, 1, options, &of_twin, error))
        return false;
    if ((of_twin.outcome == OUTCOME_PASS || of_twin.outcome == OUTCOME_FINDING) && trial_has_code(&of_twin) &&
        same_code(arena, trial->compiled.program, of_twin.compiled.program)) {
        *test = twin;
        *trial = of_twin;
    }
    return true;
}
