// Derivatives are defined only where the four lanes of a quad take the same branches, and helper lanes show
// only where the launch leaves some of them off.
#include "gen/inputs/chooser.h"

typedef enum { SHARE_NOTHING, SHARE_INTEGERS, SHARE_DATA, SHARE_INDICES_TOO } Sharing;

static bool is_shared(Sharing sharing, IrType type, Role role) {
    if (type.kind == TYPE_PTR || role > (sharing == SHARE_INDICES_TOO ? ROLE_INDEX : ROLE_BOUND))
        return false;
    return sharing > SHARE_INTEGERS || (sharing && type.kind == TYPE_INT && role != ROLE_FLOAT);
}

static void share_within_quads(Chooser *chooser, const IrValue *argument, Sharing sharing) {
    LaneWord *words = chooser->input.args[argument->id].words;
    for (unsigned leaf = 0; leaf < ir_type_leaf_count(argument->type); leaf++) {
        IrType type = ir_type_leaf(argument->type, leaf);
        bool shared = is_shared(sharing, type, chooser->survey->roles[argument->id][leaf]);
        for (const LaneWord *end = words + lane_value_word_count(type); words < end; words++)
            for (unsigned lane = 0; shared && lane < MAX_LANES; lane++)
                words->lane[lane] = words->lane[lane - lane % 4];
    }
}

void suit_quads(Chooser *chooser) {
    static const Sharing choices[] = {SHARE_NOTHING,  SHARE_NOTHING, SHARE_NOTHING, SHARE_INTEGERS,
                                      SHARE_INTEGERS, SHARE_DATA,    SHARE_DATA,    SHARE_INDICES_TOO};
    Sharing sharing = RNG_PICK(&chooser->rng, choices);
    VEC_EACH (argument, &chooser->survey->function->args)
        share_within_quads(chooser, *argument, sharing);
    // Lanes with one index would race, so then each quad keeps only one.
    chooser->lone_lanes = sharing == SHARE_INDICES_TOO;
}

void make_helpers(Chooser *chooser) {
    uint64_t *exec = &chooser->input.exec, kept = chooser->lone_lanes ? 0 : rng_next(&chooser->rng);
    bool has_some = whole_quads(*exec) != *exec;
    if (chooser->survey->function->stage != STAGE_PS ||
        !(chooser->lone_lanes || (!has_some && rng_percent(&chooser->rng, 60))))
        return;
    for (unsigned first = 0; first < MAX_LANES; first += 4) {
        uint64_t quad = *exec & UINT64_C(15) << first,
                 one = quad & UINT64_C(1) << (first + rng_below(&chooser->rng, 4));
        kept |= one ? one : quad & -quad;
    }
    *exec &= kept;
}
