// Gives each value of the IR its leaves in the module. Phis, and values that must leave a loop, go through
// variables, which NIR turns back into phis at once.
#include "backend/aco/spirv/writer.h"

enum { ANY = ANY_WIDTH, NUMBERS = 8 | 16 | 32 | 64, MOST_LEAVES = 1024, MOST_OPERANDS = 8 };

typedef struct {
    uint8_t widths;
    SpvOp core;
    enum GLSLstd450 function;
    LeafRule *leaf;
    WholeRule *whole;
} Lowering;

static const Lowering lowerings[IR_OP_COUNT] = {
#define CORE(id, widths, opcode) [IR_##id] = {widths, .core = SpvOp##opcode},
#define GLSL(id, widths, name) [IR_##id] = {widths, .function = GLSLstd450##name},
#define LEAF(id, widths, rule) [IR_##id] = {widths, .leaf = lower_##rule},
#define WHOLE(id, widths, rule) [IR_##id] = {widths, .whole = lower_##rule},
#include "backend/aco/spirv/lowerings.def"
};

uint8_t spirv_widths(IrOp op) {
    return lowerings[op].widths;
}

static unsigned leaves_in(IrType type) {
    return type.kind == TYPE_VOID ? 0 : ir_type_leaf_count(type);
}

// Whether code in `user` lies within the construct that holds the definition.
static bool reaches(const Writer *w, const IrValue *value, const IrBlock *user) {
    const IrBlock *home = value->parent;
    if (!home || home == user || home == w->function->blocks.items[0])
        return true;
    const IrLoop *loop = w->cfg->info[home->id].loop;
    return !w->continues[user->id] && (!loop || ir_loop_contains(w->cfg, loop, user));
}

static Id *variables_for(Writer *w, IrType type) {
    Id *variables = ARENA_ARRAY(w->arena, Id, leaves_in(type));
    for (unsigned i = 0; i < leaves_in(type); i++)
        variables[i] = module_variable(&w->module, SpvStorageClassFunction,
                                       module_type(&w->module, term_type(w, ir_type_leaf(type, i))), 0);
    return variables;
}

static void check_size(Writer *w, IrType type) {
    if (type.kind != TYPE_VOID && ir_type_store_size(type) > MOST_LEAVES)
        spv_refuse(w, "a value of over 1024 bytes");
}

static void plan_instruction(Writer *w, const IrValue *inst) {
    check_size(w, inst->type);
    if (inst->op == IR_PHI && !w->refusal)
        w->homes[inst->id].incoming = variables_for(w, inst->type);
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        const IrBlock *user = inst->op == IR_PHI ? inst->blocks.items[i] : inst->parent;
        check_size(w, operand->type);
        if (!w->refusal && !reaches(w, operand, user) && !w->homes[operand->id].kept)
            w->homes[operand->id].kept = variables_for(w, operand->type);
    }
}

void values_plan(Writer *w) {
    w->homes = ARENA_ARRAY(w->arena, Home, w->function->value_count);
    VEC_EACH (argument, &w->function->args)
        check_size(w, (*argument)->type);
    VEC_EACH (block, &w->cfg->order)
        IR_EACH_INST (inst, *block)
            plan_instruction(w, inst);
}

static Term leaf_of_aggregate(Writer *w, const IrValue *value, unsigned leaf) {
    IrValue *const *member = value->operands.items;
    for (; leaf >= leaves_in((*member)->type); member++)
        leaf -= leaves_in((*member)->type);
    return spv_leaf_of(w, *member, leaf);
}

Term spv_leaf_of(Writer *w, const IrValue *value, unsigned leaf) {
    IrType type = term_type(w, ir_type_leaf(value->type, leaf));
    switch (value->op) {
    case IR_CONST:
        return spv_number(w, type, (uint64_t)value->bits);
    case IR_UNDEF:
    case IR_POISON:
        return (Term){module_declare(&w->module, SpvOpUndef, module_type(&w->module, type), NO_WORDS), type};
    case IR_AGGREGATE:
        return leaf_of_aggregate(w, value, leaf);
    case IR_GLOBAL:
        return address_of_global(w, value);
    default:
        return reaches(w, value, w->block) ? w->homes[value->id].terms[leaf]
                                           : spv_load_variable(w, w->homes[value->id].kept[leaf], type);
    }
}

Term spv_operand_of(Writer *w, const IrValue *inst, unsigned index) {
    return spv_leaf_of(w, inst->operands.items[index], 0);
}

uint32_t spv_immediate_of(const IrValue *inst, unsigned index) {
    return (uint32_t)inst->operands.items[index]->bits;
}

static Term lower_leaf(Writer *w, const IrValue *inst, const Lowering *lowering, unsigned leaf) {
    IrType type = term_type(w, ir_type_leaf(inst->type, leaf));
    Term x[MOST_OPERANDS];
    Words ids = {0};
    for (unsigned i = 0; i < inst->operands.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (ir_op_needs_constant(inst->op, i))
            continue;
        x[i] = spv_leaf_of(w, operand, leaves_in(operand->type) > 1 ? leaf : 0);
        VEC_PUSH(w->arena, &ids, x[i].id);
    }
    if (lowering->leaf)
        return lowering->leaf(w, inst, type, x);
    Term result =
        lowering->core ? term_emit(w, lowering->core, type, ids) : spv_glsl(w, lowering->function, type, ids);
    return ir_op_has(inst->op, OP_ROUNDS) ? term_exact(w, result) : result;
}

static bool is_taken(const IrValue *inst) {
    uint8_t widths = lowerings[inst->op].widths;
    return !inst->exceptions &&
           (widths == ANY || (leaves_in(inst->type) && widths & ir_type_leaf(inst->type, 0).bits));
}

void spv_write_instruction(Writer *w, const IrValue *inst) {
    const Lowering *lowering = &lowerings[inst->op];
    Home *home = &w->homes[inst->id];
    unsigned count = leaves_in(inst->type);
    home->terms = ARENA_ARRAY(w->arena, Term, count);
    for (unsigned i = 0; i < count; i++)
        home->terms[i].type = term_type(w, ir_type_leaf(inst->type, i));
    if (inst->op != IR_PHI && !is_taken(inst))
        spv_refuse(w, arena_printf(w->arena, "%s%s%s", inst->exceptions ? "constrained " : "",
                                   inst->intrinsic ? inst->intrinsic : ir_op_info(inst->op)->name,
                                   lowering->widths && !inst->exceptions ? " of this width" : ""));
    if (w->refusal)
        return;
    if (lowering->whole)
        lowering->whole(w, inst, home->terms);
    for (unsigned i = 0; i < count && !lowering->whole; i++)
        home->terms[i] = inst->op == IR_PHI ? spv_load_variable(w, home->incoming[i], home->terms[i].type)
                                            : lower_leaf(w, inst, lowering, i);
    for (unsigned i = 0; i < count && home->kept; i++)
        spv_statement(w, SpvOpStore, WORDS(home->kept[i], home->terms[i].id));
}

void write_phi_edge(Writer *w, const IrBlock *to) {
    for (const IrValue *phi = to->first; phi->op == IR_PHI; phi = phi->next) {
        size_t edge = 0;
        while (phi->blocks.items[edge] != w->block)
            edge++;
        for (unsigned i = 0; i < leaves_in(phi->type); i++)
            spv_statement(
                w, SpvOpStore,
                WORDS(w->homes[phi->id].incoming[i], spv_leaf_of(w, phi->operands.items[edge], i).id));
    }
}
