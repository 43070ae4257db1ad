// What a kernel can learn of its launch: its place in the grid, and the tables that describe that.
#include "oracle/interp/wave.h"

// The compiler does not pass what the kernel, or the function that asks, has sworn to do without.
static bool is_renounced(const Wave *wave, IrOp op) {
    static const char *const attributes[IR_OP_COUNT] = {
        [IR_WORKITEM_ID_X] = "amdgpu-no-workitem-id-x",   [IR_WORKITEM_ID_Y] = "amdgpu-no-workitem-id-y",
        [IR_WORKITEM_ID_Z] = "amdgpu-no-workitem-id-z",   [IR_WORKGROUP_ID_X] = "amdgpu-no-workgroup-id-x",
        [IR_WORKGROUP_ID_Y] = "amdgpu-no-workgroup-id-y", [IR_WORKGROUP_ID_Z] = "amdgpu-no-workgroup-id-z",
        [IR_DISPATCH_PTR] = "amdgpu-no-dispatch-ptr",     [IR_IMPLICITARG_PTR] = "amdgpu-no-implicitarg-ptr",
        [IR_QUEUE_PTR] = "amdgpu-no-queue-ptr",           [IR_DISPATCH_ID] = "amdgpu-no-dispatch-id"};
    if (op == IR_KERNARG_SEGMENT_PTR)
        return wave->routine != wave->interpreter->entry;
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

static unsigned alignment_of(const IrValue *argument) {
    bool referenced = argument->flags & IR_BYREF;
    return referenced && argument->align
               ? argument->align
               : ir_type_alignment(referenced ? argument->element_type : argument->type);
}

static void copy_from_global(Wave *wave, Uint128 to, uint64_t from, size_t size) {
    Memory global = memory_new_global(wave->arena, wave->input);
    void *bytes = arena_alloc(wave->arena, size);
    memory_read(&global, from, bytes, size);
    set_constant_data(wave, to, bytes, size);
}

// Returns its size.
static uint64_t write_argument(Wave *wave, Uint128 to, const IrValue *argument) {
    const LaneWord *words = wave->input->args[argument->id].words;
    if (argument->flags & IR_BYREF) {
        uint64_t size = ir_type_alloc_size(argument->element_type);
        copy_from_global(wave, to, (uint64_t)words[1].lane[0] << 32 | words[0].lane[0], size);
        return size;
    }
    for (unsigned leaf = 0; leaf < ir_type_leaf_count(argument->type); leaf++) {
        unsigned bits = ir_type_leaf(argument->type, leaf).bits;
        for (unsigned at = 0; at < bits; at += 32, words++)
            set_constant_data(wave, to + leaf_offset(argument->type, leaf) + at / 8, words->lane,
                              bits % 8 ? 0 : LESSER(bits - at, 32) / 8);
    }
    return ir_type_alloc_size(argument->type);
}

// What the tables hold beyond this is the runtime's business, and open.
static Uint128 add_table(Wave *wave, IrOp op) {
    enum { TABLE_SIZE = 256, ARGUMENTS_SIZE = 1 << 16, TABLE_ALIGNMENT = 8, ARGUMENTS_ALIGNMENT = 16 };
    const IrFunction *kernel = wave->interpreter->entry->function;
    GridTables grid = grid_tables(&wave->dispatch->grid, kernel);
    Uint128 table = op == IR_KERNARG_SEGMENT_PTR
                        ? add_constant_data(wave, ARGUMENTS_SIZE, ARGUMENTS_ALIGNMENT)
                        : add_constant_data(wave, TABLE_SIZE, TABLE_ALIGNMENT);
    if (op == IR_DISPATCH_PTR)
        set_constant_data(wave, table, grid.dispatch_packet, sizeof grid.dispatch_packet);
    else if (op == IR_IMPLICITARG_PTR)
        set_constant_data(wave, table, grid.implicit_arguments, sizeof grid.implicit_arguments);
    uint64_t offset = 0;
    for (size_t i = 0; op == IR_KERNARG_SEGMENT_PTR && i < kernel->args.count && offset < ARGUMENTS_SIZE;
         i++) {
        unsigned align = alignment_of(kernel->args.items[i]);
        offset = (offset + align - 1) / align * align;
        offset += write_argument(wave, table + offset, kernel->args.items[i]);
    }
    return table;
}

static Uint128 launch_value(Wave *wave, const Step *step) {
    IrOp op = step->inst->op;
    if (step->inst->type.kind != TYPE_PTR)
        return op == IR_DISPATCH_ID ? GRID_DISPATCH_ID : wave->place.group[axis_of(op)];
    Uint128 *address = map_get(&wave->tables, op);
    if (!address)
        map_put(wave->arena, &wave->tables, op,
                address = arena_copy(wave->arena, &(Uint128){add_table(wave, op)}, sizeof *address));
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
    leaf_fill(result, scalar_exact(launch_value(wave, step)));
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

void step_static_lds_size(Wave *wave, Step *step) {
    bool has_none =
        !wave->interpreter->lds_is_private && wave->interpreter->entry->function->stage == STAGE_KERNEL;
    leaf_fill(step->result.leaves,
              has_none ? scalar_exact(0) : scalar_open("the size of the compiler's LDS"));
}

void copy_referenced_argument(Wave *wave, const IrValue *argument, Leaf *pointer) {
    if (argument->type.space == SPACE_SCRATCH) {
        wave_unsupported(wave, NULL, "a byval argument of a function that nothing calls");
        return;
    }
    Uint128 copy =
        add_constant_data(wave, ir_type_alloc_size(argument->element_type), alignment_of(argument));
    write_argument(wave, copy, argument);
    leaf_fill(pointer, scalar_exact(copy));
}
