// Makes a statement several times over, and keeps the one that the forecast likes best. All that the
// generator knows is in its arena and in its Gen, so both are simply put back after each.
#include "gen/generator.h"

enum { FIXED_COST = 6 }; // in instructions, so that the shortest statement does not always win

typedef struct {
    Gen *g;
    Gen before;
    bool (*add)(Gen *g);
    Traits traits;
} Audition;

static bool is_divergent(const void *g, const IrValue *value) {
    return !facts_of(g, value).uniform;
}

static const Traits *perform(void *context, uint64_t seed) {
    Audition *audition = context;
    Gen *g = audition->g;
    arena_rewind(g->arena);
    *g = audition->before;
    g->rng = rng_new(seed);
    audition->add(g);
    audition->traits = (Traits){g->arena, &g->options->target, is_divergent, g};
    VEC_EACH (block, &g->function->blocks)
        for (const IrValue *inst = (*block)->last; inst; inst = inst->previous)
            if (inst->id >= audition->before.facts.count && inst->op != IR_PHI)
                traits_add(&audition->traits, inst);
    return &audition->traits;
}

void audition_statement(Gen *g, bool (*add)(Gen *g)) {
    Forecast *forecast = g->options->forecast;
    const Gen outer = *g;
    Audition audition = {g, outer, add};
    audition.before.swarm.auditions = 0; // for the statements inside this one
    audition.before.place.loop = NULL;   // a jump would change that, and it is not in the arena
    Contest contest = {outer.swarm.auditions, FIXED_COST, perform, &audition};
    Rng rng = outer.rng;
    arena_checkpoint(g->arena);
    if (forecast_choose(forecast, &rng, &contest)) {
        forecast_plan(forecast, perform(&audition, contest.seed));
        g->swarm.auditions = outer.swarm.auditions;
        g->place.loop = outer.place.loop;
    } else {
        arena_rewind(g->arena);
        *g = outer;
    }
    g->rng = rng;
}
