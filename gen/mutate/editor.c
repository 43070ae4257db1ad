#include "gen/mutate/editor.h"

#include "core/case/abi.h"

#include "gen/ranges.h"

static bool is_scalar_assembly(const IrValue *value) {
    return value->op == IR_ASM && !starts_with(value->constraints, "=a") &&
           !starts_with(value->constraints, "=v");
}

// These only work in the entry block, so nothing that splits a block may come before them.
static bool belongs_in_entry(const IrValue *inst) {
    return inst->op == IR_ALLOCA || ir_op_in(inst->op, IR_FAMILY_INIT_EXEC);
}

static void adopt_arguments(Gen *g) {
    VEC_EACH (argument, &g->function->args) {
        const char *name = (*argument)->name ? (*argument)->name : "";
        Facts *facts = edit_facts(g, *argument);
        facts->uniform = (*argument)->flags & IR_INREG || g->function->stage == STAGE_KERNEL;
        facts->has_job = abi_is_placeholder(*argument) || string_equal(name, "lane") ||
                         string_equal(name, "wave") || string_equal(name, "buffer");
        g->argument_words[facts->uniform] += lane_value_word_count((*argument)->type);
    }
}

static void adopt_instruction(Editor *editor, IrValue *inst) {
    Gen *g = editor->g;
    Facts facts = infer_facts(g, inst);
    VEC_EACH (operand, &inst->operands) {
        if ((*operand)->parent && !ir_op_has(inst->op, OP_WAVE) &&
            ir_may_rerun_before(editor->cfg, (*operand)->parent, inst->parent))
            facts.uniform = false;
    }
    if (inst->op == IR_ASM)
        facts.uniform = is_scalar_assembly(inst);
    facts.used = true;
    *edit_facts(g, inst) = facts;

    if (inst->op == IR_KILL || inst->op == IR_WQM_DEMOTE)
        g->killed = g->lanes_changed = true;
    g->returned_early |=
        inst->op == IR_RET && inst->parent != editor->cfg->order.items[editor->cfg->order.count - 1];
    g->chains |= inst->op == IR_CS_CHAIN;
    if (inst->op == IR_EXP || inst->op == IR_EXP_COMPR)
        g->exported |= (uint64_t)1 << inst->operands.items[0]->bits % 64;
    if (ir_op_has(inst->op, OP_WAVE) && inst->operands.count)
        VEC_PUSH(g->arena, &g->wave_reads, inst->operands.items[0]);
    if (belongs_in_entry(inst) && inst->parent->id == 0) {
        g->lanes_changed |= inst->op != IR_ALLOCA;
        editor->sites.count = 0;
    } else if (inst->op != IR_PHI && !(inst->previous && inst->previous->op == IR_CS_CHAIN)) {
        VEC_PUSH(g->arena, &editor->sites, inst);
    }
}

Editor editor_new(Gen *g, const Case *donor) {
    Editor editor = {g, ir_cfg(g->arena, g->function), .donor = donor};
    for (unsigned id = 0; id < g->function->value_count; id++)
        VEC_PUSH(g->arena, &g->facts, (Facts){.used = true});
    g->swarm.lds_variables = has_group(g) || !can(g, CAN_RAW_LDS);
    VEC_EACH (global, &g->module->globals)
        if ((*global)->type.space == SPACE_LDS) {
            g->swarm.lds_variables = true;
            g->lds_bytes += (unsigned)ir_type_alloc_size((*global)->element_type);
        }
    if (g->function->stage == STAGE_PS && !can(g, CAN_RAW_LDS))
        g->swarm.features &= ~feature_bit(FEATURE_LDS);
    adopt_arguments(g);
    VEC_EACH (block, &editor.cfg->order)
        IR_EACH_INST (inst, *block)
            adopt_instruction(&editor, inst);
    // Past what the generator fills, and most likely past what earlier mutations did.
    g->output_bytes = SLOT_BYTES * (16 + below(g, 200));
    g->board_bytes = (1 + below(g, 200)) << 18;
    g->loaded_descriptors = ~0U; // it may have no SGPRs left
    g->shared_atomics = 16 + below(g, 200);
    return editor;
}

static bool needs_sgpr(const Gen *g, const IrValue *inst, size_t index) {
    if (inst->op == IR_CALL)
        return inst->callee->args.items[index]->flags & IR_INREG;
    const IrValue *operand = inst->operands.items[index];
    bool shader = g->function->stage != STAGE_CALLABLE;
    bool returned = inst->op == IR_RET ||
                    (inst->op == IR_INSERTVALUE && ir_type_equal(inst->type, g->function->return_type));
    return ir_op_has(inst->op, OP_TAKES_SGPRS) || (shader && returned && operand->type.kind == TYPE_INT);
}

unsigned count_misplaced_scalars(const Editor *editor) {
    unsigned count = 0;
    VEC_EACH (block, &editor->cfg->order)
        IR_EACH_INST (inst, *block)
            VEC_EACH (operand, &inst->operands) {
                IrOp op = (*operand)->op;
                bool in_sgpr = ir_is_constant(*operand) || op == IR_ARG || op == IR_READFIRSTLANE ||
                               is_scalar_assembly(*operand);
                if (needs_sgpr(editor->g, inst, (size_t)(operand - inst->operands.items)))
                    count += !facts_of(editor->g, *operand).uniform + !in_sgpr;
            }
    return count;
}

IrValue *some_site(Editor *editor) {
    return editor->sites.items[below(editor->g, (unsigned)editor->sites.count)];
}

bool can_make(const Gen *g, IrType type) {
    if (type.kind != TYPE_INT && type.kind != TYPE_FLOAT)
        return false;
    if (type.format == FMT_BFLOAT && (!can(g, CAN_BFLOAT) || g->swarm.cautious))
        return false;
    if (!can(g, CAN_ANY_TYPE))
        return !type.length &&
               (type.bits == 1 || type.bits == 32 || (type.bits == 64 && type.kind == TYPE_INT));
    if (type.length)
        return type.length > 1 && type.length <= 4 && (type.bits == 1 || is_element(type));
    return type.bits == 1 || type.bits >= 4;
}

static bool always_runs(const Editor *editor, const IrBlock *block) {
    const IrBlock *next = editor->g->function->blocks.items[0];
    while (next && next != block)
        next = editor->cfg->info[next->id].post_dominator;
    return next && !editor->cfg->info[block->id].repeats;
}

void go_to(Editor *editor, IrValue *site) {
    Gen *g = editor->g;
    const IrCfg *cfg = editor->cfg;
    bool top_level = always_runs(editor, site->parent);
    g->at = (IrBuilder){site->parent, site};
    g->place = (Place){
        .nesting = !top_level, .divergence = !top_level, .lane_local = ir_is_knotted(cfg, site->parent)};
    g->scope.count = 0;
    VEC_EACH (block, &cfg->order) {
        if (!ir_dominates(cfg, *block, site->parent))
            continue;
        bool left = ir_may_rerun_before(cfg, *block, site->parent);
        g->place.lane_local |= left && !top_level && cfg->info[site->parent->id].dominator == *block;
        for (IrValue *inst = (*block)->first; inst && inst != site; inst = inst->next) {
            edit_facts(g, inst)->uniform &= !left;
            bool partial = inst->op == IR_INSERTELEMENT && inst->operands.items[0]->op == IR_UNDEF;
            if (can_make(g, inst->type) && !partial && !is_whole_wave(inst))
                VEC_PUSH(g->arena, &g->scope, inst);
        }
    }
}

Want want_like(const Gen *g, const IrValue *old) {
    Facts facts = facts_of(g, old);
    return (Want){old->type, facts.uniform, facts.certainty, 2};
}
