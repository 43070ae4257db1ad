#include "fuzz/campaign/group.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/campaign/reach.h"
#include "gen/mutate.h"

// The costlier oracles run on one group in so many. The machine verifier nearly doubles a compile, and
// checking the encoding compiles twice.
enum { MACHINE_VERIFIER_PERIOD = 8, ENCODING_PERIOD = 24 };

enum { LARGEST_KEPT = 300 }; // instructions; mutants of larger shaders are too slow for what they bring
enum { MOST_DRAWS = 4 };     // for one shader, while the forecast is that it will repeat a failure
enum { PER_PARENT = GROUP_SIZE / JOB_PARENTS, NO_PARENT = JOB_PARENTS };

typedef struct {
    const CampaignConfig *config;
    const Job *job;
    Intake *intake;
    Case *parents[JOB_PARENTS];
    Case *cases[GROUP_SIZE];
    unsigned parent_of[GROUP_SIZE];
    Trial trials[GROUP_SIZE];
} Group;

static bool is_allowed(const TargetFlags *flags, const Target *target) {
    bool listed = false;
    VEC_EACH (chip, &flags->chips)
        listed |= *chip == target->chip;
    return listed && (!flags->wave_size || flags->wave_size == target->wave_size) &&
           (!flags->has_triple || flags->triple == target->triple);
}

// A shader may use what only its own chip, wave size and triple have, so it keeps those. It keeps its
// pipeline too every other time, if the campaign leaves that open. NULL if it cannot serve.
static Case *load_parent(Arena *arena, const Group *group, const char *path) {
    const TargetFlags *flags = &group->config->rotation.flags;
    CaseList cases = {0};
    if (!*path || !case_load(arena, path, &(TargetFlags){0}, &cases, NULL))
        return NULL;
    Case *parent = cases.items[group->job->group % cases.count];
    Target *target = &parent->target, drawn = group->job->target;
    if (flags->opt_levels || flags->global_isel || flags->optimise_ir ||
        hash_pair(group->job->group, 0) % 2) {
        target->opt_level = drawn.opt_level;
        target->global_isel = drawn.global_isel;
        target->optimise_ir = drawn.optimise_ir;
    }
    target->mattr = drawn.mattr ? drawn.mattr : target->mattr;
    bool usable = parent->entry && !parent->module->unsupported &&
                  ir_oldest_release(parent->module) <= group->config->gen.release;
    return usable && is_allowed(flags, target) &&
                   backend_supports(group->intake->backend, target, &(Error){0})
               ? parent
               : NULL;
}

// `salt` is 0 for the shader that the seed and its place stand for. Any other gives a fresh one, as the
// mutants of one parent mostly share their traits.
static void draw_shader(Arena *arena, Group *group, unsigned place, uint64_t salt) {
    uint64_t seed = group->config->rotation.seed ^ salt, index = group->job->group * GROUP_SIZE + place;
    const Case *parent = group->parents[place / PER_PARENT];
    const Case *donor = group->parents[(place / PER_PARENT + 1) % JOB_PARENTS];
    GenOptions gen = group->config->gen;
    gen.target = parent ? parent->target : group->job->target;
    Case *mutant = parent && !salt ? mutate_case(arena, parent, donor, &gen, hash_pair(index, seed)) : NULL;
    group->cases[place] = mutant ? mutant : rotation_case(arena, &gen, seed, index);
    group->parent_of[place] = mutant ? place / PER_PARENT : NO_PARENT;
}

static void make_shaders(Arena *arena, Group *group) {
    const Job *job = group->job;
    for (size_t i = 0; i < JOB_PARENTS; i++)
        group->parents[i] = load_parent(arena, group, job->parents[i]);
    Rng rng = rng_new(hash_pair(job->group, ~group->config->rotation.seed));
    unsigned draws = campaign_guides(group->config, job->group) ? MOST_DRAWS : 1;
    for (unsigned i = 0; i < job->count; i++) {
        draw_shader(arena, group, i, 0);
        for (unsigned drawn = 1;
             drawn < draws && forecast_avoids(arena, group->intake->forecast, group->cases[i], &rng);
             drawn++) {
            tally_add(group->intake->tally, "stats", "avoided", 1);
            draw_shader(arena, group, i, rng_next(&rng));
        }
    }
}

static TrialOptions options_for(const CampaignConfig *config, uint64_t group) {
    uint64_t draw = hash_pair(group, config->rotation.seed);
    return (TrialOptions){
        .compile = {.verify_machine = draw % MACHINE_VERIFIER_PERIOD == 0,
                    .check_encoding = draw % ENCODING_PERIOD == 1},
        .disputed = features_probe_disputed(&config->gen.features),
    };
}

static bool keep(Arena *arena, const Group *group, const Case *test, unsigned signals, json_t *kept,
                 Error *error) {
    if (!group->config->mutate || ir_instruction_count(test->module) > LARGEST_KEPT)
        return true;
    Case bare = *test; // its inputs are most of a file, and mutants get their own
    bare.inputs = (InputList){0};
    const char *text = case_print(arena, &bare, group->config->gen.release);
    const char *name = arena_printf(arena, "%s.ll", hash_name(arena, hash_string(text)));
    json_object_set_new(kept, name, json_integer(signals));
    return file_write_string(campaign_path(arena, &group->config->folder, "corpus", name), text, error);
}

static bool judge_novelty(Arena *arena, const Group *group, SignalSet *forms, json_t *feedback,
                          Error *error) {
    unsigned signals[JOB_PARENTS + 1] = {0}, useful[JOB_PARENTS + 1] = {0};
    json_t *kept = json_object(), *parents = json_array();
    bool ok = true;
    for (unsigned i = 0; ok && i < group->job->count; i++) {
        const Trial *trial = &group->trials[i];
        if (trial->outcome != OUTCOME_PASS)
            continue;
        unsigned brought = trial->compiled.new_blocks + signals_add_forms(arena, forms, trial);
        signals[group->parent_of[i]] += brought;
        useful[group->parent_of[i]]++;
        ok = !brought || keep(arena, group, group->cases[i], brought, kept, error);
    }
    for (size_t i = 0; i < JOB_PARENTS && group->job->parents[i][0]; i++)
        json_array_append_new(parents, json_pack("{s:i, s:f}", "signals", signals[i], "wasted",
                                                 1 - (double)useful[i] / PER_PARENT));
    json_object_set_new(feedback, "kept", kept);
    json_object_set_new(feedback, "parents", parents);
    return ok;
}

bool group_run(Arena *arena, const CampaignConfig *config, const Job *job, Intake *intake, SignalSet *forms,
               json_t *feedback, Error *error) {
    Group group = {.config = config, .job = job, .intake = intake};
    make_shaders(arena, &group);
    TrialOptions options = options_for(config, job->group);
    if (!trial_run(arena, intake->backend, group.cases, job->count, &options, group.trials, error))
        return false;
    reach_tally(arena, group.trials, job->count, intake->tally);
    for (unsigned i = 0; i < job->count; i++) {
        tally_trial(arena, intake->tally, &group.trials[i]);
        tally_add(intake->tally, "stats", "mutants", group.parent_of[i] != NO_PARENT);
        if (!intake_trial(arena, intake, &group.trials[i], error))
            return false;
        forecast_learn(arena, intake->forecast, group.cases[i], trial_was_spoilt(&group.trials[i]));
    }
    return judge_novelty(arena, &group, forms, feedback, error);
}
