// Calls to other functions, and inline assembly.
#include "gen/generator.h"

// s32 is the stack pointer, so a shader that calls needs all its arguments below that. Some may yet be added.
enum { MAX_FUNCTIONS = 3, MOST_SGPRS_OF_CALLER = 20 };

static bool is_graphics(const IrFunction *function) {
    return function->for_graphics || (function->stage != STAGE_KERNEL && function->stage != STAGE_CALLABLE);
}

// A generator with the same leanings, for a function of its own.
static Gen callee_generator(Gen *g, const char *name) {
    Gen callee = {
        .arena = g->arena,
        .options = g->options,
        .rng = rng_new(rng_next(&g->rng)),
        .swarm = g->swarm,
        .module = g->module,
        .place = {.lane_local = g->place.lane_local},
        .killed = g->killed,
        .output_bytes = g->output_bytes,
    };
    start_function(&callee, name, STAGE_CALLABLE);
    callee.function->linkage = "internal";
    ir_set_attribute(callee.function, "noinline", NULL);
    ir_set_attribute(callee.function, "convergent", NULL);
    callee.function->for_graphics = is_graphics(g->function);
    // A kernel and its callee disagree on which SGPRs those are, so that would swamp a campaign.
    callee.scalar_parameters = g->function->stage != STAGE_CALLABLE && can(g, CAN_GRAPHICS_CALLS) &&
                               chance(g, callee.function->for_graphics ? 50 : 2);
    // With the registers taken, the rest go on the stack.
    for (unsigned fillers = can(g, CAN_WIDE_ARGUMENTS) && chance(g, 20) ? 2 : 0; fillers; fillers--)
        new_argument(&callee, ir_vector_type(IR_I32, fillers > 1 || chance(g, 50) ? 16 : 8), false, "filler");
    callee.argument_words[false] = 0;
    return callee;
}

static IrValue *argument_for(Gen *g, const Gen *callee, const IrValue *parameter, bool uniform) {
    if (parameter == callee->bases[AREA_OUTPUT])
        return area_base(g, AREA_OUTPUT);
    if (parameter == callee->table)
        return table(g);
    if (string_equal(parameter->name, "filler"))
        return ir_undef(g->module, parameter->type);
    if (parameter->flags & IR_INREG) // a value in a VGPR does not get there by itself
        return chance(g, 30) ? some_constant(g, IR_I32) : scalar_argument(g);
    return operand_or_constant(g, (Want){parameter->type, uniform, EXACT, 1});
}

// The callee is made first: its arguments arise as it needs them, and then say what to pass.
bool add_call_to(Gen *g, IrValue *(*fill)(Gen *callee, size_t size)) {
    // GlobalISel got its calls along with those of shaders.
    if (!can(g, g->swarm.cautious || is_graphics(g->function) ? CAN_GRAPHICS_CALLS : CAN_CALLS) ||
        g->module->functions.count >= MAX_FUNCTIONS || g->function->stage == STAGE_CHAIN_PRESERVE ||
        has(g, FEATURE_LANE_LOCAL) ||
        (is_graphics(g->function) && g->argument_words[true] > MOST_SGPRS_OF_CALLER))
        return false;
    const char *name = arena_printf(g->arena, "callee%zu", g->module->functions.count);
    if (ir_find_function(g->module, name))
        return false;
    Gen callee = callee_generator(g, name);
    IrValue *result = fill(&callee, below(g, (unsigned)size_left(g) / 2 + 1));
    Certainty certainty = result ? facts_of(&callee, result).certainty : EXACT;
    if (result)
        mark_used(&callee, result);
    observe_arrays(&callee);
    close_scope(&callee, 0);
    g->output_bytes = callee.output_bytes;

    IrValueList arguments = {0};
    VEC_EACH (parameter, &callee.function->args) {
        IrValue *argument = argument_for(g, &callee, *parameter, facts_of(&callee, *parameter).uniform);
        VEC_PUSH(g->arena, &arguments, argument);
    }
    finish_function(&callee, result);
    IrValue *call = emit(g, IR_CALL, callee.function->return_type, arguments.items, arguments.count);
    call->callee = callee.function;
    call->flags |= IR_CONVERGENT;
    edit_facts(g, call)->certainty = certainty;
    return true;
}

static IrValue *ordinary_body(Gen *g, size_t size) {
    add_statements(g, size);
    return chance(g, 85) ? value_for(g, want_observed(g, some_type(g))) : NULL;
}

bool add_call(Gen *g) {
    return add_call_to(g, ordinary_body);
}

IrValue *emit_assembly(Gen *g, IrType type, const char *text, const char *constraints, IrValue *input) {
    IrValue *inst = emit(g, IR_ASM, type, &input, input != NULL);
    inst->assembly = text;
    inst->constraints = constraints;
    inst->flags |= type.kind == TYPE_VOID || chance(g, 50) ? IR_VOLATILE : 0;
    edit_facts(g, inst)->uniform = true;
    return inst;
}

// A value that passes through M0, which messages, LDS and writelane want too.
IrValue *make_through_m0(Gen *g, Want want) {
    // LLVM does not look for hazards inside assembly, and from gfx11 on any use of an SGPR may be one.
    if (generation(g) >= GFX11 || chance(g, 40)) {
        int value = chance(g, 40) ? -1 : (int)below(g, 1000);
        return emit_assembly(g, IR_I32, arena_printf(g->arena, "s_mov_b32 m0, %d", value), "={m0}", NULL);
    }
    // A value in a VGPR does not reach an operand in an SGPR by itself.
    IrValue *input =
        g->function->stage != STAGE_CALLABLE && chance(g, 70) ? scalar_argument(g) : make_first_lane(g, want);
    if (chance(g, 50))
        return emit_assembly(g, IR_I32, "s_mov_b32 m0, $1", "={m0},s", input);
    return emit_assembly(g, IR_I32, "s_mov_b32 $0, m0", "=s,{m0}", input);
}

bool add_m0_use(Gen *g) {
    IrValue *value = make_through_m0(g, (Want){IR_I32, true, EXACT, 1});
    if (chance(g, 50))
        add_statements(g, 1);
    emit_assembly(g, IR_VOID, "; use $0", "{m0}", value);
    edit_facts(g, value)->used = false; // a comment shows nothing
    return true;
}
