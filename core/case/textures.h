// What images and a pixel's attributes hold. Nothing is filtered or decoded: a result is a seeded hash of
// what the operation means, so any descriptor is valid, and a wrong operand gives another result. Forms that
// mean the same hash alike. Stored cases depend on these functions, so they must never change.
#pragma once

#include "core/ir/image.h"

// One lane's operation, with its operands widened to 32 bits. Those that it lacks are 0.
typedef struct {
    uint32_t op, variant, dim; // IrOp, ImageVariant, ImageDim
    uint32_t resource[8], sampler[4];
    uint32_t unorm, gathered; // the second is a gather's dmask
    uint32_t offset, bias, compare, level, clamp;
    uint32_t gradients[6], coordinates[4];
    uint32_t quad[4][3]; // where the level is implicit: each lane's coordinates along the axes
} TextureRequest;

// All that counts of a float operand: its leading bits, and neither the sign of 0 nor which NaN it is.
uint32_t texture_float(uint32_t bits);

// A sample, a gather or a query has a key, from which its channels follow.
uint64_t texture_key(uint64_t seed, const TextureRequest *request);
// A small integer for a size. Otherwise a float that a half can hold too.
uint32_t texture_channel(IrOp op, uint64_t key, unsigned channel);
// Whether tfe reports a failure. The key of a texel is its line's address, plus the seed.
bool texture_is_absent(uint64_t key);

// The texels that are loaded and stored lie in global memory. Four samples of one pixel share a line.
#define TEXELS_START UINT64_C(0x00006a5000000000)
#define TEXELS_SIZE (UINT64_C(1) << 36)
enum { TEXEL_BYTES = 16, TEXEL_LINE = 4 * TEXEL_BYTES };

static inline bool is_texel(uint64_t address) {
    return address - TEXELS_START < TEXELS_SIZE;
}

uint64_t texel_address(const TextureRequest *request);
// A number for what an operation reads or writes, which stays the same if a compiler merges it with others.
uint64_t texture_place(const TextureRequest *request);

// Before gfx10 an instruction says only whether its image has layers, and the descriptor tells the rest. We
// take each descriptor to be of the dimension that the IR first uses it with.
typedef struct {
    uint32_t resource[8];
    ImageDim dim; // a base: see ImageShape
} BoundImage;

typedef VEC(BoundImage) BoundImageList;

// NULL if there is none.
const BoundImage *find_bound_image(const BoundImageList *images, const uint32_t resource[8]);

// In the order of v_interp_mov.
typedef enum { PARAMETER_P10, PARAMETER_P20, PARAMETER_P0 } Parameter;

// Of the primitive that a lane's quad is in. `channel` counts four to an attribute. The word is a modest
// number as a float, and as two halves.
uint32_t attribute_word(uint64_t seed, uint32_t m0, unsigned channel, Parameter parameter, unsigned lane);
