// With typed pointers, every pointer is an i8*, except that a global, an alloca or a GEP has the type that
// LLVM gives it. A cast goes before each access that wants another type, so that well-typed chains of GEPs
// come out as a front end would write them, which passes such as the promotion of allocas depend on.
#include "core/ir/build.h"
#include "core/ir/print_state.h"
#include "core/support/hash.h"

static void put(Printer *printer, const char *string) {
    text_add(printer->out, string);
}

static void put_type(Printer *printer, IrType type) {
    spell_type(printer->out, type, printer->release);
}

static bool typed_pointers(const Printer *printer) {
    return printer->release < RELEASE_OPAQUE_POINTERS;
}

static void put_local(Printer *printer, const char *name) {
    text_add_char(printer->out, '%');
    spell_name(printer->out, "", name);
}

static void put_name(Printer *printer, const IrValue *value) {
    if (value->op == IR_GLOBAL)
        print_symbol(printer, value->name);
    else if (printer->value_names)
        put_local(printer, printer->value_names[value->id]);
    else if (value->name)
        text_printf(printer->out, "%%%s", value->name);
    else
        text_printf(printer->out, "%%v%u", value->id);
}

static void put_block(Printer *printer, const IrBlock *block) {
    if (printer->block_names)
        put_local(printer, printer->block_names[block->id]);
    else if (block->name)
        text_printf(printer->out, "%%%s", block->name);
    else
        text_printf(printer->out, "%%b%u", block->id);
}

void print_symbol(Printer *printer, const char *name) {
    text_add_char(printer->out, '@');
    spell_name(printer->out, printer->prefix, name);
}

static IrType pointee(const IrValue *value) {
    if (value->op == IR_GEP)
        return ir_gep_target_type(value);
    return value->op == IR_GLOBAL || value->op == IR_ALLOCA ? value->element_type : IR_I8;
}

bool print_has_own_pointee(const IrValue *value) {
    return !ir_type_equal(pointee(value), IR_I8);
}

static bool is_zero(const IrValue *value) {
    if (value->op != IR_AGGREGATE)
        return value->op == IR_CONST && !value->bits;
    for (size_t i = 0; i < value->operands.count; i++)
        if ((!i || value->operands.items[i] != value->operands.items[i - 1]) &&
            !is_zero(value->operands.items[i]))
            return false;
    return true;
}

static void put_operands(Printer *printer, const IrValue *user, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        if (i)
            put(printer, ", ");
        print_typed_value(printer, user->operands.items[i]);
    }
}

static void put_aggregate(Printer *printer, const IrValue *value) {
    if (is_zero(value)) {
        put(printer, "zeroinitializer");
        return;
    }
    IrType type = value->type;
    put(printer, type.kind == TYPE_ARRAY ? "[" : type.kind != TYPE_STRUCT ? "<" : type.packed ? "<{ " : "{ ");
    put_operands(printer, value, 0, value->operands.count);
    put(printer, type.kind == TYPE_ARRAY ? "]" : type.kind != TYPE_STRUCT ? ">" : type.packed ? " }>" : " }");
}

static void put_value(Printer *printer, const IrValue *value);

// An address in its own type, with that type.
static void put_own_pointer(Printer *printer, const IrValue *address) {
    spell_pointer_to(printer->out, address->type, pointee(address), printer->release);
    put(printer, " ");
    if (ir_is_constant(address))
        put_value(printer, address);
    else
        put_name(printer, address);
}

static void put_value(Printer *printer, const IrValue *value) {
    if (value->op == IR_CONST) {
        spell_scalar(printer->out, value, printer->release);
    } else if (value->op == IR_AGGREGATE) {
        put_aggregate(printer, value);
    } else if (ir_is_constant(value)) {
        put(printer, value->op == IR_POISON && printer->release >= RELEASE_POISON ? "poison" : "undef");
    } else if (!typed_pointers(printer) || !print_has_own_pointee(value)) {
        put_name(printer, value);
    } else if (value->op == IR_GLOBAL) {
        put(printer, "bitcast (");
        put_own_pointer(printer, value);
        put(printer, " to ");
        put_type(printer, value->type);
        put(printer, ")");
    } else {
        put_local(printer, printer->byte_views[value->id]);
    }
}

void print_typed_value(Printer *printer, const IrValue *value) {
    put_type(printer, value->type);
    put(printer, " ");
    put_value(printer, value);
}

static void put_cast(Printer *printer, const char *name, const IrValue *address, IrType target) {
    put_local(printer, name);
    put(printer, " = bitcast ");
    put_own_pointer(printer, address);
    put(printer, " to ");
    spell_pointer_to(printer->out, address->type, target, printer->release);
}

int print_address_index(const IrValue *inst) {
    if (inst->op == IR_STORE)
        return 1;
    return inst->op == IR_LOAD || inst->op == IR_GEP || inst->op == IR_ATOMICRMW || inst->op == IR_CMPXCHG
               ? 0
               : -1;
}

static IrType accessed_type(const IrValue *inst) {
    if (inst->op == IR_GEP)
        return inst->element_type;
    return inst->op == IR_LOAD ? inst->type : inst->operands.items[inst->op != IR_STORE]->type;
}

static void put_flags(Printer *printer, const IrValue *inst) {
    unsigned flags = inst->flags ? inst->flags & ir_allowed_flags(inst, printer->release) : 0;
    for (const IrFlagWord *row = ir_flag_words; flags && row->word; row++) {
        if (flags & row->flag) {
            put(printer, row->word);
            put(printer, " ");
        }
    }
}

static void put_ordering(Printer *printer, const IrValue *inst) {
    if (inst->scope) {
        put(printer, "syncscope(");
        spell_string(printer->out, inst->scope);
        put(printer, ") ");
    }
    put(printer, ir_ordering_words.words[inst->ordering]);
    if (inst->op == IR_CMPXCHG)
        text_printf(printer->out, " %s", ir_ordering_words.words[inst->failure_ordering]);
}

// A default alignment is written out where it would depend on a data layout, which we do not print.
static void put_alignment(Printer *printer, const IrValue *inst, IrType type) {
    bool atomic = inst->op == IR_ATOMICRMW || inst->op == IR_CMPXCHG;
    if (atomic && (!inst->align || printer->release < RELEASE_ATOMIC_ALIGN))
        return;
    put(printer, ", align ");
    spell_unsigned(printer->out, inst->align ? inst->align : ir_type_alignment(type));
}

// `cast` names the address as a pointer to the accessed type, or is NULL if it is one already.
static void put_access(Printer *printer, const IrValue *inst, const char *cast) {
    size_t index = (size_t)print_address_index(inst);
    const IrValue *address = inst->operands.items[index];
    IrType type = accessed_type(inst);
    if (inst->op == IR_ATOMICRMW) {
        text_printf(printer->out, "%s ", ir_atomic_op_words.words[inst->atomic_op]);
    } else if (inst->op == IR_STORE) {
        print_typed_value(printer, inst->operands.items[0]);
        put(printer, ", ");
    } else if (inst->op != IR_CMPXCHG) {
        put_type(printer, type);
        put(printer, ", ");
    }
    if (cast) {
        spell_pointer_to(printer->out, address->type, type, printer->release);
        put(printer, " ");
        put_local(printer, cast);
    } else {
        put_own_pointer(printer, address);
    }
    put_operands(printer, inst, index + 1, inst->operands.count);
    if (inst->ordering) {
        put(printer, " ");
        put_ordering(printer, inst);
    }
    if (inst->op != IR_GEP)
        put_alignment(printer, inst, type);
}

static void put_alloca(Printer *printer, const IrValue *inst) {
    put_type(printer, inst->element_type);
    if (inst->operands.count) {
        put(printer, ", ");
        put_operands(printer, inst, 0, 1);
    }
    put_alignment(printer, inst, inst->element_type);
    if (printer->release >= RELEASE_NEW_ADDRESS_SPACES)
        put(printer, ",");
    spell_address_space(printer->out, inst->type, printer->release);
}

static bool is_last_before_metadata(const IrValue *call, size_t operand) {
    return operand == (call->op == IR_TO_NARROW ? 0 : call->operands.count - 1);
}

static void put_intrinsic_name(Printer *printer, const IrValue *call) {
    size_t start = printer->out->size;
    put(printer, "@");
    if (call->op == IR_UNKNOWN)
        spell_name(printer->out, "", call->intrinsic);
    else
        spell_intrinsic_name(printer->out, call, printer->release);
    const char *name = printer->out->data + start;
    uint64_t key = hash_bytes(name, printer->out->size - start);
    if (!printer->value_names || map_get(&printer->declared, key))
        return;
    map_put(printer->arena, &printer->declared, key, printer);
    Text *declarations = &printer->declarations;
    text_add(declarations, "declare ");
    spell_type(declarations, call->type, printer->release);
    text_printf(declarations, " %s(", name);
    for (size_t i = 0; i < call->operands.count; i++) {
        text_add(declarations, i ? ", " : "");
        spell_type(declarations, call->operands.items[i]->type, printer->release);
        if (is_last_before_metadata(call, i))
            spell_metadata_operands(declarations, call, false);
    }
    text_add(declarations, call->op == IR_CS_CHAIN ? ", ..." : "");
    text_add(declarations, call->op == IR_UNKNOWN ? ") readonly\n" : ")\n"); // so that we can read it again
}

// A call of a variadic intrinsic states the intrinsic's type.
static void put_variadic_type(Printer *printer, const IrValue *call) {
    put(printer, "(");
    VEC_EACH (operand, &call->operands) {
        put_type(printer, (*operand)->type);
        put(printer, ", ");
    }
    put(printer, "...) ");
}

static void put_call(Printer *printer, const IrValue *inst) {
    if (inst->op == IR_CALL && inst->callee->for_graphics)
        put(printer, "amdgpu_gfx ");
    put_type(printer, inst->type);
    put(printer, " ");
    if (inst->op == IR_CS_CHAIN)
        put_variadic_type(printer, inst);
    if (inst->op == IR_CALL) {
        print_symbol(printer, inst->callee->name);
    } else if (inst->op == IR_ASM) {
        put(printer, inst->flags & IR_VOLATILE ? "asm sideeffect " : "asm ");
        spell_string(printer->out, inst->assembly);
        put(printer, ", ");
        spell_string(printer->out, inst->constraints);
    } else {
        put_intrinsic_name(printer, inst);
    }
    put(printer, "(");
    for (size_t i = 0; i < inst->operands.count; i++) {
        put(printer, i ? ", " : "");
        put_type(printer, inst->operands.items[i]->type);
        const IrValue *parameter =
            inst->op == IR_CALL && i < inst->callee->args.count ? inst->callee->args.items[i] : NULL;
        if (parameter)
            print_passing(printer, parameter);
        put(printer, inst->op == IR_CS_CHAIN && i == 2 ? " inreg" : "");
        unsigned align = parameter && (parameter->flags & IR_BYREF) ? parameter->align
                         : !ir_is_bulk_access(inst) || i > 1        ? 0
                         : i                                        ? inst->source_align
                                                                    : inst->align;
        if (align)
            text_printf(printer->out, " align %u", align);
        put(printer, " ");
        put_value(printer, inst->operands.items[i]);
        if (is_last_before_metadata(inst, i))
            spell_metadata_operands(printer->out, inst, true);
    }
    put(printer, inst->flags & IR_CONVERGENT ? ") convergent" : ")");
    if (inst->parent && inst->parent->parent && ir_attribute(inst->parent->parent, "strictfp"))
        put(printer, " strictfp");
}

static void put_pair(Printer *printer, const IrValue *inst) {
    if (inst->op == IR_ICMP || inst->op == IR_FCMP) {
        put(printer, ir_predicate_words.words[inst->predicate]);
        put(printer, " ");
    }
    print_typed_value(printer, inst->operands.items[0]);
    put(printer, ", ");
    put_value(printer, inst->operands.items[1]);
}

static void put_conversion(Printer *printer, const IrValue *inst) {
    print_typed_value(printer, inst->operands.items[0]);
    put(printer, " to ");
    put_type(printer, inst->type);
}

static void put_member_access(Printer *printer, const IrValue *inst) {
    size_t first_index = inst->op == IR_EXTRACTVALUE ? 1 : 2;
    put_operands(printer, inst, 0, first_index);
    for (size_t i = first_index; i < inst->operands.count; i++) {
        put(printer, ", ");
        spell_unsigned(printer->out, inst->operands.items[i]->bits);
    }
}

static void put_phi(Printer *printer, const IrValue *inst) {
    put_type(printer, inst->type);
    for (size_t i = 0; i < inst->operands.count; i++) {
        put(printer, i ? ", [ " : " [ ");
        put_value(printer, inst->operands.items[i]);
        put(printer, ", ");
        put_block(printer, inst->blocks.items[i]);
        put(printer, " ]");
    }
}

static void put_branch(Printer *printer, const IrValue *inst) {
    put_operands(printer, inst, 0, inst->operands.count);
    for (size_t i = 0; i < inst->blocks.count; i++) {
        put(printer, inst->operands.count ? ", label " : "label ");
        put_block(printer, inst->blocks.items[i]);
    }
}

static void put_switch(Printer *printer, const IrValue *inst) {
    for (size_t i = 0; i < inst->operands.count; i++) {
        put(printer, !i ? "" : printer->value_names ? "\n    " : " ");
        print_typed_value(printer, inst->operands.items[i]);
        put(printer, ", label ");
        put_block(printer, inst->blocks.items[i]);
        put(printer, i ? "" : " [");
    }
    put(printer, printer->value_names ? "\n  ]" : " ]");
}

static void put_plain(Printer *printer, const IrValue *inst) {
    if (!inst->operands.count)
        put(printer, "void");
    put_operands(printer, inst, 0, inst->operands.count);
}

// Forms that are not listed are a plain list of typed operands.
static void (*const put_form[FORM_INTRINSIC + 1])(Printer *printer, const IrValue *inst) = {
    [FORM_INT_BINARY] = put_pair,
    [FORM_FLOAT_BINARY] = put_pair,
    [FORM_COMPARE] = put_pair,
    [FORM_CAST] = put_conversion,
    [FORM_EXTRACTVALUE] = put_member_access,
    [FORM_INSERTVALUE] = put_member_access,
    [FORM_PHI] = put_phi,
    [FORM_ALLOCA] = put_alloca,
    [FORM_FENCE] = put_ordering,
    [FORM_CALL] = put_call,
    [FORM_ASM] = put_call,
    [FORM_UNKNOWN] = put_call,
    [FORM_IMAGE] = put_call,
    [FORM_INTRINSIC] = put_call,
    [FORM_BR] = put_branch,
    [FORM_SWITCH] = put_switch,
};

// What was written for fneg and freeze before they existed.
static void put_older_idiom(Printer *printer, const IrValue *inst) {
    const IrValue *operand = inst->operands.items[0];
    if (inst->op == IR_FREEZE) {
        put(printer, "select i1 true, ");
        print_typed_value(printer, operand);
        put(printer, ", ");
        print_typed_value(printer, operand);
        return;
    }
    put(printer, "fsub ");
    put_flags(printer, inst);
    IrModule scratch = {.arena = printer->arena};
    print_typed_value(printer, ir_const(&scratch, inst->type, (Uint128)1 << (inst->type.bits - 1)));
    put(printer, ", ");
    put_value(printer, operand);
}

static void put_operation(Printer *printer, const IrValue *inst, const char *cast) {
    const IrOpInfo *info = ir_op_info(inst->op);
    if (info->form == FORM_UNARY && printer->release < info->since) {
        put_older_idiom(printer, inst);
        return;
    }
    IrForm form = inst->exceptions ? FORM_INTRINSIC : info->form;
    put(printer, put_form[form] == put_call ? "call" : info->name);
    if (inst->op == IR_UNREACHABLE)
        return;
    put(printer, inst->ordering && (inst->op == IR_LOAD || inst->op == IR_STORE) ? " atomic " : " ");
    put_flags(printer, inst);
    if (print_address_index(inst) >= 0)
        put_access(printer, inst, cast);
    else
        (put_form[form] ? put_form[form] : put_plain)(printer, inst);
    put(printer, inst->flags & IR_SAID_UNIFORM ? ", !amdgpu.uniform !{}" : "");
    if (inst->spared) {
        put(printer, ", !mmra !{!\"amdgpu-synchronize-as\", !\"");
        put(printer, inst->spared == IR_SPARES_GLOBAL ? "local\"}"
                     : inst->spared == IR_SPARES_LDS  ? "global\"}"
                                                      : "image\"}");
    }
    if (inst->accuracy > 0 && inst->type.kind == TYPE_FLOAT) {
        put(printer, ", !fpmath !{");
        print_typed_value(printer, &(IrValue){IR_CONST, .type = IR_F32,
                                              .bits = fp_from_double(inst->accuracy, FP_FORMAT(FLOAT))});
        put(printer, "}");
    }
}

void print_instruction(Printer *printer, const IrValue *inst) {
    int index = typed_pointers(printer) ? print_address_index(inst) : -1;
    const char *cast = NULL;
    if (index >= 0 && !ir_type_equal(pointee(inst->operands.items[index]), accessed_type(inst))) {
        cast = print_fresh_name(printer, "cast");
        put_cast(printer, cast, inst->operands.items[index], accessed_type(inst));
        put(printer, "\n  ");
    }
    if (inst->type.kind != TYPE_VOID) {
        put_name(printer, inst);
        put(printer, " = ");
    }
    put_operation(printer, inst, cast);
    if (printer->byte_views && printer->byte_views[inst->id]) {
        put(printer, "\n  ");
        put_cast(printer, printer->byte_views[inst->id], inst, IR_I8);
    }
}
