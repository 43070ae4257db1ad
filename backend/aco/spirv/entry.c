// The module around the function: its entry point, its float mode, and its arguments and results, which lie
// in the argument block. The block's address is the one push constant.
#include "backend/aco/spirv/writer.h"
#include "core/case/grid.h"

static bool is_compute(const Writer *w) {
    return w->function->stage != STAGE_PS;
}

static void find_record(Writer *w) {
    Module *module = &w->module;
    Id address = module_type(module, IR_I64);
    Id constants =
        module_variable(module, SpvStorageClassPushConstant, module_block_type(module, address), 0);
    Id pointer = module_define(module, PART_CODE, SpvOpAccessChain,
                               module_pointer_type(module, SpvStorageClassPushConstant, address),
                               WORDS(constants, word_id(w, 0)));
    w->record = spv_load_variable(w, pointer, IR_I64);
    w->lane = spv_built_in(w, SpvBuiltInSubgroupLocalInvocationId, IR_I32);
    if (is_compute(w) && w->layout.stride && w->group[0] * w->group[1] * w->group[2] > w->target->wave_size) {
        Term offset =
            spv_apply_to(w, SpvOpIMul, spv_built_in(w, SpvBuiltInSubgroupId, IR_I32), w->layout.stride);
        w->record = spv_apply(w, SpvOpIAdd, w->record, spv_resized(w, offset, 64, false));
    }
}

// The address of this lane's word in the record's first row.
static Term own_column(Writer *w) {
    return spv_apply(w, SpvOpIAdd, w->record,
                     spv_resized(w, spv_apply_to(w, SpvOpIMul, w->lane, 4), 64, false));
}

static void read_argument(Writer *w, const IrValue *argument, uint32_t offset, Term column) {
    bool uniform = argument_is_uniform(w->function, argument);
    unsigned count = ir_type_leaf_count(argument->type);
    Term *terms = w->homes[argument->id].terms = ARENA_ARRAY(w->arena, Term, count);
    if (argument->flags & IR_BYREF)
        spv_refuse(w, "a byref argument");
    for (unsigned i = 0; i < count; i++) {
        IrType leaf = ir_type_leaf(argument->type, i), type = term_type(w, leaf);
        if (leaf.kind == TYPE_PTR && leaf.bits < 64)
            spv_refuse(w, "an argument that points to LDS or scratch");
        Term bits = {.type = IR_INT(GREATER(type.bits, 32))};
        for (unsigned done = 0; done < type.bits; done += 32, offset += uniform ? 4 : BLOCK_ROW)
            bits = spv_with_bits(
                w, bits, done,
                load_argument_word(w, spv_apply_to(w, SpvOpIAdd, uniform ? w->record : column, offset)));
        terms[i] = retyped_term(w, spv_resized(w, bits, type.bits, false), type);
    }
}

static void read_arguments(Writer *w) {
    Term column = w->record;
    VEC_EACH (argument, &w->function->args)
        if (!argument_is_uniform(w->function, *argument) && column.id == w->record.id)
            column = own_column(w);
    for (size_t i = 0; i < w->function->args.count; i++)
        read_argument(w, w->function->args.items[i], w->layout.arguments[i], column);
}

void spv_write_results(Writer *w, const IrValue *ret) {
    if (!ret->operands.count)
        return;
    const IrValue *value = ret->operands.items[0];
    Term column = own_column(w);
    uint32_t offset = w->layout.results;
    for (unsigned i = 0; i < ir_type_leaf_count(value->type); i++) {
        Term bits = bits_of_term(w, spv_leaf_of(w, value, i));
        for (unsigned done = 0; done < bits.type.bits; done += 32, offset += BLOCK_ROW)
            store_result_word(w, spv_apply_to(w, SpvOpIAdd, column, offset),
                              spv_bits_from(w, bits, done, 32));
    }
    store_result_word(w, spv_apply_to(w, SpvOpIAdd, column, w->layout.marks),
                      spv_number(w, IR_I32, BLOCK_RETURN_MARK));
}

static void add_mode(Writer *w, Id main, SpvExecutionMode mode, SpvCapability capability, unsigned width) {
    module_require(&w->module, capability);
    module_add(&w->module, PART_ENTRY, SpvOpExecutionMode, WORDS(main, mode, width));
}

// Without these, Vulkan lets a compiler round any way, and assume that there is no NaN, infinity or -0.
static void add_float_modes(Writer *w, Id main) {
    for (unsigned width = w->target->chip->generation < GFX9 ? 32 : 16; width <= 64; width *= 2) {
        if (width == 32 && ir_flushes_f32_denormals(w->function, true))
            add_mode(w, main, SpvExecutionModeDenormFlushToZero, SpvCapabilityDenormFlushToZero, width);
        else
            add_mode(w, main, SpvExecutionModeDenormPreserve, SpvCapabilityDenormPreserve, width);
        add_mode(w, main, SpvExecutionModeSignedZeroInfNanPreserve, SpvCapabilitySignedZeroInfNanPreserve,
                 width);
        add_mode(w, main, SpvExecutionModeRoundingModeRTE, SpvCapabilityRoundingModeRTE, width);
    }
}

static void add_entry_point(Writer *w, Id main) {
    Module *module = &w->module;
    module_add(module, PART_ENTRY, SpvOpMemoryModel,
               WORDS(SpvAddressingModelPhysicalStorageBuffer64, SpvMemoryModelVulkan));
    Words entry = {0};
    words_add(w->arena, &entry,
              WORDS(is_compute(w) ? SpvExecutionModelGLCompute : SpvExecutionModelFragment, main));
    words_add_string(w->arena, &entry, "main");
    words_add(w->arena, &entry, module->interface);
    module_add(module, PART_ENTRY, SpvOpEntryPoint, entry);
    module_add(module, PART_ENTRY, SpvOpExecutionMode,
               is_compute(w) ? WORDS(main, SpvExecutionModeLocalSize, w->group[0], w->group[1], w->group[2])
                             : WORDS(main, SpvExecutionModeOriginUpperLeft));
    add_float_modes(w, main);
}

static void write_function(Writer *w) {
    static const SpvCapability always[] = {SpvCapabilityShader, SpvCapabilityPhysicalStorageBufferAddresses,
                                           SpvCapabilityVulkanMemoryModel, SpvCapabilityGroupNonUniform};
    Module *module = &w->module;
    for (size_t i = 0; i < COUNT_OF(always); i++)
        module_require(module, always[i]);
    Id nothing = module_type(module, IR_VOID),
       signature = module_declare(module, SpvOpTypeFunction, 0, WORDS(nothing));
    Id main = module_define(module, PART_LOCALS, SpvOpFunction, nothing,
                            WORDS(SpvFunctionControlMaskNone, signature));
    module_define(module, PART_LOCALS, SpvOpLabel, 0, NO_WORDS);
    control_plan(w);
    values_plan(w);
    memory_plan(w);
    if (w->refusal)
        return;
    w->layout = argument_block(w->arena, w->function);
    find_record(w);
    read_arguments(w);
    spv_write_body(w);
    spv_statement(w, SpvOpFunctionEnd, NO_WORDS);
    add_entry_point(w, main);
}

static const char *why_not_taken(Arena *arena, const Case *test) {
    if (!test->module)
        return test->unreadable;
    VEC_EACH (function, &test->module->functions) {
        if ((*function)->unsupported)
            return (*function)->unsupported;
        if (*function != test->entry && (*function)->blocks.count)
            return "more than one function";
    }
    if (!test->entry)
        return "a file without a function";
    IrStage stage = test->entry->stage;
    if (stage == STAGE_CALLABLE)
        return "a function that is no entry point";
    return stage == STAGE_CS || stage == STAGE_PS || stage == STAGE_KERNEL
               ? NULL
               : arena_printf(arena, "the stage %s", ir_stage_name(stage));
}

bool spirv_write(Arena *arena, const Case *test, Words *module, Error *error) {
    Writer writer = {arena, {arena}, test->entry, &test->target, .refusal = why_not_taken(arena, test)};
    if (!writer.refusal) {
        writer.cfg = ir_cfg(arena, test->entry);
        grid_fixed_block(test->entry, &test->target, writer.group);
        if (shape_problem(&(LaunchShape){{writer.group[0], writer.group[1], writer.group[2]}}))
            spv_refuse(&writer, "a group of over 1024 work-items");
        if (!writer.cfg->reducible)
            spv_refuse(&writer, "irreducible control flow");
    }
    if (!writer.refusal)
        write_function(&writer);
    *module = module_finish(&writer.module);
    return !writer.refusal || fail(error, "unsupported in SPIR-V: %s", writer.refusal);
}
