// The order in which a wave runs a function's blocks, and where its lanes part and meet.
//
// The wave goes through the nodes in order, and only a loop's latch goes back. Lanes that must skip ahead
// while others still have work to do *wait* at their target, which *gathers* them when the wave gets there.
// So the wave never jumps past a node at which lanes may be waiting. This serves any reducible graph.
#pragma once

#include "backend/native/mir.h"
#include "core/ir/cfg.h"

typedef enum {
    NODE_BLOCK,
    NODE_CASE,  // one test of the switch that ends `block`
    NODE_LATCH, // ends the loop whose header is `block`; all back edges pass through it
    NODE_EXIT,  // the last node; every return leads to it
} FlowNodeKind;

typedef struct {
    uint64_t *words; // a bit for each node
} NodeSet;

typedef struct FlowNode {
    FlowNodeKind kind;
    unsigned index;
    const IrBlock *block;
    const IrLoop *loop;       // the innermost that it is in
    const IrValue *condition; // NULL if there is one successor; a NODE_CASE compares it with `case_value`
    const IrValue *case_value;
    struct FlowNode *next[2]; // where the lanes go if the condition holds, and if not
    struct FlowNode *latch;   // of a loop's header
    bool kills;

    NodeSet waiting;       // the later nodes at which lanes may be waiting while this one runs
    bool gathers;          // lanes may be waiting at this one
    bool entered_directly; // the wave may get here with lanes active
    bool masked;           // its branch edits EXEC, rather than moving the whole wave
    bool loses_lanes;      // of a header: lanes may leave the loop in different iterations
} FlowNode;

struct Flow {
    const IrCfg *cfg;
    VEC(FlowNode *) nodes;
    FlowNode **of_block; // by block id
    bool *divergent;     // by value id: it may differ between the lanes that compute it
};

Flow *flow_lay_out(Arena *arena, const IrFunction *function, const IrCfg *cfg);
bool flow_in_loop(const Flow *flow, const IrLoop *loop, const FlowNode *node);
// Whether a loop that loses lanes holds `value` but not `user`, which may be NULL for "anywhere".
bool flow_escapes(const Flow *flow, const IrValue *value, const FlowNode *user);
bool flow_is_divergent(const Flow *flow, const IrValue *value, const FlowNode *user);
void flow_print(Text *text, const MirFunction *mir);

NodeSet node_set_new(Arena *arena, const Flow *flow);
void node_set_copy(const Flow *flow, NodeSet to, NodeSet from);
void node_set_add(NodeSet set, const FlowNode *node);
bool node_set_has(NodeSet set, const FlowNode *node);
FlowNode *node_set_first(const Flow *flow, NodeSet set); // NULL if it is empty
// Whether the wave may go straight to `target` while lanes wait at the nodes of `waiting`.
bool flow_can_jump(const Flow *flow, NodeSet waiting, const FlowNode *target);
static inline size_t node_set_words(const Flow *flow) {
    return (flow->nodes.count + 63) / 64;
}
