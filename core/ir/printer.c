#include "core/ir/printer.h"

#include "core/ir/denormals.h"
#include "core/ir/print_state.h"
#include "core/support/hash.h"

#include <ctype.h>

// The reader knows the old numbering of address spaces by this line.
static const char old_data_layout[] =
    "target datalayout = "
    "\"e-p:32:32-p1:64:64-p2:64:64-p3:32:32-p4:64:64-p5:32:32-i64:64-v16:16-v24:32-v32:32-"
    "v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64\"\n\n";

static int later(int a, int b) {
    return a > b ? a : b;
}

static int type_since(IrType type) {
    if (type.kind != TYPE_PTR)
        return type.format == FMT_BFLOAT ? RELEASE_BFLOAT : LLVM_OLDEST;
    return type.space == SPACE_BUFFER_FAT                               ? 19
           : type.space == SPACE_BUFFER_RESOURCE                        ? 17
           : type.space == SPACE_CONSTANT_32 || type.space == SPACE_GDS ? 7
                                                                        : LLVM_OLDEST;
}

static int atomic_since(IrAtomicOp op) {
    return op >= RMW_UINC_WRAP ? 16 : op >= RMW_FMAX ? 15 : op >= RMW_FADD ? 9 : LLVM_OLDEST;
}

static int instruction_since(const IrValue *inst) {
    enum { OVERLOADED_LANE_OPERATIONS = 19, ONE_ADDRESS_SPACE_SCOPES = 9, CONSTRAINED_OPERATIONS = 11 };
    const IrOpInfo *info = ir_op_info(inst->op);
    int since = later(info->since, type_since(inst->type));
    if (inst->exceptions)
        since = later(since, CONSTRAINED_OPERATIONS);
    if (inst->op == IR_ATOMICRMW)
        since = later(since, atomic_since(inst->atomic_op));
    if (inst->scope && ends_with(inst->scope, "one-as"))
        since = later(since, ONE_ADDRESS_SPACE_SCOPES);
    if (info->suffix && info->suffix[0] == 't' && !ir_type_equal(inst->type, IR_I32))
        since = later(since, OVERLOADED_LANE_OPERATIONS);
    return since;
}

int ir_oldest_release(const IrModule *module) {
    int since = LLVM_OLDEST;
    VEC_EACH (function, &module->functions) {
        if ((*function)->stage == STAGE_ES || (*function)->stage == STAGE_LS)
            since = later(since, 6);
        if (ir_is_chain_function(*function))
            since = later(since, ir_op_info(IR_CS_CHAIN)->since);
        VEC_EACH (arg, &(*function)->args)
            // Before opaque pointers, the type of a byref must be that of its pointer.
            since =
                later(since, (*arg)->flags & IR_BYREF ? RELEASE_OPAQUE_POINTERS : type_since((*arg)->type));
        VEC_EACH (block, &(*function)->blocks)
            IR_EACH_INST (inst, *block)
                since = later(since, instruction_since(inst));
    }
    return since;
}

// Each name that is taken maps to the last number that was tried after it.
const char *print_fresh_name(Printer *printer, const char *base) {
    const char *name = base;
    uint64_t key = hash_string(base);
    unsigned *last_number = map_get(&printer->names_taken, key);
    while (last_number && map_get(&printer->names_taken, key)) {
        name = arena_printf(printer->arena, "%s.%u", base, ++*last_number);
        key = hash_string(name);
    }
    map_put(printer->arena, &printer->names_taken, key, ARENA_NEW(printer->arena, unsigned));
    return name;
}

// LLVM wants numbers in sequence, so a name that was a number is not kept.
static const char *choose_name(Printer *printer, const char *name, char letter, unsigned id) {
    if (name && *name && !isdigit((unsigned char)*name))
        return print_fresh_name(printer, name);
    Text made = text_new(printer->arena);
    text_add_char(&made, letter);
    spell_unsigned(&made, id);
    return print_fresh_name(printer, made.data);
}

static void name_locals(Printer *printer, const IrFunction *function) {
    printer->names_taken = (Map){0};
    printer->value_names = ARENA_ARRAY(printer->arena, const char *, function->value_count + 1);
    printer->block_names = ARENA_ARRAY(printer->arena, const char *, function->blocks.count + 1);
    VEC_EACH (arg, &function->args)
        printer->value_names[(*arg)->id] = choose_name(printer, (*arg)->name, 'v', (*arg)->id);
    VEC_EACH (block, &function->blocks) {
        printer->block_names[(*block)->id] = choose_name(printer, (*block)->name, 'b', (*block)->id);
        IR_EACH_INST (inst, *block)
            if (inst->type.kind != TYPE_VOID)
                printer->value_names[inst->id] = choose_name(printer, inst->name, 'v', inst->id);
    }
}

static void name_byte_views(Printer *printer, const IrFunction *function) {
    printer->byte_views = ARENA_ARRAY(printer->arena, const char *, function->value_count + 1);
    VEC_EACH (block, &function->blocks) {
        IR_EACH_INST (inst, *block) {
            for (int i = 0; i < (int)inst->operands.count; i++) {
                const IrValue *used = inst->operands.items[i];
                if (used->parent && i != print_address_index(inst) && print_has_own_pointee(used) &&
                    !printer->byte_views[used->id])
                    printer->byte_views[used->id] = print_fresh_name(printer, "bytes");
            }
        }
    }
}

static void print_attribute(Printer *printer, const char *key, const char *value) {
    text_add_char(printer->out, ' ');
    if (!value) {
        text_add(printer->out, key);
        return;
    }
    spell_string(printer->out, key);
    if (*value) {
        text_add_char(printer->out, '=');
        spell_string(printer->out, value);
    }
}

static const char *f32_denormal_mode(const IrFunction *function) {
    static const char *const modes[] = {
        [DENORMALS_KEPT] = "ieee,ieee", [DENORMALS_FLUSHED] = "preserve-sign,preserve-sign"};
    return function->f32_denormals ? modes[function->f32_denormals]
                                   : ir_attribute(function, F32_DENORMALS_KEY);
}

// Old releases flush unless a feature says otherwise. They ignore the newer attribute, which is written for
// them too, so that the file means the same to any later release.
static void print_attributes(Printer *printer, const IrFunction *function) {
    bool needs_feature =
        function->f32_denormals == DENORMALS_KEPT && printer->release < RELEASE_DENORMAL_ATTRIBUTE;
    VEC_EACH (attribute, &function->attributes)
        if (!starts_with(attribute->key, DENORMALS_KEY) &&
            (!needs_feature || !string_equal(attribute->key, "target-features")))
            print_attribute(printer, attribute->key, attribute->value);
    if (needs_feature) {
        const char *others = ir_attribute(function, "target-features");
        print_attribute(printer, "target-features",
                        others ? arena_printf(printer->arena, "%s,+fp32-denormals", others)
                               : "+fp32-denormals");
    }
    const char *general = ir_attribute(function, DENORMALS_KEY), *f32 = f32_denormal_mode(function);
    if (printer->release >= RELEASE_DENORMAL_ENVIRONMENT) {
        denormals_spell_environment(printer->out, general, f32);
        return;
    }
    if (general)
        print_attribute(printer, DENORMALS_KEY, general);
    if (f32)
        print_attribute(printer, F32_DENORMALS_KEY, f32);
}

void print_passing(Printer *printer, const IrValue *arg) {
    text_add(printer->out, arg->flags & IR_INREG ? " inreg" : "");
    text_add(printer->out, arg->flags & IR_ZEROEXT ? " zeroext" : arg->flags & IR_SIGNEXT ? " signext" : "");
    if (arg->flags & IR_BYREF) {
        text_add(printer->out, arg->type.space == SPACE_SCRATCH ? " byval(" : " byref(");
        spell_type(printer->out, arg->element_type, printer->release);
        text_add_char(printer->out, ')');
    }
}

static void print_argument(Printer *printer, const IrValue *arg) {
    Text *out = printer->out;
    spell_type(out, arg->type, printer->release);
    print_passing(printer, arg);
    text_add(out, arg->flags & IR_NOALIAS ? " noalias" : "");
    if (arg->align)
        text_printf(out, " align %u", arg->align);
    text_add(out, " %");
    spell_name(out, "", printer->value_names[arg->id]);
}

static void print_signature(Printer *printer, const IrFunction *function) {
    Text *out = printer->out;
    text_add(out, function->blocks.count ? "define " : "declare ");
    if (function->linkage)
        text_printf(out, "%s ", function->linkage);
    if (function->stage != STAGE_CALLABLE)
        text_printf(out, "%s ", ir_stage_name(function->stage));
    else if (function->for_graphics)
        text_add(out, "amdgpu_gfx ");
    spell_type(out, function->return_type, printer->release);
    text_add_char(out, ' ');
    print_symbol(printer, function->name);
    text_add_char(out, '(');
    for (size_t i = 0; i < function->args.count; i++) {
        text_add(out, i ? ", " : "");
        print_argument(printer, function->args.items[i]);
    }
    text_add_char(out, ')');
    print_attributes(printer, function);
    const unsigned *group = function->required_group;
    if (group[0] && function->blocks.count)
        text_printf(out, " !reqd_work_group_size !{i32 %u, i32 %u, i32 %u}", group[0], group[1], group[2]);
}

static void print_function(Printer *printer, const IrFunction *function) {
    Text *out = printer->out;
    name_locals(printer, function);
    if (printer->release < RELEASE_OPAQUE_POINTERS)
        name_byte_views(printer, function);
    print_signature(printer, function);
    VEC_EACH (block, &function->blocks) {
        text_add(out, block == function->blocks.items ? " {\n" : "\n");
        spell_name(out, "", printer->block_names[(*block)->id]);
        text_add(out, ":\n");
        IR_EACH_INST (inst, *block) {
            text_add(out, "  ");
            print_instruction(printer, inst);
            text_add_char(out, '\n');
        }
    }
    text_add(out, function->blocks.count ? "}\n\n" : "\n\n");
}

static void print_global(Printer *printer, const IrValue *global) {
    Text *out = printer->out;
    print_symbol(printer, global->name);
    text_add(out, global->flags & IR_EXTERNAL   ? " = external"
                  : global->flags & IR_EXPORTED ? " ="
                                                : " = internal");
    spell_address_space(out, global->type, printer->release);
    text_add(out, global->flags & IR_READ_ONLY ? " constant " : " global ");
    if (global->operands.count) {
        print_typed_value(printer, global->operands.items[0]);
    } else {
        spell_type(out, global->element_type, printer->release);
        text_add(out, global->flags & IR_EXTERNAL ? "" : " undef");
    }
    text_printf(out, ", align %u\n", global->align ? global->align : ir_type_alignment(global->element_type));
}

const char *ir_print_batch(Arena *arena, const IrModule *const *modules, const char *const *prefixes,
                           size_t count, int release) {
    Text out = text_new(arena);
    Printer printer = {.arena = arena, .out = &out, .release = release, .declarations = text_new(arena)};
    if (release < RELEASE_NEW_ADDRESS_SPACES)
        text_add(&out, old_data_layout);
    for (size_t i = 0; i < count; i++) {
        printer.prefix = prefixes[i];
        VEC_EACH (global, &modules[i]->globals)
            print_global(&printer, *global);
        text_add(&out, modules[i]->globals.count ? "\n" : "");
        VEC_EACH (function, &modules[i]->functions)
            print_function(&printer, *function);
    }
    text_add_bytes(&out, printer.declarations.data, printer.declarations.size);
    if (count == 1 && modules[0]->has_old_code_object)
        text_add(&out,
                 "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"amdhsa_code_object_version\", i32 400}\n");
    if (ends_with(out.data, "\n\n"))
        out.data[--out.size] = '\0';
    return out.data;
}

const char *ir_print(Arena *arena, const IrModule *module, int release) {
    return ir_print_batch(arena, &module, &(const char *){""}, 1, release);
}

const char *ir_print_inst(Arena *arena, const IrValue *inst) {
    Text out = text_new(arena);
    Printer printer = {.arena = arena, .out = &out, .release = LLVM_NEWEST, .prefix = ""};
    if (ir_op_info(inst->op)->form == FORM_LEAF)
        print_typed_value(&printer, inst);
    else
        print_instruction(&printer, inst);
    return out.data;
}

const char *const *ir_argument_names(Arena *arena, const IrFunction *function) {
    Printer printer = {.arena = arena};
    name_locals(&printer, function);
    return printer.value_names;
}
