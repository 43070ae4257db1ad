#include "fuzz/campaign/group.h"

#include "core/ir/printer.h"
#include "core/support/file.h"
#include "core/support/hash.h"
#include "fuzz/campaign/corpus.h"
#include "fuzz/campaign/reach.h"
#include "gen/mutate.h"

// The costlier oracles run on one group in so many. The machine verifier nearly doubles a compile, and
// checking the encoding compiles twice.
enum { MACHINE_VERIFIER_PERIOD = 8, ENCODING_PERIOD = 24 };

enum { USUAL_SIZE = 50 };
enum { LARGEST_KEPT = 300 }; // instructions; mutants of larger shaders are too slow for what they bring

// A guided fresh shader is the most novel of several. Novelty favours odd types over control flow and the
// wave, so some are taken as they come.
static const unsigned candidate_counts[] = {1, 3, 6, 10};
enum { SHADER_COST = 20 }; // of compiling an empty one, in instructions
enum { MOST_DRAWS = 4 };

enum { PER_PARENT = GROUP_SIZE / JOB_PARENTS, NO_PARENT = JOB_PARENTS };

typedef struct {
    const CampaignConfig *config;
    const Job *job;
    Intake *intake;
    Rng rng;
    Case *parents[JOB_PARENTS];
    Case *cases[GROUP_SIZE];
    unsigned parent_of[GROUP_SIZE];
    Trial trials[GROUP_SIZE];
} Group;

static bool is_allowed(const Rotation *rotation, const Target *target) {
    const TargetFlags *flags = &rotation->flags;
    bool listed = rotation->any_chip;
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
    uint64_t pick = hash_pair(group->job->group, 1);
    Case *parent = parent_in(arena, cases.items[pick % cases.count], pick / cases.count);
    if (!parent)
        return NULL;
    Target *target = &parent->target, drawn = group->job->target;
    if (flags->opt_levels || flags->global_isel || flags->optimise_ir ||
        hash_pair(group->job->group, 0) % 2) {
        target->opt_level = drawn.opt_level;
        target->global_isel = drawn.global_isel;
        target->optimise_ir = drawn.optimise_ir;
    }
    target->mattr = drawn.mattr ? drawn.mattr : target->mattr;
    bool usable = ir_oldest_release(parent->module) <= group->config->gen.compiler.dialect;
    return usable && is_allowed(&group->config->rotation, target) &&
                   backend_supports(group->intake->filed->backend, target, &(Error){0})
               ? parent
               : NULL;
}

static bool is_avoided(Arena *arena, Group *group, const Case *test) {
    bool avoided =
        outlook_avoids(forecast_outlook(group->intake->forecast, traits_of(arena, test)), &group->rng);
    tally_add(group->intake->tally, "stats", "avoided", avoided);
    return avoided;
}

typedef struct {
    Arena *arena;
    GenOptions gen;
} Sketcher;

static const Traits *sketch(void *context, uint64_t seed) {
    Sketcher *sketcher = context;
    arena_reset(sketcher->arena);
    return traits_of(sketcher->arena, gen_case(sketcher->arena, &sketcher->gen, seed));
}

// Unguided sketches show what the features of each seed can make. The best is then made with care.
static Case *make_guided(Arena *arena, Group *group, GenOptions gen) {
    Sketcher sketcher = {arena_new(), gen};
    sketcher.gen.no_inputs = true;
    gen.forecast = group->intake->forecast;
    Case *test = NULL;
    for (unsigned draws = 0; !test || (draws < MOST_DRAWS && is_avoided(sketcher.arena, group, test));
         draws++) {
        Contest contest = {RNG_PICK(&group->rng, candidate_counts), SHADER_COST, sketch, &sketcher,
                           rng_next(&group->rng)};
        forecast_choose(gen.forecast, &group->rng, &contest);
        tally_add(group->intake->tally, "stats", "avoided", contest.avoided);
        arena_reset(sketcher.arena);
        test = gen_case(sketcher.arena, &gen, contest.seed);
    }
    test = case_clone(arena, test);
    arena_free(sketcher.arena);
    return test;
}

// NULL if the place has no parent, or its mutant is avoided; the others would mostly be too.
static Case *make_mutant(Arena *arena, Group *group, const GenOptions *gen, unsigned place) {
    const Case *parent = group->parents[place / PER_PARENT];
    const Case *donor = group->parents[(place / PER_PARENT + 1) % JOB_PARENTS];
    Case *mutant = parent ? mutate_case(arena, parent, donor, gen, rng_next(&group->rng)) : NULL;
    return mutant && !is_avoided(arena, group, mutant) ? mutant : NULL;
}

static void make_shaders(Arena *arena, Group *group) {
    const Job *job = group->job;
    uint64_t seed = group->config->rotation.seed;
    group->rng = rng_new(hash_pair(job->group, ~seed));
    for (size_t i = 0; i < JOB_PARENTS; i++)
        group->parents[i] = load_parent(arena, group, job->parents[i]);
    GenOptions gen = group->config->gen;
    for (unsigned i = 0; i < job->count; i++) {
        const Case *parent = group->parents[i / PER_PARENT];
        gen.target = parent ? parent->target : job->target;
        Case *mutant = make_mutant(arena, group, &gen, i);
        group->parent_of[i] = mutant ? i / PER_PARENT : NO_PARENT;
        group->cases[i] = mutant ? mutant
                          : campaign_guides(group->config, job->group)
                              ? make_guided(arena, group, gen)
                              : rotation_case(arena, &gen, seed, job->group * GROUP_SIZE + i);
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
    Case bare = *test;
    strip_parent(&bare);
    const char *text = case_print(arena, &bare, group->config->gen.compiler.dialect);
    const char *name = corpus_file_name(arena, text);
    double size = (double)ir_instruction_count(test->module); // a small parent's mutants cost less
    json_object_set_new(kept, name, json_real(signals * USUAL_SIZE / size));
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

// Whether the shader was lost to a bug: it could not be run, or gave a wrong result. A hazard or a missing
// wait costs nothing, as the code is still compared.
static bool was_spoilt(const Trial *trial) {
    VEC_EACH (defect, &trial->defects)
        if (defect_needs_run(defect) && defect->severity == SEVERITY_ERROR)
            return true;
    return trial->outcome == OUTCOME_NOT_COMPILED || (trial->outcome == OUTCOME_FINDING && !trial->checked);
}

bool group_run(Arena *arena, const CampaignConfig *config, const Job *job, Intake *intake, SignalSet *forms,
               json_t *feedback, Error *error) {
    Group group = {.config = config, .job = job, .intake = intake};
    make_shaders(arena, &group);
    TrialOptions options = options_for(config, job->group);
    if (!trial_run(arena, intake->filed->backend, group.cases, job->count, &options, group.trials, error))
        return false;
    reach_tally(arena, group.trials, job->count, intake->tally);
    for (unsigned i = 0; i < job->count; i++) {
        tally_trial(arena, intake->tally, &group.trials[i]);
        tally_add(intake->tally, "stats", "mutants", group.parent_of[i] != NO_PARENT);
        if (!intake_trial(arena, intake, &group.trials[i], error))
            return false;
        forecast_learn(intake->forecast, traits_of(arena, group.cases[i]), was_spoilt(&group.trials[i]));
    }
    return judge_novelty(arena, &group, forms, feedback, error);
}
