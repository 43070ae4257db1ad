// What a kernel can learn of its launch: its place in the grid, and the tables that describe that.
#include "oracle/interp/wave.h"

// The compiler does not pass what the kernel, or the function that asks, has sworn to do without.
static bool is_renounced(const Wave *wave, IrOp op) {
    static const char *const attributes[IR_OP_COUNT] = {
        [IR_WORKITEM_ID_X] = "amdgpu-no-workitem-id-x",   [IR_WORKITEM_ID_Y] = "amdgpu-no-workitem-id-y",
        [IR_WORKITEM_ID_Z] = "amdgpu-no-workitem-id-z",   [IR_WORKGROUP_ID_X] = "amdgpu-no-workgroup-id-x",
        [IR_WORKGROUP_ID_Y] = "amdgpu-no-workgroup-id-y", [IR_WORKGROUP_ID_Z] = "amdgpu-no-workgroup-id-z",
        [IR_DISPATCH_PTR] = "amdgpu-no-dispatch-ptr",     [IR_IMPLICITARG_PTR] = "amdgpu-no-implicitarg-ptr"};
    bool always_in_kernel = op == IR_WORKITEM_ID_X || op == IR_WORKGROUP_ID_X;
    VEC_EACH (routine, &wave->interpreter->routines)
        if ((*routine)->running && !(always_in_kernel && *routine == wave->interpreter->entry) &&
            ir_attribute((*routine)->function, attributes[op]))
            return true;
    return false;
}

static unsigned axis_of(IrOp op) {
    return op == IR_WORKITEM_ID_Y || op == IR_WORKGROUP_ID_Y   ? 1
           : op == IR_WORKITEM_ID_Z || op == IR_WORKGROUP_ID_Z ? 2
                                                               : 0;
}

static Uint128 table_address(Wave *wave, IrOp op) {
    enum { TABLE_ALIGNMENT = 8 };
    Uint128 *address = op == IR_DISPATCH_PTR ? &wave->dispatch_packet : &wave->implicit_arguments;
    if (*address)
        return *address;
    GridTables grid = grid_tables(&wave->dispatch->grid, wave->interpreter->entry->function);
    *address = op == IR_DISPATCH_PTR ? add_constant_data(wave, grid.dispatch_packet,
                                                         sizeof grid.dispatch_packet, TABLE_ALIGNMENT)
                                     : add_constant_data(wave, grid.implicit_arguments,
                                                         sizeof grid.implicit_arguments, TABLE_ALIGNMENT);
    return *address;
}

void step_launch_value(Wave *wave, Step *step) {
    IrOp op = step->inst->op;
    Leaf *result = step->result.leaves;
    bool per_lane = ir_op_has(op, OP_PER_LANE);
    // Only a kernel descriptor tells the emulator where the code expects these.
    if (!per_lane && wave->interpreter->target.triple != TRIPLE_HSA)
        wave_unsupported(wave, step,
                         arena_printf(wave->arena, "llvm.%s outside amdhsa", ir_op_info(op)->name));
    leaf_fill(result, scalar_exact(result->kind == TYPE_PTR ? table_address(wave, op)
                                                            : wave->place.group[axis_of(op)]));
    for (unsigned lane = 0; per_lane && lane < MAX_LANES; lane++)
        result->low[lane] = grid_item_id(&wave->dispatch->grid, &wave->place, lane, axis_of(op));
    bool given = wave->interpreter->entry->function->stage == STAGE_KERNEL && !is_renounced(wave, op);
    uint64_t unset = !given ? UINT64_MAX : per_lane ? ~(wave->place.exec & wave->active) : 0;
    leaf_mark(result, unset, VALUE_POISON,
              per_lane ? "a work-item id that the launch does not set"
                       : "a value that only a kernel's launch sets");
}

void step_wave_size(Wave *wave, Step *step) {
    leaf_fill(step->result.leaves, scalar_exact(wave->interpreter->target.wave_size));
}

void copy_referenced_argument(Wave *wave, const IrValue *argument, Leaf *pointer) {
    IrType type = argument->element_type;
    Memory global = memory_new_global(wave->arena, wave->input);
    size_t size = ir_type_alloc_size(type);
    void *bytes = arena_alloc(wave->arena, size);
    memory_read(&global, pointer->low[0], bytes, size);
    unsigned align = argument->align ? argument->align : ir_type_alignment(type);
    leaf_fill(pointer, scalar_exact(add_constant_data(wave, bytes, size, align)));
}
