// Draws the block, the grid and the dynamic LDS of a launch.
#include "core/case/grid.h"
#include "core/case/memory.h"
#include "gen/inputs/hints.h"

#include <string.h>

// A launch costs by its waves, and a few show as much as many.
enum { USUAL_WAVES = 8, TRIES = 48 };

static uint32_t pick(Rng *rng, const SizeList *list) {
    return list->items[rng_below(rng, (uint32_t)list->count)];
}

// A tile is often padded, or has a border, and a work-item often serves several of its elements.
static uint32_t near_size(Rng *rng, uint32_t size) {
    unsigned kind = rng_below(rng, 10);
    uint32_t power = 1U << (31 - __builtin_clz(size));
    return kind < 3 ? size : kind < 8 ? power : GREATER(power >> rng_between(rng, 1, 2), 1);
}

static uint32_t draw_items(const LaunchHints *hints, Rng *rng) {
    unsigned wave = hints->target->wave_size;
    GroupSizes sizes = grid_group_sizes(hints->function);
    const uint32_t usual[] = {2 * wave, 2 * wave, 2 * wave,        256,      256,
                              64,       3 * wave, wave + wave / 2, wave + 9, 32};
    if (sizes.least == sizes.most)
        return sizes.most;
    if (hints->counts.count && rng_percent(rng, 50))
        return near_size(rng, pick(rng, &hints->counts));
    if (sizes.most <= MOST_GROUP_ITEMS && rng_percent(rng, sizes.most < MOST_GROUP_ITEMS ? 35 : 4))
        return sizes.most;
    return GREATER(LESSER(RNG_PICK(rng, usual), sizes.most), sizes.least);
}

// Of an axis for which `left` work-items remain. All axes but the last have `others` after them.
static uint32_t draw_side(const LaunchHints *hints, Rng *rng, unsigned axis, uint32_t left, unsigned others,
                          bool trusts_hints) {
    static const uint32_t widths[] = {16, 16, 16, 8, 8, 32, 4, 64}, depths[] = {4, 4, 8, 2};
    if (trusts_hints && hints->strides[axis].count) {
        uint32_t stride = pick(rng, &hints->strides[axis]);
        return rng_percent(rng, 70) ? stride : near_size(rng, stride);
    }
    if (trusts_hints && axis < 2 && hints->item_axes[1] && hints->sides[axis].count)
        return near_size(rng, pick(rng, &hints->sides[axis]));
    return !others ? GREATER(left, 1) : others == 1 && !axis ? RNG_PICK(rng, widths) : RNG_PICK(rng, depths);
}

static bool may_have_rows(const LaunchHints *hints) {
    return hints->function->stage == STAGE_KERNEL && hints->target->triple == TRIPLE_HSA;
}

// Work-items that differ only in an id that is never read would all do the same work.
static void draw_block(const LaunchHints *hints, Rng *rng, uint32_t block[3]) {
    bool used[3] = {true}, trusts_hints = rng_percent(rng, 70);
    if (may_have_rows(hints) && (hints->item_axes[1] || hints->item_axes[2]))
        memcpy(used, hints->item_axes, sizeof used);
    unsigned spared = rng_below(rng, 3); // as in a pass over rows, or over columns
    bool follows_lds = may_have_rows(hints) && hints->lds_axes && rng_percent(rng, 70);
    for (unsigned axis = 0; follows_lds && axis < 3; axis++)
        used[axis] = hints->lds_axes >> axis & 1;
    if (!follows_lds && used[0] + used[1] + used[2] > 1 && rng_percent(rng, 40))
        used[spared] = false;
    uint32_t left = draw_items(hints, rng);
    for (unsigned axis = 0, others = used[0] + used[1] + used[2]; axis < 3; axis++) {
        block[axis] = used[axis] ? draw_side(hints, rng, axis, left, --others, trusts_hints) : 1;
        left /= block[axis];
    }
}

static void draw_groups(const LaunchHints *hints, Rng *rng, LaunchShape *shape) {
    uint64_t waves = (shape_group_items(shape) - 1) / hints->target->wave_size + 1;
    unsigned first = rng_below(rng, 3);
    bool several = may_have_rows(hints) && rng_percent(rng, 75);
    // Groups that cannot tell themselves apart may still count or signal together.
    bool alike = !hints->traits.reads_group_id && hints->traits.communicates && rng_percent(rng, 30);
    for (unsigned i = 0; i < 3; i++) {
        unsigned axis = (first + i) % 3;
        bool has_room = shape_group_count(shape) == 1 || 2 * waves <= 2 * USUAL_WAVES - 4 * rng_below(rng, 3);
        shape->groups[axis] = 1;
        if (several && has_room && (hints->group_axes[axis] || (alike && !axis)))
            shape->groups[axis] = 3 * waves <= USUAL_WAVES && rng_percent(rng, 30) ? 3 : 2;
        waves *= shape->groups[axis];
    }
}

// All that is left, so that no index outgrows it.
static uint32_t dynamic_lds(const LaunchHints *hints) {
    enum { FOR_THE_COMPILER = 1024 };
    uint64_t size = LESSER(grid_lds_size(hints->target->chip), LDS_SIZE),
             used = hints->static_lds + FOR_THE_COMPILER;
    if (hints->asked.lds || !(hints->has_dynamic_lds || has_lds_arguments(hints->function)))
        return hints->asked.lds;
    return used < size ? (uint32_t)(size - used) / 256 * 256 : 0;
}

static bool is_allowed(const LaunchHints *hints, const LaunchShape *shape) {
    return !shape_problem(shape) &&
           !grid_of(hints->function, hints->target, &(InputSet){.shape = *shape}).problem;
}

LaunchShape draw_shape(const LaunchHints *hints, Rng *rng) {
    const IrFunction *function = hints->function;
    const LaunchShape *asked = &hints->asked;
    LaunchShape shape = {0};
    for (unsigned tries = 0; !tries || (tries < TRIES && !is_allowed(hints, &shape)); tries++) {
        shape = (LaunchShape){.lds = dynamic_lds(hints)};
        if (asked->block[0] || function->required_group[0])
            memcpy(shape.block, asked->block[0] ? asked->block : function->required_group,
                   sizeof shape.block);
        else if (tries == TRIES - 1)
            shape = (LaunchShape){{GREATER(grid_group_sizes(function).least, 1), 1, 1}, .lds = shape.lds};
        else
            draw_block(hints, rng, shape.block);
        if (asked->groups[0])
            memcpy(shape.groups, asked->groups, sizeof shape.groups);
        else if (tries < TRIES / 2)
            draw_groups(hints, rng, &shape);
    }
    return shape;
}
