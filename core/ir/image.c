#include "core/ir/image.h"

#include <string.h>

const ImageShape image_shapes[DIM_COUNT] = {
    {"1d", 1, 1, DIM_1D},          {"2d", 2, 2, DIM_2D},
    {"3d", 3, 3, DIM_3D},          {"cube", 3, 2, DIM_CUBE},
    {"1darray", 2, 1, DIM_1D},     {"2darray", 3, 2, DIM_2D},
    {"2dmsaa", 3, 2, DIM_2D_MSAA}, {"2darraymsaa", 4, 2, DIM_2D_MSAA},
};

const ImageUpdate image_updates[IMAGE_UPDATES] = {
    {"swap", RMW_XCHG},    {"add", RMW_ADD},         {"sub", RMW_SUB},          {"smin", RMW_MIN},
    {"umin", RMW_UMIN},    {"smax", RMW_MAX},        {"umax", RMW_UMAX},        {"and", RMW_AND},
    {"or", RMW_OR},        {"xor", RMW_XOR},         {"inc", RMW_UINC_WRAP},    {"dec", RMW_UDEC_WRAP},
    {"fmin", RMW_FMIN},    {"fmax", RMW_FMAX},       {"min.flt", RMW_FMIN},     {"max.flt", RMW_FMAX},
    {"add.flt", RMW_FADD}, {"pk.add.f16", RMW_FADD}, {"pk.add.bf16", RMW_FADD},
};

static const char *const variant_words[] = {"c", "d", "cd", "b", "l", "lz", "cl", "o", "mip"};

unsigned image_variant_in(const char *name) {
    unsigned variant = 0;
    for (size_t length; *name; name += length + (name[length] != 0)) {
        length = strcspn(name, "._");
        for (size_t i = 0; i < COUNT_OF(variant_words); i++)
            if (strlen(variant_words[i]) == length && !strncmp(name, variant_words[i], length))
                variant |= 1U << i;
    }
    return variant;
}

bool ir_image_has_sampler(IrOp op) {
    return op == IR_IMAGE_SAMPLE || op == IR_IMAGE_GATHER4 || op == IR_IMAGE_GETLOD;
}

bool ir_image_needs_quad(const IrValue *inst) {
    return ir_image_has_sampler(inst->op) && !(inst->image.variant & IMAGE_EXPLICIT);
}

static int take(ImageOperands *at, bool present, int count) {
    at->count += present ? count : 0;
    return present ? at->count - count : -1;
}

ImageOperands ir_image_operands(IrOp op, IrImageForm form) {
    const ImageShape *shape = &image_shapes[form.dim];
    bool updates = op == IR_IMAGE_ATOMIC || op == IR_IMAGE_CMPSWAP, asks_size = op == IR_IMAGE_GETRESINFO;
    ImageOperands at = {0};
    at.data = take(&at, updates || op == IR_IMAGE_STORE, op == IR_IMAGE_CMPSWAP ? 2 : 1);
    at.dmask = take(&at, !updates, 1);
    at.offset = take(&at, form.variant & IMAGE_OFFSET, 1);
    at.bias = take(&at, form.variant & IMAGE_BIAS, 1);
    at.compare = take(&at, form.variant & IMAGE_COMPARE, 1);
    at.gradients = take(&at, form.variant & IMAGE_ANY_GRADIENTS, 2 * shape->axes);
    at.coordinates = take(&at, !asks_size, shape->coordinates);
    at.level = take(&at, asks_size || form.variant & (IMAGE_LEVEL | IMAGE_MIP), 1);
    at.clamp = take(&at, form.variant & IMAGE_CLAMP, 1);
    at.resource = take(&at, true, 1);
    at.sampler = take(&at, ir_image_has_sampler(op), 1);
    at.unorm = take(&at, ir_image_has_sampler(op), 1);
    at.fail_control = take(&at, true, 1);
    at.cache = take(&at, true, 1);
    return at;
}

IrType ir_image_data_type(const IrValue *inst) {
    if (inst->op == IR_IMAGE_STORE)
        return inst->operands.items[0]->type;
    return inst->type.kind == TYPE_STRUCT && inst->type.length ? inst->type.members[0] : inst->type;
}

bool ir_image_needs_constant(const IrValue *inst, unsigned operand) {
    ImageOperands at = ir_image_operands(inst->op, inst->image);
    return (int)operand == at.dmask || (int)operand == at.unorm || (int)operand >= at.fail_control;
}

static bool form_exists(IrOp op, IrImageForm form) {
    unsigned level = form.variant & (IMAGE_EXPLICIT | IMAGE_BIAS);
    bool multisampled = form.dim >= DIM_2D_MSAA;
    if (op == IR_IMAGE_LOAD || op == IR_IMAGE_STORE)
        return !form.variant || (form.variant == IMAGE_MIP && !multisampled);
    if (op != IR_IMAGE_SAMPLE && op != IR_IMAGE_GATHER4)
        return !form.variant &&
               (op == IR_IMAGE_MSAA_LOAD ? multisampled : op != IR_IMAGE_GETLOD || !multisampled);
    if (op == IR_IMAGE_GATHER4 && (level & IMAGE_ANY_GRADIENTS || image_shapes[form.dim].axes != 2))
        return false;
    return !multisampled && !(level & (level - 1)) && !(form.variant & IMAGE_MIP) &&
           !(form.variant & IMAGE_CLAMP && level & (IMAGE_LEVEL | IMAGE_LEVEL_ZERO));
}

static bool is_number(IrType type) {
    return type.kind == TYPE_INT || type.kind == TYPE_FLOAT;
}

static bool data_fits(const IrValue *inst) {
    IrType data = ir_image_data_type(inst);
    if (inst->op == IR_IMAGE_ATOMIC || inst->op == IR_IMAGE_CMPSWAP) {
        unsigned bits = data.bits * ir_type_leaf_count(data), update = inst->image.update;
        bool on_floats = inst->op == IR_IMAGE_ATOMIC && update >= INTEGER_IMAGE_UPDATES;
        bool swaps = inst->op == IR_IMAGE_ATOMIC && image_updates[update].op == RMW_XCHG;
        return is_number(inst->type) && (bits == 32 || bits == 64) && (on_floats || !data.length) &&
               (swaps || on_floats == (data.kind == TYPE_FLOAT));
    }
    if (inst->type.kind == TYPE_STRUCT &&
        (inst->type.length != 2 || !ir_type_equal(inst->type.members[1], IR_I32)))
        return false;
    if ((inst->op == IR_IMAGE_GETLOD || inst->op == IR_IMAGE_GETRESINFO) && inst->type.kind != TYPE_FLOAT)
        return false;
    return is_number(data) && data.length <= 4 && (data.bits == 16 || data.bits == 32) &&
           (inst->op == IR_IMAGE_STORE) == (inst->type.kind == TYPE_VOID);
}

static IrType expected_type(const IrValue *inst, const ImageOperands *at, int index) {
    if (index == at->resource || index == at->sampler)
        return ir_vector_type(IR_I32, index == at->resource ? 8 : 4);
    if (index == at->unorm || index == at->compare)
        return index == at->unorm ? IR_I1 : IR_F32;
    if (index == at->dmask || index == at->offset || index >= at->fail_control)
        return IR_I32;
    if (at->data >= 0 && index < at->coordinates)
        return ir_image_data_type(inst);
    int first = index == at->bias ? index : index < at->coordinates ? at->gradients : at->coordinates;
    bool narrow = inst->operands.items[first < 0 ? index : first]->type.bits == 16;
    return ir_image_has_sampler(inst->op) ? (narrow ? IR_F16 : IR_F32) : narrow ? IR_I16 : IR_I32;
}

bool ir_image_types_fit(const IrValue *inst) {
    ImageOperands at = ir_image_operands(inst->op, inst->image);
    if (!form_exists(inst->op, inst->image) || inst->operands.count != (size_t)at.count || !data_fits(inst))
        return false;
    for (int i = 0; i < at.count; i++) {
        const IrValue *operand = inst->operands.items[i];
        if (!ir_type_equal(operand->type, expected_type(inst, &at, i)) ||
            (operand->op != IR_CONST && ir_image_needs_constant(inst, i)))
            return false;
    }
    return true;
}

// Moves past `word` and its dot, if the name goes on with that.
static bool accept(const char **name, const char *word) {
    const char *rest = after_prefix(*name, word);
    if (!rest || (*rest && *rest != '.'))
        return false;
    *name = rest + (*rest != 0);
    return true;
}

static bool read_form(const char *name, IrOp op, IrImageForm *form) {
    while (op == IR_IMAGE_ATOMIC && !accept(&name, image_updates[form->update].name))
        if (++form->update == IMAGE_UPDATES)
            return false;
    for (size_t i = 0; i < COUNT_OF(variant_words); i++)
        form->variant |= accept(&name, variant_words[i]) << i;
    while (!accept(&name, image_shapes[form->dim].name))
        if (++form->dim == DIM_COUNT)
            return false;
    return !accept(&name, "nortn");
}

bool ir_image_from_name(const char *name, IrValue *inst) {
    for (IrOp op = 0; starts_with(name, "amdgcn.image.") && op < IR_OP_COUNT; op++) {
        const char *rest = name;
        IrImageForm form = {0};
        if (ir_is_image(op) && accept(&rest, ir_op_info(op)->name) && read_form(rest, op, &form)) {
            inst->op = op;
            inst->image = form;
            return true;
        }
    }
    return false;
}

void ir_image_spell(Text *out, const IrValue *inst) {
    text_add(out, ir_op_info(inst->op)->name);
    if (inst->op == IR_IMAGE_ATOMIC)
        text_printf(out, ".%s", image_updates[inst->image.update].name);
    for (size_t i = 0; i < COUNT_OF(variant_words); i++)
        if (inst->image.variant >> i & 1)
            text_printf(out, ".%s", variant_words[i]);
    text_printf(out, ".%s", image_shapes[inst->image.dim].name);
}
