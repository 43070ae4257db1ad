// Gives a reducible function the structure that SPIR-V demands.
//
// A block with one predecessor is written inside that branch. A block where paths meet follows its
// dominator's construct, and a block that a loop leaves to follows the loop. A lane that is bound for such a
// block notes which in the variable `next`, and falls or breaks out. Where lanes with different goals arrive
// at one place, each block there is guarded by a test of `next`. So control flow that nests needs no guard,
// and lanes meet again wherever the interpreter takes them to.
#include "backend/aco/spirv/writer.h"

enum { DEEPEST = 1000 }; // SPIR-V allows 1023 levels

typedef VEC(const IrBlock *) Goals;

typedef struct {
    const IrLoop *loop;
    const IrBlock *latch; // that is its continue construct, or NULL
    Id again, out;
    Goals exits;
} LoopFrame;

typedef struct {
    Writer *w;
    LoopFrame *frame; // of the innermost loop, or NULL
    Id next;
    bool open; // the current block of the module has no terminator yet
    unsigned depth;
} Flow;

static void write_region(Flow *flow, const IrBlock *block, Goals *goals);

static void start_block(Flow *flow, Id label) {
    spv_statement(flow->w, SpvOpLabel, WORDS(label));
    flow->open = true;
}

static void end_block(Flow *flow, SpvOp op, Words operands) {
    if (flow->open)
        spv_statement(flow->w, op, operands);
    flow->open = false;
}

static void add_goal(Arena *arena, Goals *goals, const IrBlock *block) {
    VEC_EACH (goal, goals)
        if (*goal == block)
            return;
    VEC_PUSH(arena, goals, block);
}

static bool is_header(const IrCfg *cfg, const IrBlock *block) {
    const IrLoop *loop = cfg->info[block->id].loop;
    return loop && loop->header == block;
}

// The loop in whose body the block stands; a header stands for its whole loop.
static const IrLoop *context_of(const IrCfg *cfg, const IrBlock *block) {
    const IrLoop *loop = cfg->info[block->id].loop;
    return is_header(cfg, block) ? loop->parent : loop;
}

// The only block with an edge to this one that is, or is not, a back edge; or NULL.
static const IrBlock *only_predecessor(const IrCfg *cfg, const IrBlock *block, bool back) {
    const IrBlock *only = NULL;
    VEC_EACH (from, &cfg->info[block->id].predecessors) {
        if (!cfg->info[(*from)->id].reachable || ir_dominates(cfg, block, *from) != back)
            continue;
        if (only && only != *from)
            return NULL;
        only = *from;
    }
    return only;
}

// The loop that the block follows, or NULL.
static const IrLoop *loop_before(const IrCfg *cfg, const IrBlock *block) {
    const IrLoop *context = context_of(cfg, block), *left = NULL;
    for (const IrLoop *loop = cfg->info[cfg->info[block->id].dominator->id].loop; loop != context;
         loop = loop->parent)
        left = loop;
    return left;
}

static bool is_inline(const IrCfg *cfg, const IrBlock *block) {
    return only_predecessor(cfg, block, false) && !loop_before(cfg, block);
}

// A latch that several blocks lead to makes their edges real `continue`s, if nothing else can leave it.
static bool can_continue_at(const IrCfg *cfg, const IrLoop *loop, const IrBlock *latch) {
    if (!latch || latch == loop->header || cfg->info[latch->id].loop != loop ||
        only_predecessor(cfg, latch, false) || latch->last->op != IR_BR)
        return false;
    IR_EACH_INST (inst, latch)
        if (ir_op_in(inst->op, IR_FAMILY_KILL))
            return false;
    VEC_EACH (target, &latch->last->blocks)
        if (*target != loop->header && ir_loop_contains(cfg, loop, *target))
            return false;
    return true;
}

void control_plan(Writer *w) {
    w->continues = ARENA_ARRAY(w->arena, bool, w->function->blocks.count);
    VEC_EACH (block, &w->cfg->order) {
        const IrBlock *latch = is_header(w->cfg, *block) ? only_predecessor(w->cfg, *block, true) : NULL;
        if (can_continue_at(w->cfg, w->cfg->info[(*block)->id].loop, latch))
            w->continues[latch->id] = true;
    }
}

// A construct in which each lane runs one arm.
typedef struct {
    Id merge;
    bool merges;
} Selection;

static Selection start_selection(Flow *flow, SpvOp op, Words operands, Id merge) {
    spv_statement(flow->w, SpvOpSelectionMerge, WORDS(merge, SpvSelectionControlMaskNone));
    end_block(flow, op, operands);
    return (Selection){merge};
}

static void end_arm(Flow *flow, Selection *selection) {
    selection->merges |= flow->open;
    end_block(flow, SpvOpBranch, WORDS(selection->merge));
}

static void end_selection(Flow *flow, const Selection *selection) {
    start_block(flow, selection->merge);
    if (!selection->merges)
        end_block(flow, SpvOpUnreachable, NO_WORDS);
}

static Selection start_if(Flow *flow, Term condition) {
    Id then = module_id(&flow->w->module), merge = module_id(&flow->w->module);
    start_selection(flow, SpvOpBranchConditional, WORDS(condition.id, then, merge), merge);
    start_block(flow, then);
    return (Selection){merge, true};
}

static void end_if(Flow *flow, Selection *selection) {
    end_arm(flow, selection);
    end_selection(flow, selection);
}

void lower_kill(Writer *w, const IrValue *inst, MAYBE_UNUSED Term *result) {
    if (w->function->stage != STAGE_PS)
        spv_refuse(w, "a kill outside a pixel shader");
    Flow flow = {w, .open = true};
    Selection selection = start_if(&flow, spv_negated(w, spv_operand_of(w, inst, 0)));
    if (inst->op == IR_KILL) {
        end_block(&flow, SpvOpTerminateInvocation, NO_WORDS);
    } else {
        module_require(&w->module, SpvCapabilityDemoteToHelperInvocation);
        spv_statement(w, SpvOpDemoteToHelperInvocation, NO_WORDS);
    }
    end_if(&flow, &selection);
}

static bool continues_to(const Flow *flow, const IrBlock *goal) {
    return flow->frame && (goal == flow->frame->loop->header || goal == flow->frame->latch);
}

static bool breaks_to(const Flow *flow, const IrBlock *goal) {
    return flow->frame && !ir_loop_contains(flow->w->cfg, flow->frame->loop, goal);
}

// For lanes whose `next` is set.
static void head_for(Flow *flow, const IrBlock *goal, Goals *goals) {
    if (continues_to(flow, goal)) {
        end_block(flow, SpvOpBranch, WORDS(flow->frame->again));
    } else if (breaks_to(flow, goal)) {
        add_goal(flow->w->arena, &flow->frame->exits, goal);
        end_block(flow, SpvOpBranch, WORDS(flow->frame->out));
    } else {
        add_goal(flow->w->arena, goals, goal);
    }
}

static void set_next(Flow *flow, const IrBlock *goal) {
    spv_statement(flow->w, SpvOpStore, WORDS(flow->next, word_id(flow->w, goal->id)));
}

static void write_edge(Flow *flow, const IrBlock *from, const IrBlock *to, Goals *goals) {
    flow->w->block = from;
    write_phi_edge(flow->w, to);
    if (continues_to(flow, to)) {
        head_for(flow, to, goals);
    } else if (!breaks_to(flow, to) && is_inline(flow->w->cfg, to)) {
        write_region(flow, to, goals);
    } else {
        set_next(flow, to);
        head_for(flow, to, goals);
    }
}

static void write_branch(Flow *flow, const IrValue *branch, Goals *goals) {
    Writer *w = flow->w;
    Goals targets = {0};
    VEC_EACH (target, &branch->blocks)
        add_goal(w->arena, &targets, *target);
    if (targets.count == 1) {
        write_edge(flow, branch->parent, targets.items[0], goals);
        return;
    }
    Id *labels = ARENA_ARRAY(w->arena, Id, w->function->blocks.count);
    VEC_EACH (target, &targets)
        labels[(*target)->id] = module_id(&w->module);
    Term key = spv_operand_of(w, branch, 0);
    Words operands = {0};
    VEC_PUSH(w->arena, &operands,
             branch->op == IR_SWITCH && key.type.bits == 1 ? spv_resized(w, key, 32, false).id : key.id);
    for (size_t i = 0; i < branch->blocks.count; i++) {
        for (unsigned done = 0; branch->op == IR_SWITCH && i && done < key.type.bits; done += 32)
            VEC_PUSH(w->arena, &operands, (uint32_t)(branch->operands.items[i]->bits >> done));
        VEC_PUSH(w->arena, &operands, labels[branch->blocks.items[i]->id]);
    }
    Selection selection =
        start_selection(flow, branch->op == IR_SWITCH ? SpvOpSwitch : SpvOpBranchConditional, operands,
                        module_id(&w->module));
    VEC_EACH (target, &targets) {
        start_block(flow, labels[(*target)->id]);
        write_edge(flow, branch->parent, *target, goals);
        end_arm(flow, &selection);
    }
    end_selection(flow, &selection);
}

static void write_instructions(Writer *w, const IrBlock *block) {
    w->block = block;
    for (const IrValue *inst = block->first; inst != block->last; inst = inst->next)
        spv_write_instruction(w, inst);
}

// Whether the block comes after the construct of `owner`, or after `loop` if that is given.
static bool follows(const Flow *flow, const IrBlock *block, const IrBlock *owner, const IrLoop *loop) {
    const IrCfg *cfg = flow->w->cfg;
    if (continues_to(flow, block) || breaks_to(flow, block))
        return false;
    return loop_before(cfg, block) == loop && (loop || cfg->info[block->id].dominator == owner);
}

// Takes the earliest of the goals that are settled here: by a block that follows, or by a break or a
// continue.
static const IrBlock *take_goal(const Flow *flow, Goals *goals, const IrBlock *owner, const IrLoop *loop) {
    const IrBlockInfo *info = flow->w->cfg->info;
    const IrBlock **first = NULL;
    VEC_EACH (goal, goals)
        if ((continues_to(flow, *goal) || breaks_to(flow, *goal) || follows(flow, *goal, owner, loop)) &&
            (!first || info[(*goal)->id].order < info[(*first)->id].order))
            first = goal;
    if (!first)
        return NULL;
    const IrBlock *taken = *first;
    *first = goals->items[--goals->count];
    return taken;
}

// What is left of `own` is then for an outer construct to settle.
static void write_followers(Flow *flow, const IrBlock *owner, const IrLoop *loop, Goals own, Goals *goals) {
    Writer *w = flow->w;
    for (const IrBlock *goal; !w->refusal && (goal = take_goal(flow, &own, owner, loop));) {
        bool guarded = own.count > 0;
        Selection guard = {0};
        if (guarded)
            guard = start_if(
                flow, spv_holds_for(w, SpvOpIEqual, spv_load_variable(w, flow->next, IR_I32), goal->id));
        if (follows(flow, goal, owner, loop))
            write_region(flow, goal, &own);
        else
            head_for(flow, goal, &own);
        if (guarded)
            end_if(flow, &guard);
    }
    VEC_EACH (goal, &own)
        add_goal(w->arena, goals, *goal);
}

static void write_block(Flow *flow, const IrBlock *block, Goals *goals) {
    Writer *w = flow->w;
    Goals own = {0};
    write_instructions(w, block);
    if (w->refusal)
        return;
    if (block->last->op == IR_RET)
        spv_write_results(w, block->last);
    if (block->last->blocks.count)
        write_branch(flow, block->last, &own);
    else
        end_block(flow, block->last->op == IR_RET ? SpvOpReturn : SpvOpUnreachable, NO_WORDS);
    write_followers(flow, block, NULL, own, goals);
}

// What one edge stores does no harm on the other.
static void write_latch(Flow *flow, LoopFrame *frame, Id top) {
    Writer *w = flow->w;
    const IrValue *branch = frame->latch->last;
    write_instructions(w, frame->latch);
    Id labels[2] = {top, top};
    for (size_t i = 0; i < branch->blocks.count && !w->refusal; i++) {
        const IrBlock *target = branch->blocks.items[i];
        write_phi_edge(w, target);
        if (target == frame->loop->header)
            continue;
        set_next(flow, target);
        add_goal(w->arena, &frame->exits, target);
        labels[i] = frame->out;
    }
    if (labels[0] != labels[1] && !w->refusal)
        end_block(flow, SpvOpBranchConditional, WORDS(spv_operand_of(w, branch, 0).id, labels[0], labels[1]));
}

static void write_loop(Flow *flow, const IrBlock *header, Goals *goals) {
    Writer *w = flow->w;
    const IrBlock *latch = only_predecessor(w->cfg, header, true);
    const IrLoop *loop = w->cfg->info[header->id].loop;
    Id top = module_id(&w->module), body = module_id(&w->module);
    LoopFrame frame = {loop, can_continue_at(w->cfg, loop, latch) ? latch : NULL}, *outer = flow->frame;
    frame.again = module_id(&w->module);
    frame.out = module_id(&w->module);
    end_block(flow, SpvOpBranch, WORDS(top));
    start_block(flow, top);
    spv_statement(w, SpvOpLoopMerge, WORDS(frame.out, frame.again, SpvLoopControlMaskNone));
    end_block(flow, SpvOpBranch, WORDS(body));
    start_block(flow, body);
    flow->frame = &frame;
    Goals unsettled = {0};
    write_block(flow, header, &unsettled);
    INVARIANT(w->refusal || (!unsettled.count && !flow->open));
    start_block(flow, frame.again);
    if (frame.latch)
        write_latch(flow, &frame, top);
    end_block(flow, SpvOpBranch, WORDS(top));
    flow->frame = outer;
    end_selection(flow, &(Selection){frame.out, frame.exits.count > 0});
    write_followers(flow, NULL, loop, frame.exits, goals);
}

static void write_region(Flow *flow, const IrBlock *block, Goals *goals) {
    if (++flow->depth > DEEPEST / 2)
        spv_refuse(flow->w, "control flow that nests so deeply");
    if (!flow->w->refusal)
        (is_header(flow->w->cfg, block) ? write_loop : write_block)(flow, block, goals);
    flow->depth--;
}

void spv_write_body(Writer *w) {
    Flow flow = {w, .open = true};
    if (w->cfg->order.count > 1)
        flow.next = module_variable(&w->module, SpvStorageClassFunction, module_type(&w->module, IR_I32), 0);
    Goals unsettled = {0};
    write_region(&flow, w->function->blocks.items[0], &unsettled);
    INVARIANT(w->refusal || (!unsettled.count && !flow.open));
}
