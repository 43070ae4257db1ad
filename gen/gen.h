// Generates shaders and chooses their inputs. The same options give the same result on every machine.
#pragma once

#include "core/case/capabilities.h"
#include "gen/forecast.h"

enum { DEFAULT_INPUT_SETS = 16 };

typedef Uint128 FeatureSet; // a bit for each

// What --features says. A zeroed one leaves the choice to each shader.
typedef struct {
    FeatureSet picked, excluded;
} FeatureChoice;

// Reads "a,b,-c". The error lists the names.
bool features_parse(const char *list, FeatureChoice *choice, Error *error);
bool features_probe_disputed(const FeatureChoice *choice);
// A line for each feature: its name and what it adds.
const char *features_describe(Arena *arena);

typedef struct {
    Target target;
    Capabilities compiler; // only what it takes is used
    unsigned size;         // roughly the number of instructions; 0 draws one
    FeatureChoice features;
    bool no_inputs; // gen_case gives the same shader without them, and sooner
    // If set, it picks each statement from several, and the seed alone no longer decides the shader. The
    // arena is then copied for each, so it should hold nothing else.
    Forecast *forecast;
} GenOptions;

// A valid, numbered shader named "main", with up to DEFAULT_INPUT_SETS inputs.
Case *gen_case(Arena *arena, const GenOptions *options, uint64_t seed);
// Input sets for any function, built from boundary values and its own constants.
InputList gen_inputs(Arena *arena, const IrFunction *function, const Target *target, uint64_t seed,
                     unsigned count);
// Input sets as a real launch would have them: small sizes, and buffers of small numbers of the types that
// the function loads. Far more of such runs are defined, and their floats exact.
InputList gen_modest_inputs(Arena *arena, const IrFunction *function, const Target *target, uint64_t seed,
                            unsigned count);

// What further sets start from, and the blocks that they aim at: those that no run has reached.
typedef struct {
    InputList parents;
    const IrBlock *const *blocks;
    size_t block_count;
    LaunchShape asked; // what the user says of each whole launch; 0 leaves a part to us
} InputGoals;

// What a function and its callees show of the launches that it is written for.
typedef struct {
    bool wants_groups; // it may have them, and they would show more than lone waves do
    bool communicates; // it has barriers, fences, atomic accesses or LDS
    bool reads_item_id, reads_group_id;
} LaunchTraits;

LaunchTraits gen_launch_traits(Arena *arena, const IrFunction *function, const Target *target);
// Modest sets that launch whole work-groups, with sizes that fit the launch. If there are parents, half take
// after them.
InputList gen_launches(Arena *arena, const IrFunction *function, const Target *target,
                       const InputGoals *goals, uint64_t seed, unsigned count);
// Input sets that each differ a little from one of the parents, of which there must be some.
InputList gen_varied_inputs(Arena *arena, const IrFunction *function, const Target *target,
                            const InputGoals *goals, uint64_t seed, unsigned count);
