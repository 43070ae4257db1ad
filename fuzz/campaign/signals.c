#include "fuzz/campaign/signals.h"

#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/rng.h"

bool signals_add(SignalSet *set, uint32_t signal) {
    uint64_t *word = map_get(&set->present, signal / 64), bit = UINT64_C(1) << signal % 64;
    if (!word)
        map_put(set->arena, &set->present, signal / 64, word = ARENA_NEW(set->arena, uint64_t));
    if (*word & bit)
        return false;
    *word |= bit;
    set->blocks += !(signal & SIGNAL_FORM);
    VEC_PUSH(set->arena, &set->list, signal);
    return true;
}

// Which VGPR or SGPR does not matter, but which special register does.
static unsigned register_class(const Operand *operand) {
    if (operand->kind != OPERAND_REG || operand->reg < REG_VCC)
        return 0;
    return operand->reg < REG_VGPR ? operand->reg : operand->reg < REG_AGPR ? REG_VGPR : REG_AGPR;
}

static uint32_t signal_of_form(const Inst *inst, Generation generation) {
    uint64_t form = (uint64_t)inst->is.opcode << 16 | inst->encoding << 8 | generation;
    for (const Operand *operand = inst->operands; operand < inst->operands + inst->operand_count; operand++)
        form = scramble(form) + (register_class(operand) << 16 | operand->flags << 8 | operand->kind);
    return (uint32_t)scramble(form) | SIGNAL_FORM;
}

SignalList signals_of_forms(Arena *arena, const Trial *trial) {
    SignalList forms = {0};
    const Program *program = trial->compiled.program;
    VEC_EACH (function, &program->functions)
        VEC_EACH (inst, &function->insts)
            for (const Inst *half = inst; half; half = half->dual)
                VEC_PUSH(arena, &forms, signal_of_form(half, program->chip->generation));
    VEC_EACH (near_miss, &trial->near_misses)
        VEC_PUSH(arena, &forms, *near_miss | SIGNAL_FORM);
    return forms;
}

unsigned signals_add_forms(Arena *scratch, SignalSet *set, const Trial *trial) {
    SignalList forms = signals_of_forms(scratch, trial);
    unsigned added = 0;
    VEC_EACH (form, &forms)
        added += signals_add(set, *form);
    return added;
}

void signals_load(SignalSet *set, const CampaignFolder *folder, const char *build_id) {
    Arena *arena = arena_new();
    const char *build = hash_name(arena, hash_string(build_id));
    StringList names;
    folder_list(arena, campaign_path(arena, folder, "signals", NULL), &names, NULL);
    VEC_EACH (name, &names) {
        Text bytes;
        if (!starts_with(*name, build) ||
            !file_read(arena, campaign_path(arena, folder, "signals", *name), &bytes, NULL))
            continue; // without them, old blocks merely count as new once more
        for (size_t i = 0; i < bytes.size / sizeof(uint32_t); i++)
            signals_add(set, ((const uint32_t *)bytes.data)[i]);
    }
    arena_free(arena);
}

bool signals_save(const SignalSet *set, const CampaignFolder *folder, const char *build_id,
                  const char *stream_id, Error *error) {
    Arena *arena = arena_new();
    const char *name = arena_printf(arena, "%s-%s", hash_name(arena, hash_string(build_id)),
                                    hash_name(arena, hash_string(stream_id)));
    bool ok = !set->list.count || file_write(campaign_path(arena, folder, "signals", name), set->list.items,
                                             set->list.count * sizeof(uint32_t), error);
    arena_free(arena);
    return ok;
}
