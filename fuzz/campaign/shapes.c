#include "fuzz/campaign/shapes.h"

#include "core/support/hash.h"
#include "fuzz/campaign/traits.h"

enum { LARGEST_SHAPE = 12, SPARE_INSTRUCTIONS = 1 };

void shapes_start(Shapes *shapes) {
    shapes->trail.count = 0;
}

const char *shapes_visit(Arena *scratch, Shapes *shapes, const Case *test, const Defect *defect) {
    Waypoint here = {.instructions = ir_instruction_count(test->module)};
    if (here.instructions > LARGEST_SHAPE)
        return NULL;
    uint64_t symptom = defect->kind == DEFECT_PROPERTY ? hash_string(defect->rule) : defect->severity;
    here.shape = hash_pair(traits_shape(scratch, test), symptom);
    VEC_PUSH(shapes->arena, &shapes->trail, here);
    return map_get(&shapes->identities, here.shape);
}

void shapes_finish(Shapes *shapes, const Case *smallest, const char *identity) {
    char *kept = arena_strdup(shapes->arena, identity);
    VEC_EACH (waypoint, &shapes->trail)
        if (waypoint->instructions <= ir_instruction_count(smallest->module) + SPARE_INSTRUCTIONS)
            map_put(shapes->arena, &shapes->identities, waypoint->shape, kept);
}
