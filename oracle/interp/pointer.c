// Pointers, and the objects that they point into. See NO_OBJECT in wave.h for how they are held.
#include "oracle/interp/buffer.h"
#include "oracle/interp/journal.h"
#include "oracle/interp/order.h"

#include <stdlib.h>

enum {
    MAX_OBJECTS = 1 << 20,
    MAX_OBJECT_SIZE = 1 << 24,
    MAX_INITIALISED_LEAVES = 1 << 14,
    MAX_COUNTED_STACK = 1 << 16
};

static const char unknown_address[] = "the address of a variable";

static uint64_t object_of(Uint128 pointer) {
    return (uint64_t)(pointer >> 64);
}

static Uint128 pointer_into(uint64_t object, uint64_t offset) {
    return (Uint128)object << 64 | offset;
}

static unsigned offset_width(AddressSpace space) {
    return space == SPACE_BUFFER_FAT ? 32 : ir_pointer_type(space).bits;
}

static uint64_t add_object(Wave *wave, Object object) {
    if (wave->objects.count == MAX_OBJECTS)
        wave_undefined(wave, NULL, "more variables than a run may have");
    VEC_PUSH(wave->arena, &wave->objects, object);
    return wave->objects.count - 1;
}

static Object variable_object(const IrValue *variable) {
    return (Object){.space = variable->type.space,
                    .size = ir_type_alloc_size(variable->element_type),
                    .align = variable->align ? variable->align : ir_type_alignment(variable->element_type),
                    .starts_undefined = true};
}

// All variables share one Memory, in which each copy of each has a range of its own.
static uint64_t variable_address(unsigned owner, uint64_t object) {
    return ((uint64_t)owner * MAX_OBJECTS + object) * MAX_LANES * MAX_OBJECT_SIZE;
}

uint64_t variable_object_at(uint64_t address) {
    return address / MAX_OBJECT_SIZE / MAX_LANES % MAX_OBJECTS;
}

// The lanes' copies of an alloca lie side by side. No scalar of one crosses a line.
static uint64_t lane_stride(const Object *object) {
    uint64_t stride = object->align;
    while (stride < LESSER(object->size, MAX_ACCESS))
        stride *= 2;
    return LESSER((object->size + stride - 1) / stride * stride, MAX_OBJECT_SIZE);
}

static void initialise(Wave *wave, const IrValue *constant, uint64_t address) {
    if (constant->op == IR_AGGREGATE) {
        for (unsigned i = 0; i < constant->operands.count; i++)
            initialise(wave, constant->operands.items[i], address + ir_type_member_offset(constant->type, i));
        return;
    }
    for (unsigned i = 0, count = ir_type_leaf_count(constant->type); constant->op == IR_CONST && i < count;
         i++) {
        Access access = {wave->variables, address + leaf_offset(constant->type, i),
                         ir_type_leaf(constant->type, i).bits, .starts_undefined = true};
        Scalar value = scalar_exact(constant->bits & ir_bit_mask(access.width));
        if (access.width % 8 == 0 && access.width <= 8 * MAX_ACCESS)
            shadow_store(&access, &value);
    }
}

static void size_dynamic_lds(const Wave *wave, Object *object) {
    object->size = wave->dispatch->grid.dynamic_lds;
    VEC_EACH (alias, &wave->interpreter->entry->function->parent->globals)
        if (is_dynamic_lds(*alias))
            object->align = GREATER(object->align, variable_object(*alias).align);
}

void create_globals(Wave *wave) {
    uint64_t lds_size = grid_lds_size(wave->interpreter->target.chip), lds_used = 0;
    add_object(wave, (Object){.space = SPACE_GLOBAL, .size = GLOBAL_LIMIT});
    add_object(wave, (Object){.space = SPACE_LDS, .size = LESSER(lds_size, LDS_SIZE)});
    VEC_EACH (entry, &wave->interpreter->globals) {
        const IrValue *global = *entry;
        Object object = variable_object(global);
        if (object.space == SPACE_GDS)
            wave_unsupported(wave, NULL, "a variable in GDS");
        if (object.space == SPACE_LDS && ir_is_chain_function(wave->interpreter->entry->function))
            wave_unsupported(wave, NULL, "a variable in LDS in a chain function"); // LLVM makes it a trap
        bool in_lds = object.space == SPACE_LDS, initialised = global->operands.count && !in_lds;
        object.read_only = global->flags & IR_READ_ONLY;
        object.owner = in_lds ? wave->place.group_number : 0;
        if (is_dynamic_lds(global))
            size_dynamic_lds(wave, &object);
        lds_used += in_lds ? object.size + object.align - 1 : 0;
        uint64_t id = add_object(wave, object);
        if (object.size > MAX_OBJECT_SIZE ||
            (initialised && ir_type_leaf_count(global->element_type) > MAX_INITIALISED_LEAVES))
            wave_unsupported(wave, NULL, "a very large global variable");
        else if (in_lds && wave->interpreter->entry->function->stage == STAGE_CALLABLE)
            wave_unsupported(wave, NULL,
                             "a variable in LDS with no kernel to own it, for which LLVM emits a trap");
        else if (initialised && !wave->number)
            initialise(wave, global->operands.items[0], variable_address(0, id));
    }
    if (wave->dispatch->grid.dynamic_lds && lds_used > lds_size)
        wave_undefined(wave, NULL, "more LDS than the chip has");
}

static const IrValue *global_of(const Wave *wave, Uint128 pointer) {
    uint64_t index = object_of(pointer) - FIRST_GLOBAL;
    return index < wave->interpreter->globals.count ? wave->interpreter->globals.items[index] : NULL;
}

bool is_named_barrier(const Wave *wave, Uint128 pointer) {
    const IrValue *global = global_of(wave, pointer);
    return global && (global->flags & IR_NAMED_BARRIER) && (uint64_t)pointer % NAMED_BARRIER_SIZE == 0 &&
           (uint64_t)pointer < wave->objects.items[object_of(pointer)].size;
}

// Only the module's variables have the same number in every wave.
static bool may_store_pointer(const Wave *wave, Uint128 pointer, const Access *place) {
    return place->is_private || global_of(wave, pointer) || object_of(pointer) == ALL_OF_LDS;
}

Scalar pointer_to_store(const Wave *wave, const Leaf *leaf, const Access *place) {
    Scalar value = leaf_get(leaf, place->lane);
    bool kept = leaf->kind == TYPE_PTR && leaf->width <= 64 && value.certainty == VALUE_EXACT &&
                object_of(value.bits) != NO_OBJECT && may_store_pointer(wave, value.bits, place);
    return kept ? (Scalar){value.bits, VALUE_OPEN, stored_pointer} : leaf_get_stored(leaf, place->lane);
}

static bool is_global_space(AddressSpace space) {
    return space == SPACE_FLAT || space == SPACE_GLOBAL || space == SPACE_CONSTANT;
}

Scalar pointer_as_loaded(const Wave *wave, Scalar value, IrType type) {
    if (type.kind != TYPE_PTR || object_of(value.bits) >= wave->objects.count)
        return scalar_open(unknown_address);
    AddressSpace home = wave->objects.items[object_of(value.bits)].space;
    bool fits = type.space == SPACE_FLAT || type.space == home ||
                (is_global_space(home) && is_global_space(type.space));
    return fits ? scalar_exact(value.bits) : scalar_open(unknown_address);
}

Uint128 add_constant_data(Wave *wave, size_t size, unsigned align) {
    return pointer_into(add_object(wave, (Object){SPACE_CONSTANT, size, align, .read_only = true,
                                                  .starts_undefined = true, .owner = wave->number}),
                        0);
}

void set_constant_data(Wave *wave, Uint128 pointer, const void *bytes, size_t size) {
    uint64_t start = variable_address(wave->number, object_of(pointer)) + (uint64_t)pointer;
    for (size_t i = 0; i < size; i++)
        shadow_store(&(Access){wave->variables, start + i, 8, .starts_undefined = true},
                     &(Scalar){((const uint8_t *)bytes)[i], VALUE_EXACT});
}

Uint128 add_local_copy(Wave *wave, const IrValue *parameter) {
    Object object = variable_object(parameter);
    object.owner = wave->number;
    return pointer_into(add_object(wave, object), 0);
}

// Each lane may ask for another size, and the stack grows by the largest.
static void allocate_counted(Wave *wave, Step *step, Object element) {
    const Leaf *counts = operand_leaf(step, 0, 0);
    uint64_t used = 0;
    VEC_EACH (object, &wave->objects)
        used += object->space == SPACE_SCRATCH ? object->stack_growth : 0;
    size_t first = wave->objects.count;
    leaf_fill(step->result.leaves, scalar_exact(pointer_into(add_object(wave, (Object){SPACE_SCRATCH}), 0)));
    if (!wave_require_exact(wave, step, counts, "the size of an alloca"))
        return;
    EACH_LANE (lane, wave->active) {
        Uint128 count = leaf_bits(counts, lane);
        if (count > MAX_COUNTED_STACK || used + count * element.size > MAX_COUNTED_STACK) {
            wave_undefined(wave, step, "an alloca that may overflow the stack");
            return;
        }
        Object object = element;
        object.size *= (uint64_t)count;
        if (lane == (uint64_t)__builtin_ctzll(wave->active) ||
            wave->objects.items[wave->objects.count - 1].size != object.size)
            add_object(wave, object);
        if (object.size > wave->objects.items[first].stack_growth)
            wave->objects.items[first].stack_growth = object.size;
        leaf_set(step->result.leaves, lane, scalar_exact(pointer_into(wave->objects.count - 1, 0)));
    }
}

void step_alloca(Wave *wave, Step *step) {
    Object object = variable_object(step->inst);
    object.space = SPACE_SCRATCH;
    object.owner = wave->number;
    if (object.size > MAX_OBJECT_SIZE)
        wave_unsupported(wave, step, "a very large alloca");
    if (step->inst->operands.count)
        allocate_counted(wave, step, object);
    else
        leaf_fill(step->result.leaves, scalar_exact(pointer_into(add_object(wave, object), 0)));
}

void release_allocas(Wave *wave, size_t first_object) {
    for (size_t id = first_object; id < wave->objects.count; id++)
        if (wave->objects.items[id].space == SPACE_SCRATCH)
            wave->objects.items[id] = (Object){SPACE_SCRATCH};
}

void step_stack_save(Wave *wave, Step *step) {
    uint64_t mark = add_object(wave, (Object){SPACE_SCRATCH, .is_stack_mark = true});
    leaf_fill(step->result.leaves, scalar_exact(pointer_into(mark, 0)));
}

// The wave has one stack pointer, so this frees the allocas of all lanes.
void step_stack_restore(Wave *wave, Step *step) {
    const Leaf *marks = operand_leaf(step, 0, 0);
    if (!wave->active || !wave_require_exact(wave, step, marks, "a saved stack pointer"))
        return;
    Uint128 mark = leaf_bits(marks, (uint64_t)__builtin_ctzll(wave->active));
    bool valid = wave->objects.items[object_of(mark)].is_stack_mark && !(uint64_t)mark;
    EACH_LANE (lane, wave->active)
        valid &= leaf_bits(marks, lane) == mark;
    if (valid)
        release_allocas(wave, object_of(mark) + 1);
    else
        wave_undefined(wave, step, "stackrestore of what is not one saved stack pointer");
}

Uint128 buffer_pointer(Wave *wave, Uint128 descriptor, uint32_t offset) {
    for (size_t id = wave->objects.count; id-- > FIRST_GLOBAL;) {
        const Object *object = &wave->objects.items[id];
        if (object->space == SPACE_BUFFER_FAT && object->descriptor == descriptor)
            return pointer_into(id, offset);
    }
    Object buffer = {
        .space = SPACE_BUFFER_FAT, .size = buffer_size(wave, descriptor), .descriptor = descriptor};
    return pointer_into(add_object(wave, buffer), offset);
}

static uint64_t object_size(const Wave *wave, Uint128 pointer, AddressSpace space) {
    if (object_of(pointer) != NO_OBJECT)
        return wave->objects.items[object_of(pointer)].size;
    if (space == SPACE_CONSTANT_32)
        return UINT32_MAX;
    return wave->objects.items[space == SPACE_LDS ? ALL_OF_LDS : NO_OBJECT].size;
}

// Adds `count` times `scale`. With `inbounds`, the pointer must stay within its object without wrapping.
static inline Int128 signed_lane(const Leaf *leaf, uint64_t lane) {
    if (leaf->width > 64)
        return as_signed(leaf_bits(leaf, lane), leaf->width);
    return (int64_t)(leaf->low[lane] << (64 - leaf->width)) >> (64 - leaf->width);
}

static void advance(const Wave *wave, const IrValue *gep, Leaf *pointers, const Leaf *count, uint64_t scale) {
    AddressSpace space = gep->type.space;
    unsigned width = offset_width(space);
    uint64_t outside = 0, mask = wave_mask(width);
    bool checked = gep->flags & (IR_INBOUNDS | IR_NUW | IR_NSW);
    EACH_LANE (lane, wave->computing) {
        Int128 index = count ? signed_lane(count, lane) : 1;
        uint64_t old = pointers->low[lane];
        pointers->low[lane] = (old + (uint64_t)index * scale) & mask;
        if (!checked || !index || !scale || has_lane(leaf_inexact(pointers), lane))
            continue;
        Int128 size = object_size(wave, leaf_bits(pointers, lane), space);
        bool huge = index > size || index < -size || (index < 0 && (gep->flags & IR_NUW));
        Int128 moved = huge ? 0 : index * scale;
        if (huge || old > size || old + moved < 0 || old + moved > size || moved != as_signed(moved, width) ||
            (old == 0 && pointers->high[lane] == NO_OBJECT && space == SPACE_FLAT))
            outside |= lane_bit(lane);
    }
    leaf_mark(pointers, outside, VALUE_POISON, POINTER_OUTSIDE);
    if (count) {
        leaf_depend(pointers, count, wave->computing);
        leaf_mark(pointers, checked ? pointers->open : 0, VALUE_POISON, pointers->why);
    }
}

void step_gep(Wave *wave, Step *step) {
    const IrValue *gep = step->inst;
    if (gep->type.space == SPACE_BUFFER_RESOURCE) {
        wave_undefined(wave, step, "getelementptr on a buffer resource");
        return;
    }
    for (unsigned leaf = 0; leaf < step->result.count; leaf++) {
        Leaf *pointers = &step->result.leaves[leaf];
        leaf_copy(pointers, operand_leaf(step, 0, leaf), UINT64_MAX);
        IrType type = gep->element_type;
        for (unsigned i = 1; i < gep->operands.count; i++) {
            if (i > 1 && type.kind == TYPE_STRUCT) {
                advance(wave, gep, pointers, NULL, ir_type_member_offset(type, immediate(step, i)));
                type = ir_type_member(type, immediate(step, i));
            } else {
                type = i > 1 ? ir_type_member(type, 0) : type;
                advance(wave, gep, pointers, operand_leaf(step, i, leaf), ir_type_alloc_size(type));
            }
        }
    }
}

typedef Scalar PointerCast(Wave *wave, Uint128 bits, IrType from, IrType to);

static void run_cast(Wave *wave, Step *step, PointerCast *cast) {
    IrType from = step->inst->operands.items[0]->type, to = step->inst->type;
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *source = operand_leaf(step, 0, i);
        leaf_fill(result, scalar_exact(0));
        EACH_LANE (lane, wave->computing & ~leaf_inexact(source))
            leaf_set(result, lane, cast(wave, leaf_bits(source, lane), from, to));
        leaf_depend(result, source, wave->computing);
    }
}

static Scalar pointer_to_int(Wave *wave, Uint128 bits, IrType from, IrType to) {
    if (from.space == SPACE_BUFFER_FAT && object_of(bits) != NO_OBJECT)
        bits = wave->objects.items[object_of(bits)].descriptor << 32 | (uint32_t)bits;
    else if (from.space != SPACE_BUFFER_RESOURCE && object_of(bits) != NO_OBJECT)
        return scalar_open(unknown_address);
    return scalar_exact(bits & ir_bit_mask(to.bits));
}

static Scalar int_to_pointer(Wave *wave, Uint128 bits, IrType from, IrType to) {
    (void)from;
    if (to.space == SPACE_BUFFER_FAT)
        return scalar_exact(buffer_pointer(wave, bits >> 32, (uint32_t)bits));
    return scalar_exact(bits & ir_bit_mask(to.bits));
}

static uint64_t constant_32_base(const Wave *wave) {
    const char *high_bits = ir_attribute(wave->routine->function, "amdgpu-32bit-address-high-bits");
    return high_bits ? strtoull(high_bits, NULL, 0) << 32 : 0;
}

static Scalar space_cast(Wave *wave, Uint128 bits, IrType from, IrType to) {
    if (from.space == SPACE_BUFFER_RESOURCE && to.space == SPACE_BUFFER_FAT)
        return scalar_exact(buffer_pointer(wave, bits, 0));
    if (from.space >= SPACE_BUFFER_FAT || to.space >= SPACE_BUFFER_FAT)
        return scalar_poison("an address-space cast that we give no meaning");
    uint64_t object = object_of(bits), offset = (uint64_t)bits;
    if (object == NO_OBJECT && from.space == SPACE_CONSTANT_32 && is_global_space(to.space))
        return scalar_exact(constant_32_base(wave) | offset);
    if (object == NO_OBJECT && is_global_space(from.space) && to.space == SPACE_CONSTANT_32)
        return scalar_exact((uint32_t)offset);
    if (object == NO_OBJECT && from.space == SPACE_LDS)
        object = ALL_OF_LDS;
    AddressSpace home = object != NO_OBJECT ? wave->objects.items[object].space : from.space;
    if (is_global_space(home) && is_global_space(to.space))
        return scalar_exact(bits);
    // A 32-bit offset that has wrapped would not wrap back in 64 bits.
    if (object == NO_OBJECT || (to.space != SPACE_FLAT && to.space != home) ||
        offset > wave->objects.items[object].size)
        return scalar_poison("an address-space cast of a pointer that lies elsewhere");
    return scalar_exact(
        pointer_into(object == ALL_OF_LDS && to.space == SPACE_LDS ? NO_OBJECT : object, offset));
}

// The backend may move an alloca to LDS, but not one whose address such a call has seen.
void step_space_test(Wave *wave, Step *step) {
    AddressSpace asked = step->inst->op == IR_IS_SHARED ? SPACE_LDS : SPACE_SCRATCH;
    const Leaf *pointers = step->operands[0].leaves;
    Leaf *result = step->result.leaves;
    leaf_fill(result, scalar_exact(0));
    EACH_LANE (lane, wave->computing & ~leaf_inexact(pointers)) {
        const Object *object = &wave->objects.items[pointers->high[lane]];
        leaf_set(result, lane,
                 pointers->low[lane] <= object->size ? scalar_exact(object->space == asked)
                                                     : scalar_open(unknown_address));
    }
    leaf_depend(result, pointers, wave->computing);
}

void step_pointer_to_int(Wave *wave, Step *step) {
    run_cast(wave, step, pointer_to_int);
}

void step_int_to_pointer(Wave *wave, Step *step) {
    run_cast(wave, step, int_to_pointer);
}

void step_space_cast(Wave *wave, Step *step) {
    run_cast(wave, step, space_cast);
}

static Scalar compare_pointers(const Wave *wave, const IrValue *icmp, Uint128 a, Uint128 b) {
    IrType type = icmp->operands.items[0]->type;
    bool equality = icmp->predicate == ICMP_EQ || icmp->predicate == ICMP_NE;
    if (icmp->flags & IR_SAMESIGN)
        return scalar_poison(unknown_address);
    if (type.space == SPACE_BUFFER_RESOURCE || (type.space != SPACE_BUFFER_FAT && !object_of(a | b)))
        return scalar_exact(integer_compare(icmp->predicate, a, b, type.bits));
    if (equality && type.bits == 64 && (!a || !b) &&
        (uint64_t)(a | b) <= object_size(wave, a | b, type.space))
        return scalar_exact(icmp->predicate == ICMP_NE); // no variable lies at null
    if (object_of(a) != object_of(b))
        return scalar_open(unknown_address);
    uint64_t size = object_size(wave, a, type.space);
    if (!equality && ((uint64_t)a > size || (uint64_t)b > size || icmp->predicate >= ICMP_SGT))
        return scalar_open(unknown_address);
    return scalar_exact(integer_compare(icmp->predicate, (uint64_t)a, (uint64_t)b, 64));
}

void step_pointer_compare(Wave *wave, Step *step) {
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        const Leaf *a = operand_leaf(step, 0, i), *b = operand_leaf(step, 1, i);
        leaf_fill(result, scalar_exact(0));
        EACH_LANE (lane, wave->computing & ~leaf_inexact(a) & ~leaf_inexact(b))
            leaf_set(result, lane,
                     compare_pointers(wave, step->inst, leaf_bits(a, lane), leaf_bits(b, lane)));
        leaf_depend(result, a, wave->computing);
        leaf_depend(result, b, wave->computing);
    }
}

static bool writes(const Step *step, const Access *access) {
    return step->inst->op != IR_LOAD && !access->only_reads;
}

// Each of these fills in `access` and returns NULL, or says why the access is undefined.

static const char *in_global_memory(Wave *wave, uint64_t address, uint64_t size, Access *access) {
    if (address >= BESIDE_CODE && is_scratch_descriptor(wave, address, size))
        return "an access to the driver's descriptor of scratch";
    access->memory = wave->global;
    access->address = address = memory_alias(address);
    return address >= GLOBAL_LIMIT || size > GLOBAL_LIMIT - address ? "an access beyond global memory" : NULL;
}

static const char *in_lds(Wave *wave, uint64_t address, uint64_t size, Access *access) {
    access->memory = wave->group->lds;
    access->in_lds = true;
    access->address = address;
    if (wave->interpreter->lds_is_private && address < wave->interpreter->free_lds)
        return "an LDS access by address, where the compiler also places variables";
    uint64_t limit = wave->objects.items[ALL_OF_LDS].size;
    return address > limit || size > limit - address ? "an LDS access out of range" : NULL;
}

static const char *in_gds(Wave *wave, uint64_t offset, uint64_t size, Access *access) {
    const char *room = ir_attribute(wave->routine->function, "amdgpu-gds-size");
    const char *fault = in_global_memory(wave, GDS_BASE + offset, size, access);
    return room && offset + size <= strtoull(room, NULL, 0) ? fault : "a GDS access beyond amdgpu-gds-size";
}

static const char *in_buffer(Wave *wave, const Object *buffer, uint64_t offset, uint64_t size,
                             Access *access) {
    uint64_t address;
    const char *fault = raw_buffer_address(wave, buffer->descriptor, offset, size, &address);
    return fault ? fault : in_global_memory(wave, address, size, access);
}

static const char *in_variable(Wave *wave, const Step *step, Uint128 pointer, uint64_t size, Access *access) {
    const Object *object = &wave->objects.items[object_of(pointer)];
    uint64_t offset = (uint64_t)pointer;
    access->memory = wave->variables;
    access->in_lds = object->space == SPACE_LDS;
    access->is_private = object->space == SPACE_SCRATCH;
    access->address = variable_address(object->owner, object_of(pointer)) + offset +
                      (access->is_private && object->size ? access->lane * lane_stride(object) : 0);
    access->starts_undefined = object->starts_undefined;
    access->constant = false;
    if (offset > object->size || size > object->size - offset)
        return ACCESS_OUTSIDE;
    if (object->read_only && writes(step, access))
        return "a store to a constant";
    return access->align > object->align ? "an access that is more aligned than its variable" : NULL;
}

static const char *locate(Wave *wave, const Step *step, Uint128 pointer, AddressSpace space, uint64_t size,
                          Access *access) {
    uint64_t object = object_of(pointer), offset = (uint64_t)pointer;
    if (space == SPACE_BUFFER_RESOURCE)
        return "an access through a buffer resource";
    if (object == ALL_OF_LDS || (object == NO_OBJECT && space == SPACE_LDS))
        return in_lds(wave, offset, size, access);
    if (object != NO_OBJECT && space == SPACE_BUFFER_FAT)
        return in_buffer(wave, &wave->objects.items[object], offset, size, access);
    if (object != NO_OBJECT)
        return in_variable(wave, step, pointer, size, access);
    if (space == SPACE_GDS)
        return in_gds(wave, offset, size, access);
    if (space == SPACE_CONSTANT_32)
        return in_global_memory(wave, constant_32_base(wave) | offset, size, access);
    if (!is_global_space(space))
        return "an access by address to scratch or an unknown address space";
    if (space == SPACE_FLAT && offset == 0)
        return "an access through a null pointer";
    return in_global_memory(wave, offset, size, access);
}

bool resolve_pointer(Wave *wave, const Step *step, Uint128 pointer, AddressSpace space, uint64_t size,
                     Access *access) {
    access->constant = space == SPACE_CONSTANT || space == SPACE_CONSTANT_32;
    const char *fault = access->constant && writes(step, access)
                            ? "a store to a constant"
                            : locate(wave, step, pointer, space, size, access);
    if (!fault && ((access->address | (uint64_t)pointer) & (access->align - 1)))
        fault = "a misaligned access";
    if (fault)
        wave_undefined(wave, step, fault);
    else if (!access->is_private)
        order_stamp(wave, step, access);
    journal_access(wave, access, size);
    return !fault;
}

// Nearly every access is to plain global memory, well inside it and aligned.
static bool are_plain_addresses(const Wave *wave, const Leaf *pointers, uint64_t size, unsigned align) {
    uint64_t odd = 0;
    EACH_LANE (lane, wave->active)
        odd |= (pointers->high[lane] ^ NO_OBJECT) | (pointers->low[lane] & (align - 1)) |
               (pointers->low[lane] > GLOBAL_LIMIT - size);
    return !odd;
}

bool resolve_pointers(Wave *wave, const Step *step, const Leaf *pointers, AddressSpace space, uint64_t size,
                      unsigned align, Access *places) {
    bool plain =
        space == SPACE_GLOBAL && size <= GLOBAL_LIMIT && are_plain_addresses(wave, pointers, size, align);
    unsigned first = first_lane(wave->active);
    EACH_LANE (lane, wave->active) {
        places[lane] = (Access){wave->global, pointers->low[lane], .align = align, .lane = lane};
        if (plain && lane != first && !wave->order && !wave->after_outsider) // all lanes know the same
            places[lane].visit = places[first].visit;
        else if (plain)
            order_stamp(wave, step, &places[lane]);
        else if (!resolve_pointer(wave, step, leaf_bits(pointers, lane), space, size, &places[lane]))
            return false;
    }
    EACH_LANE (lane, plain && wave->out->journal ? wave->active : 0)
        journal_access(wave, &places[lane], size);
    return true;
}
