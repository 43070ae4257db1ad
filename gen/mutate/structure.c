// Mutations that add statements or control flow.
#include "core/ir/image.h"
#include "gen/mutate/editor.h"

enum { LONGEST_RUN = 12, LONGEST_SPLICE = 20 };

// Takes the instructions from `first` on out of their block, so that the generator can append to it.
static IrValueList cut_tail(Gen *g, IrValue *first) {
    IrValueList tail = {0};
    g->at = (IrBuilder){first->parent, NULL};
    for (IrValue *inst = first; inst; inst = inst->next)
        VEC_PUSH(g->arena, &tail, inst);
    VEC_EACH (inst, &tail)
        ir_remove(*inst);
    return tail;
}

static void paste(Gen *g, const IrValueList *tail, size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        ir_insert(&g->at, tail->items[i]);
}

// The terminator of `old` now ends the current block.
static void paste_rest(Gen *g, const IrValueList *tail, size_t start, const IrBlock *old) {
    paste(g, tail, start, tail->count);
    VEC_EACH (successor, &g->at.block->last->blocks)
        for (IrValue *phi = (*successor)->first; phi && phi->op == IR_PHI; phi = phi->next)
            VEC_EACH (from, &phi->blocks)
                *from = *from == old ? g->at.block : *from;
}

// Lets a later instruction use one of the new values, so that old and new code meet.
static void weave(Gen *g, IrValue *const *later, size_t count) {
    for (size_t i = 0; i < count; i++) {
        IrValue *user = later[i];
        IrForm form = ir_op_info(user->op)->form;
        bool takes_any = form == FORM_INT_BINARY || form == FORM_FLOAT_BINARY || form == FORM_COMPARE ||
                         form == FORM_STORE;
        if (!takes_any || !can_make(g, user->operands.items[0]->type) || chance(g, 60))
            continue;
        IrValue *value = earlier_value(g, want_like(g, user->operands.items[0]), true);
        if (value) {
            mark_used(g, value);
            user->operands.items[0] = value;
            return;
        }
    }
}

static void end_insertion(Gen *g, size_t mark, const IrValueList *tail, const IrBlock *block) {
    weave(g, tail->items, tail->count);
    close_scope(g, mark);
    paste_rest(g, tail, 0, block);
}

bool mutate_insert(Editor *editor) {
    Gen *g = editor->g;
    IrValue *site = some_site(editor);
    const IrBlock *block = site->parent;
    go_to(editor, site);
    size_t mark = g->scope.count;
    IrValueList tail = cut_tail(g, site);
    add_statements(g, 1 + below(g, LONGEST_RUN));
    end_insertion(g, mark, &tail, block);
    return true;
}

// How many instructions from `site` on can go into a construct of their own.
static size_t run_length(Gen *g, const IrValue *site) {
    size_t count = 0, most = 1 + below(g, LONGEST_RUN);
    for (const IrValue *inst = site; inst->next && count < most; inst = inst->next, count++) {
        bool top_level_only = inst->op == IR_S_BARRIER || inst->op == IR_EXP || inst->op == IR_SET_INACTIVE;
        if (top_level_only || inst->op == IR_WWM || inst->op == IR_STRICT_WWM)
            break;
    }
    return count;
}

static IrValue *new_phi(Gen *g, IrType type) {
    return track(g, ir_emit_phi(&g->at, type), (Facts){.used = true});
}

bool mutate_branch(Editor *editor) {
    Gen *g = editor->g;
    IrValue *site = some_site(editor);
    size_t count = run_length(g, site);
    IrValue *inst = site;
    for (size_t i = 0; i < count; i++, inst = inst->next)
        if (inst->type.kind != TYPE_VOID && !can_make(g, inst->type)) // the other lanes need a stand-in
            count = i;
    if (!count)
        return false;
    IrBlock *block = site->parent, *then = ir_block_new(g->function, "then"),
            *merge = ir_block_new(g->function, "merge");
    go_to(editor, site);
    IrValue *test = condition(g, chance(g, weights.uniform_control)), *others[LONGEST_RUN];
    inst = site;
    for (size_t i = 0; i < count; i++, inst = inst->next)
        others[i] = inst->type.kind == TYPE_VOID ? NULL : leaf(g, want_like(g, inst));
    IrValueList tail = cut_tail(g, site);
    ir_emit_branch(&g->at, test, then, merge);

    g->at.block = merge;
    paste_rest(g, &tail, count, block);
    for (size_t i = 0; i < count; i++) {
        if (!others[i])
            continue;
        IrValue *phi = new_phi(g, others[i]->type);
        ir_replace_uses(g->function, tail.items[i], phi);
        ir_phi_add(phi, tail.items[i], then);
        ir_phi_add(phi, others[i], block);
    }
    g->at = (IrBuilder){then, NULL};
    paste(g, &tail, 0, count);
    ir_emit_jump(&g->at, merge);
    return true;
}

// The last value of the run becomes the first operand of its first instruction in the next iteration.
static void carry(Gen *g, const IrValueList *run, size_t count, IrBlock *before) {
    IrValue *first = run->items[0];
    IrForm form = ir_op_info(first->op)->form;
    for (size_t i = count; i-- > 0 && (form == FORM_INT_BINARY || form == FORM_FLOAT_BINARY);) {
        if (ir_type_equal(run->items[i]->type, first->type)) {
            IrValue *phi = new_phi(g, first->type);
            ir_phi_add(phi, first->operands.items[0], before);
            ir_phi_add(phi, run->items[i], g->at.block);
            first->operands.items[0] = phi;
            return;
        }
    }
}

bool mutate_loop(Editor *editor) {
    Gen *g = editor->g;
    IrValue *site = some_site(editor);
    size_t count = run_length(g, site);
    const IrLoop *around = editor->cfg->info[site->parent->id].loop;
    if (!count || (around && around->depth > 2))
        return false;
    IrBlock *block = site->parent, *body = ir_block_new(g->function, "loop"),
            *done = ir_block_new(g->function, "done");
    go_to(editor, site);
    IrValue *bound =
        binary_const(g, IR_AND, leaf(g, want_exact(g, IR_I32, chance(g, weights.uniform_control))), 3);
    IrValueList tail = cut_tail(g, site);
    ir_emit_jump(&g->at, body);
    g->at.block = done;
    paste_rest(g, &tail, count, block);

    g->at.block = body;
    IrValue *counter = new_phi(g, IR_I32);
    carry(g, &tail, count, block);
    paste(g, &tail, 0, count);
    ir_phi_add(counter, word(g, 0), block);
    ir_phi_add(counter, binary_const(g, IR_ADD, counter, 1), body);
    ir_emit_branch(&g->at, compare(g, ICMP_ULT, counter, bound), body, done);
    return true;
}

static IrValue *copy_constant(Gen *g, const IrValue *value) {
    if (value->op != IR_AGGREGATE)
        return value->op == IR_CONST ? constant(g, value->type, value->bits)
                                     : ir_undef(g->module, value->type);
    IrValue **members = ARENA_ARRAY(g->arena, IrValue *, value->operands.count);
    for (size_t i = 0; i < value->operands.count; i++)
        members[i] = copy_constant(g, value->operands.items[i]);
    return ir_aggregate(g->module, value->type, members);
}

// Memory, control flow and what ties an instruction to its stage or chip stay behind.
static bool can_travel(const Editor *editor, const IrValue *inst) {
    const Gen *g = editor->g;
    const Case *donor = editor->donor;
    IrOp op = inst->op;
    static const bool stays[IR_OP_COUNT] = {
        [IR_PHI] = true,
        [IR_ASM] = true,
        [IR_UNKNOWN] = true,
        [IR_FENCE] = true,
        [IR_EXP] = true,
        [IR_INIT_EXEC] = true,
        [IR_INIT_EXEC_FROM_INPUT] = true,
        [IR_SET_INACTIVE] = true,
        [IR_WWM] = true,
        [IR_STRICT_WWM] = true,
        [IR_EXP_COMPR] = true,
        [IR_INIT_WHOLE_WAVE] = true,
        [IR_CS_CHAIN] = true,
        [IR_MEMSET] = true,
        [IR_ASSUME] = true,
        [IR_TRAP] = true,
    };
    if (stays[op] || ir_is_buffer_access(inst) || ir_is_image(op) ||
        ir_op_has(op, OP_READS | OP_LAUNCH | OP_TERMINATOR))
        return false;
    // gfx90a has DPP controls that the rest of its generation lacks.
    const Chip *chip = donor->target.chip;
    bool same_wave = donor->target.wave_size == wave_size(g) && chip->generation == generation(g) &&
                     (!CHIP_HAS(chip, 90A) || CHIP_HAS(g->options->target.chip, 90A));
    if (ir_op_has(op, OP_WAVE | OP_EFFECT) && (!same_wave || g->place.lane_local))
        return false;
    bool of_pixels =
        ir_op_in(op, IR_FAMILY_WQM) || ir_op_in(op, IR_FAMILY_LIVE) || ir_op_in(op, IR_FAMILY_INTERP);
    if ((of_pixels || ir_op_has(op, OP_EFFECT)) && donor->entry->stage != g->function->stage)
        return false;
    VEC_EACH (operand, &inst->operands)
        if (!can_make(g, (*operand)->type) &&
            !((*operand)->op == IR_CONST && (*operand)->type.kind == TYPE_INT))
            return false;
    IrForm form = ir_op_info(op)->form;
    bool plain = form == FORM_COMPARE || form == FORM_SELECT || op == IR_ZEXT || op == IR_SEXT ||
                 op == IR_TRUNC || op == IR_BITCAST;
    IrType overloaded = op == IR_CLASS ? inst->operands.items[0]->type : inst->type;
    return (inst->type.kind == TYPE_VOID || can_make(g, inst->type)) &&
           (plain || available(g, op, overloaded));
}

static IrValue *copy_instruction(Gen *g, const IrValue *inst, IrValue **copies) {
    IrValueList operands = {0};
    for (size_t i = 0; i < inst->operands.count; i++) {
        const IrValue *old = inst->operands.items[i];
        if (!ir_is_constant(old) && !copies[old->id]) {
            bool scalar = ir_op_has(inst->op, OP_WAVE | OP_EFFECT) && (i > 0 || inst->op == IR_WRITELANE);
            copies[old->id] = leaf(g, want_exact(g, old->type, scalar || old->flags & IR_INREG));
            mark_used(g, copies[old->id]);
        }
        VEC_PUSH(g->arena, &operands, ir_is_constant(old) ? copy_constant(g, old) : copies[old->id]);
    }
    IrValue *copy = emit(g, inst->op, inst->type, operands.items, operands.count);
    copy->predicate = inst->predicate;
    copy->flags = inst->flags;
    copy->rounding = inst->rounding;
    copy->exceptions = inst->exceptions;
    copy->narrow_format = inst->narrow_format;
    return copy;
}

bool mutate_splice(Editor *editor) {
    Gen *g = editor->g;
    const IrFunction *donor = editor->donor ? editor->donor->entry : NULL;
    if (!donor || !donor->blocks.count)
        return false;
    IrValue *site = some_site(editor);
    go_to(editor, site);
    IrValueList travellers = {0};
    const IrCfg *cfg = ir_cfg(g->arena, donor);
    VEC_EACH (block, &cfg->order)
        IR_EACH_INST (inst, *block)
            if (can_travel(editor, inst))
                VEC_PUSH(g->arena, &travellers, inst);
    if (!travellers.count)
        return false;

    const IrBlock *block = site->parent;
    size_t mark = g->scope.count, start = below(g, (unsigned)travellers.count),
           end = start + 2 + below(g, LONGEST_SPLICE);
    IrValueList tail = cut_tail(g, site);
    IrValue **copies = ARENA_ARRAY(g->arena, IrValue *, donor->value_count);
    for (size_t i = start; i < end && i < travellers.count; i++)
        copies[travellers.items[i]->id] = copy_instruction(g, travellers.items[i], copies);
    end_insertion(g, mark, &tail, block);
    return true;
}
