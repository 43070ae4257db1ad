#include "gen/rules/descriptors.h"

#include "core/case/abi.h"
#include "core/case/cache_bits.h"
#include "core/ir/signature.h"

enum { ENTRIES_OF_A_KIND = 4, FIRST_ENTRY = 2, MOST_SGPRS = 10 }; // the first entries are the driver's

static const IrType four_words = {.kind = TYPE_INT, .bits = 32, .length = 4};

static IrValue *half_of_table(Gen *g) {
    IrValue *low = argument_named(g, IR_I32, true, "tables.low");
    edit_facts(g, low)->has_job = true;
    return low;
}

// As PAL does.
static IrValue *table_beside_code(Gen *g) {
    IrValue *counter = emit(g, IR_S_GETPC, IR_I64, NULL, 0), *address;
    IrType pair = ir_vector_type(IR_I32, 2);
    if (can(g, CAN_ANY_TYPE) && chance(g, 50))
        address = reinterpret(
            g, EMIT(g, IR_INSERTELEMENT, pair, reinterpret(g, counter, pair), half_of_table(g), word(g, 0)),
            IR_I64);
    else
        address = binary(g, IR_OR, binary_const(g, IR_AND, counter, ~(uint64_t)UINT32_MAX),
                         resize(g, half_of_table(g), IR_I64, false));
    return EMIT(g, IR_INTTOPTR, ir_pointer_type(SPACE_CONSTANT), address);
}

static IrValue *load_from_table(Gen *g, IrType type, IrValue *address) {
    IrValue *load = EMIT(g, IR_LOAD, type, address);
    load->align = chance(g, 70) ? total_bits(type) / 8 : 4;
    return load;
}

static IrValue *new_table(Gen *g) {
    IrType pointer = ir_pointer_type(SPACE_CONSTANT);
    unsigned way = has(g, FEATURE_DESCRIPTORS) ? below(g, 5) : 0;
    if (way == 1 && g->function->stage != STAGE_KERNEL) { // as Mesa does
        ir_set_attribute(g->function, "amdgpu-32bit-address-high-bits",
                         chance(g, 70) ? "0xffff8000" : "0x1234");
        return argument_named(g, ir_pointer_type(SPACE_CONSTANT_32), true, "tables.short");
    }
    if (way == 2 && available(g, IR_S_GETPC, IR_I64))
        return table_beside_code(g);
    if (way >= 3 && abi_has_implicit_table(&g->options->target, g->function) &&
        !chip_has_architected_scratch(g->options->target.chip) &&
        available(g, IR_IMPLICIT_BUFFER_PTR, pointer))
        return emit(g, IR_IMPLICIT_BUFFER_PTR, pointer, NULL, 0);
    IrValue *table = argument_named(g, pointer, true, way == 4 ? "sets" : "tables");
    return way == 4 ? load_from_table(g, pointer, element_at(g, IR_I64, table, word(g, below(g, 4)))) : table;
}

static IrValue *table_entry(Gen *g, BufferKind kind, bool uniform) {
    if (!g->descriptor_table) {
        Detour detour = prologue_begin(g);
        g->descriptor_table = new_table(g);
        prologue_end(g, detour);
    }
    IrValue *first =
        element_at(g, four_words, g->descriptor_table, word(g, FIRST_ENTRY + ENTRIES_OF_A_KIND * kind));
    if (!has(g, FEATURE_DESCRIPTORS) || kind == BUFFER_COUNTERS || chance(g, 60))
        return first;
    uniform |= first->type.space == SPACE_CONSTANT_32; // such loads are always scalar
    IrValue *choice = operand(g, (Want){IR_I32, uniform || chance(g, 30), EXACT, 1});
    return element_at(g, four_words, first, binary_const(g, IR_AND, choice, ENTRIES_OF_A_KIND - 1));
}

IrValue *descriptor_for(Gen *g, BufferKind kind, bool uniform, bool as_pointer) {
    static const char *const names[BUFFER_KIND_COUNT] = {
        "constants", "vertices", "texels",   "records",   "swizzled",   "loose",
        "ring",      "tallies",  "texels.x", "texels.xy", "texels.xyz", "texels.xyzw"};
    IrType type = as_pointer ? ir_pointer_type(SPACE_BUFFER_RESOURCE) : four_words;
    unsigned bit = 1U << kind;
    if (!(g->passed_descriptors & bit) && !(g->loaded_descriptors & bit))
        *(has(g, FEATURE_DESCRIPTORS) || g->argument_words[true] > MOST_SGPRS ? &g->loaded_descriptors
                                                                              : &g->passed_descriptors) |=
            bit;
    IrValue *entry = g->loaded_descriptors & bit ? table_entry(g, kind, uniform) : NULL;
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *descriptor =
        entry ? load_from_table(g, type, entry) : argument_named(g, four_words, true, names[kind]);
    if (!entry && as_pointer)
        descriptor = EMIT(g, IR_INTTOPTR, type, reinterpret(g, descriptor, IR_INT(128)));
    g->hidden = hidden;
    return descriptor;
}

unsigned swizzle_bit(const Gen *g) {
    return cache_swizzle_bit(generation(g));
}

unsigned some_cache_bits(Gen *g, IrOp op) {
    if (!can(g, CAN_CACHE_POLICIES) || !chance(g, 12))
        return 0;
    bool is_atomic = ir_op_has(op, OP_READS) && ir_op_has(op, OP_EFFECT), is_scalar = op == IR_S_BUFFER_LOAD;
    if (generation(g) >= GFX12) {
        unsigned hint = is_atomic ? CACHE_ATOMIC_NT * below(g, 2) : below(g, is_scalar ? 3 : CACHE_HINT);
        return hint + (below(g, 4) << CACHE_SCOPE_SHIFT);
    }
    unsigned bits = is_scalar ? 0 : CACHE_SLC | (CHIP_HAS(g->options->target.chip, 94X) ? CACHE_SC1 : 0);
    if (!is_atomic && (!is_scalar || generation(g) >= GFX8))
        bits |= CACHE_GLC | (generation(g) >= GFX10_1 ? CACHE_DLC : 0);
    return bits & below(g, 2 * CACHE_SC1);
}

// The four forms of an access are rows in this order: see ops_stages.def.
IrValue *emit_buffer_access(Gen *g, BufferAccess access) {
    enum {
        WITH_INDEX = IR_STRUCT_BUFFER_LOAD - IR_RAW_BUFFER_LOAD,
        WITH_POINTER = IR_PTR_BUFFER_LOAD - IR_RAW_BUFFER_LOAD
    };
    bool is_scalar = access.op == IR_S_BUFFER_LOAD;
    if (!access.descriptor)
        access.descriptor = descriptor_for(
            g, access.kind, is_scalar || g->place.lane_local,
            !is_scalar && available(g, access.op + WITH_POINTER, access.type) && chance(g, 35));
    IrOp op = access.op + (access.index ? WITH_INDEX : 0) +
              (access.descriptor->type.kind == TYPE_PTR ? WITH_POINTER : 0);
    access.cache |= some_cache_bits(g, op);
    IrValue *parts[PART_COUNT] = {
        [PART_DESCRIPTOR] = access.descriptor,  [PART_INDEX] = access.index,
        [PART_OFFSET] = access.offset,          [PART_SCALAR_OFFSET] = access.scalar_offset,
        [PART_FORMAT] = word(g, access.format), [PART_CACHE] = word(g, access.cache)};
    IrValue *operands[8];
    size_t count = 0;
    for (IrParameter parameter; (parameter = ir_operand_parameter(op, (unsigned)count)).letter; count++) {
        IrValue *value = parameter.part ? parts[parameter.part] : access.values[count];
        operands[count] = value ? value : word(g, 0);
    }
    return emit(g, op, ir_op_has(op, OP_READS) ? access.type : IR_VOID, operands, count);
}
