// A whole shader: its stage, its attributes, how it starts and how it ends.
#include "core/case/abi.h"
#include "gen/generator.h"
#include "gen/numbers.h"

enum { MAX_RETURNED = 6 };

static IrStage draw_stage(Gen *g) {
    if (has(g, FEATURE_LANE_LOCAL))
        return STAGE_CS;
    if (g->options->target.triple == TRIPLE_HSA)
        return STAGE_KERNEL;
    if (!can(g, CAN_ANY_STAGE))
        return has(g, FEATURE_KILL) || (!has(g, FEATURE_GROUPS) && chance(g, 15)) ? STAGE_PS : STAGE_CS;
    if (has(g, FEATURE_QUADS) || has(g, FEATURE_INTERP) || (has(g, FEATURE_IMAGES) && chance(g, 80)))
        return STAGE_PS;
    if (has(g, FEATURE_MERGED))
        return !can(g, CAN_HULL_SHADERS) || chance(g, 60) ? STAGE_GS : STAGE_HS;
    if (has(g, FEATURE_GROUPS))
        return STAGE_CS;
    if ((g->chains = may_chain(g))) // one that preserves its registers may call nothing
        return chance(g, 20)                             ? STAGE_CS
               : !has(g, FEATURE_CALLS) && chance(g, 20) ? STAGE_CHAIN_PRESERVE
                                                         : STAGE_CHAIN;
    if (has(g, FEATURE_GEOMETRY))
        return STAGE_GS;
    if (has(g, FEATURE_KILL))
        return chance(g, 80) ? STAGE_PS : STAGE_GS;
    if (has(g, FEATURE_EXPORTS))
        return chance(g, 55) ? STAGE_PS : STAGE_VS;
    if (has(g, FEATURE_MESSAGES) && chance(g, 60))
        return STAGE_GS;
    static const IrStage stages[] = {STAGE_CS, STAGE_CS, STAGE_CS, STAGE_PS,
                                     STAGE_PS, STAGE_GS, STAGE_VS, STAGE_HS};
    return RNG_PICK(&g->rng, stages);
}

void start_function(Gen *g, const char *name, IrStage stage) {
    g->function = ir_function_new(g->module, name, stage, IR_VOID);
    if (stage == STAGE_PS && !can(g, CAN_RAW_LDS))
        g->swarm.features &= ~feature_bit(FEATURE_LDS);
    // Where keeping denormals takes a feature, that attribute would displace -mattr.
    bool must_flush = !can(g, CAN_KEEP_DENORMALS) && *target_features(g->arena, &g->options->target);
    g->function->f32_denormals = has(g, FEATURE_FLUSH) || must_flush ? DENORMALS_FLUSHED : DENORMALS_KEPT;
    if (stage == STAGE_PS) // otherwise unused inputs give up their registers
        ir_set_attribute(g->function, "InitialPSInputAddr", "65535");
    g->at = (IrBuilder){ir_block_new(g->function, "entry"), NULL};
}

static uint64_t exec_mask(Gen *g) {
    // With a compiler that cuts a wider mask short, these would swamp a campaign if they were common.
    if (wave_size(g) == 64 && (has(g, FEATURE_WIDE_EXEC) || (can(g, CAN_WIDE_EXEC) && chance(g, 30))))
        return rng_next(&g->rng) | 1;
    if (chance(g, 55))
        return UINT64_MAX;
    uint32_t low = (uint32_t)draw_integer(&g->rng, 32);
    return chance(g, 15) ? -(uint64_t)(1 + below(g, 16)) : low ? low : 1;
}

// The call may stand anywhere in the entry block, and still takes effect at its top.
static void add_init_exec(Gen *g) {
    if (chance(g, 60)) {
        EMIT(g, IR_INIT_EXEC, IR_VOID, constant(g, IR_I64, exec_mask(g)));
        return;
    }
    IrValue *input = new_argument(g, IR_I32, true, chance(g, 50) ? "counts" : NULL);
    unsigned offset = chance(g, 60) ? 8 * below(g, 4) : below(g, 26);
    EMIT(g, IR_INIT_EXEC_FROM_INPUT, IR_VOID, input, word(g, offset));
}

// As drivers merge two stages: all lanes are on, and each part runs in as many as its count says.
static void add_merged_parts(Gen *g, size_t size) {
    EMIT(g, IR_INIT_EXEC, IR_VOID, constant(g, IR_I64, UINT64_MAX));
    IrValue *counts = new_argument(g, IR_I32, true, "counts");
    for (unsigned part = 0; part < 2; part++) {
        IrValue *count = binary_const(g, IR_AND, part ? binary_const(g, IR_LSHR, counts, 8) : counts, 0x7f);
        IrValue *takes_part = compare(g, ICMP_ULT, lane_id(g), count);
        mark_used(g, takes_part);
        if (part)
            emit_barrier(g);
        add_if_on(g, takes_part, size / 3, false);
    }
    add_statements(g, size / 5);
}

// Floats return in VGPRs and integers in SGPRs, which LLVM wants to see come from readfirstlane.
static IrValue *returned_field(Gen *g, IrValue *value, bool scalar) {
    if (scalar)
        return make_first_lane(g, (Want){IR_I32, true, EXACT, 2});
    if (value->type.kind == TYPE_INT && !value->type.length && value->type.bits < 32)
        value = resize(g, value, IR_I32, chance(g, 40));
    return reinterpret(g, value, IR_F32);
}

static bool fits_vgpr(IrType type) {
    return total_bits(type) == 32 || (type.kind == TYPE_INT && !type.length && type.bits < 32);
}

static IrValue *returned_value(Gen *g) {
    IrValue *fields[MAX_RETURNED + 1];
    IrType types[MAX_RETURNED + 1];
    unsigned count = 0;
    if (available(g, IR_READFIRSTLANE, IR_I32) && !g->killed && chance(g, 15))
        fields[count++] = returned_field(g, NULL, true);
    IrValue *result =
        value_for(g, want_observed(g, has(g, FEATURE_FLOAT) && chance(g, 50) ? IR_F32 : IR_I32));
    mark_used(g, result);
    g->hidden = true;
    fields[count++] = returned_field(g, result, false);
    for (size_t i = 0; i < g->scope.count && count < MAX_RETURNED; i++)
        if (!facts_of(g, g->scope.items[i]).used && fits_vgpr(g->scope.items[i]->type)) {
            mark_used(g, g->scope.items[i]);
            fields[count++] = returned_field(g, g->scope.items[i], false);
        }
    for (unsigned i = 0; i < count; i++) {
        types[i] = fields[i]->type;
        mark_used(g, fields[i]);
    }
    if (count == 1)
        return fields[0];
    result = ir_undef(g->module, ir_struct_type(g->arena, types, count));
    for (unsigned i = 0; i < count; i++)
        result = EMIT(g, IR_INSERTVALUE, result->type, result, fields[i], word(g, i));
    return result;
}

void finish_function(Gen *g, IrValue *result) {
    if (result) {
        mark_used(g, result);
        g->function->return_type = result->type;
    }
    close_scope(g, 0);
    if (g->chains) {
        emit(g, IR_CS_CHAIN, IR_VOID, g->chain_operands.items, g->chain_operands.count);
        ir_emit(&g->at, IR_UNREACHABLE, IR_VOID, NULL, 0);
    } else {
        ir_emit_return(&g->at, result);
    }
    order_arguments(g);
    // The order of the blocks means nothing, but the structurizer starts from it.
    IrBlock **blocks = g->function->blocks.items;
    for (size_t left = chance(g, weights.shuffled_blocks) ? g->function->blocks.count : 0; left > 2; left--) {
        IrBlock **other = &blocks[1 + below(g, (unsigned)left - 1)], *last = blocks[left - 1];
        blocks[left - 1] = *other;
        *other = last;
    }
    ir_number(g->function);
}

// Old compilers start a pointer at an even register and new ones do not, so it is put where both agree.
static bool is_misplaced(const Gen *g, const IrValue *argument, unsigned sgpr) {
    if (abi_is_placeholder(argument))
        return false;
    uint64_t reserved = abi_reserved_sgprs(&g->options->target, g->function->stage);
    bool odd = !can(g, CAN_WIDE_ARGUMENTS) && argument->type.bits == 64 && sgpr % 2;
    return odd || (sgpr < 32 && reserved >> sgpr & wave_mask(abi_argument_sgprs(argument->type)));
}

// SGPR arguments come first, with unused ones where a register has another job.
void order_arguments(Gen *g) {
    if (g->function->stage == STAGE_KERNEL || g->function->stage == STAGE_CALLABLE)
        return;
    IrValueList old = g->function->args;
    g->function->args = (IrValueList){0};
    unsigned sgpr = 0;
    VEC_EACH (argument, &old) {
        if (!((*argument)->flags & IR_INREG))
            continue;
        for (; is_misplaced(g, *argument, sgpr); sgpr++)
            new_argument(g, IR_I32, true, RESERVED_ARGUMENT);
        VEC_PUSH(g->arena, &g->function->args, *argument);
        sgpr += abi_argument_sgprs((*argument)->type);
    }
    for (; sgpr < 32 && abi_reserved_sgprs(&g->options->target, g->function->stage) >> sgpr; sgpr++)
        new_argument(g, IR_I32, true, RESERVED_ARGUMENT);
    VEC_EACH (argument, &old)
        if (!((*argument)->flags & IR_INREG))
            VEC_PUSH(g->arena, &g->function->args, *argument);
}

static void add_body(Gen *g, size_t size) {
    bool kernel = g->function->stage == STAGE_KERNEL;
    if (g->chains || (has(g, FEATURE_GEOMETRY) && g->function->stage == STAGE_GS)) {
        (g->chains ? add_chain_body : add_geometry)(g, size);
        return;
    }
    if (has(g, FEATURE_MERGED) && !kernel && g->function->stage != STAGE_PS) {
        add_merged_parts(g, size);
        return;
    }
    if (has(g, FEATURE_INIT_EXEC) && !kernel) {
        g->lanes_changed = true;
        if (chance(g, 30))
            add_definition(g);
        add_init_exec(g);
    }
    add_statements(g, size);
}

Case *gen_case(Arena *arena, const GenOptions *options, uint64_t seed) {
    Gen state = generator_new(arena, options, seed), *g = &state;
    g->module = ir_module_new(arena);
    IrStage stage = draw_stage(g);
    // A pixel shader may end in an export of the compiler's own, which these chips lack.
    bool no_pixels = stage == STAGE_PS && CHIP_HAS(options->target.chip, NO_GRAPHICS);
    start_function(g, "main", no_pixels ? STAGE_GS : stage);
    g->swarm.lds_variables &= !ir_is_chain_function(g->function);
    if (has(g, FEATURE_GROUPS))
        draw_group(g);
    size_t size = options->size ? options->size : RNG_PICK(&g->rng, weights.size);
    IrValueList hoard = hoard_values(g);
    add_body(g, (size * 3 + 3) / 4); // the last statement overshoots, and the ending takes the rest
    VEC_EACH (value, &hoard)
        observe(g, *value);
    if (chance(g, 80))
        observe_arrays(g);

    bool returns = g->function->stage != STAGE_KERNEL && !g->exported && !g->returned_early && !g->chains &&
                   chance(g, weights.returns);
    // What a kill inside a branch did to the other lanes may show only when the next one applies its mask.
    if (g->killed && g->function->blocks.count > 1 && chance(g, 50))
        add_kill(g);
    if (!returns && (g->killed || !g->output_bytes)) // shows which lanes got this far
        add_output(g);
    add_stage_ending(g);
    finish_function(g, returns ? returned_value(g) : NULL);

    Case *test = ARENA_NEW(arena, Case);
    test->target = target_copy(arena, &options->target);
    test->module = g->module;
    test->entry = g->function;
    if (!options->no_inputs)
        test->inputs = inputs_for(arena, test, g->launch, rng_next(&g->rng));
    return test;
}
