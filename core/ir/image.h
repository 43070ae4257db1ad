// Calls of the image intrinsics. Their many names are a few operations, each with a form that says which
// operands it has.
#pragma once

#include "core/ir/ir.h"
#include "core/support/text.h"

// In the hardware's order.
typedef enum {
    DIM_1D,
    DIM_2D,
    DIM_3D,
    DIM_CUBE,
    DIM_1D_ARRAY,
    DIM_2D_ARRAY,
    DIM_2D_MSAA,
    DIM_2D_MSAA_ARRAY,
    DIM_COUNT
} ImageDim;

typedef struct {
    const char *name;
    uint8_t coordinates; // with the slice and the sample
    uint8_t axes;        // those along which there are derivatives
    ImageDim base;       // the same without layers
} ImageShape;

extern const ImageShape image_shapes[DIM_COUNT];

// The words between an operation and its dimension, in their order there.
typedef enum {
    IMAGE_COMPARE = 1 << 0,
    IMAGE_GRADIENTS = 1 << 1,
    IMAGE_COARSE_GRADIENTS = 1 << 2,
    IMAGE_BIAS = 1 << 3,
    IMAGE_LEVEL = 1 << 4,
    IMAGE_LEVEL_ZERO = 1 << 5,
    IMAGE_CLAMP = 1 << 6,
    IMAGE_OFFSET = 1 << 7,
    IMAGE_MIP = 1 << 8,
    IMAGE_ANY_GRADIENTS = IMAGE_GRADIENTS | IMAGE_COARSE_GRADIENTS,
    IMAGE_EXPLICIT = IMAGE_ANY_GRADIENTS | IMAGE_LEVEL | IMAGE_LEVEL_ZERO, // the quad has no say in the level
} ImageVariant;

// Those among the words of a name, such as "image_sample_c_lz".
unsigned image_variant_in(const char *name);

typedef struct {
    const char *name;
    IrAtomicOp op;
} ImageUpdate;

enum { INTEGER_IMAGE_UPDATES = 12, IMAGE_UPDATES = 19 };

extern const ImageUpdate image_updates[IMAGE_UPDATES]; // those on integers first

// Where each operand stands, or -1. Gradients and coordinates are several in a row.
typedef struct {
    int data, dmask, offset, bias, compare, gradients, coordinates, level, clamp;
    int resource, sampler, unorm, fail_control, cache;
    int count;
} ImageOperands;

ImageOperands ir_image_operands(IrOp op, IrImageForm form);

static inline bool ir_is_image(IrOp op) {
    return ir_op_info(op)->form == FORM_IMAGE;
}

bool ir_image_has_sampler(IrOp op);
// Whether it takes the level of detail from the coordinates of its quad.
bool ir_image_needs_quad(const IrValue *inst);
// What it gives or stores, without the status that tfe and lwe add.
IrType ir_image_data_type(const IrValue *inst);
bool ir_image_needs_constant(const IrValue *inst, unsigned operand);
bool ir_image_types_fit(const IrValue *inst);

// Sets the operation and the form from a name that follows "llvm.". False if it is none of ours.
bool ir_image_from_name(const char *name, IrValue *inst);
// Without "llvm." and the types.
void ir_image_spell(Text *out, const IrValue *inst);
