#include "core/case/textures.h"

#include "core/support/hash.h"
#include "core/support/rng.h"

#include <string.h>

#define SIGN 0x80000000U
#define EXPONENT 0x7f800000U
#define ONE_NAN 0xffc00000U

// Hardware too places a coordinate only to a fraction of a texel. So one that is known within close bounds
// mostly has one result.
uint32_t texture_float(uint32_t bits) {
    enum { DROPPED = 1 << 11 };
    if ((bits & ~SIGN) > EXPONENT)
        return ONE_NAN;
    return bits & EXPONENT ? (bits + DROPPED / 2) & -DROPPED : 0;
}

static void round_floats(uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        words[i] = texture_float(words[i]);
}

// No level lies below 0. A bias or an offset of 0 is as good as none.
static void normalise_sampling(TextureRequest *request) {
    request->bias = texture_float(request->bias);
    request->compare = texture_float(request->compare);
    request->clamp = texture_float(request->clamp);
    request->level = texture_float(request->level) & SIGN ? 0 : texture_float(request->level);
    round_floats(request->gradients, COUNT_OF(request->gradients));
    round_floats(request->coordinates, COUNT_OF(request->coordinates));
    for (size_t lane = 0; lane < COUNT_OF(request->quad); lane++)
        round_floats(request->quad[lane], COUNT_OF(request->quad[lane]));
    request->variant |= request->variant & IMAGE_LEVEL_ZERO ? IMAGE_LEVEL : 0;
    request->variant &= ~(uint32_t)(IMAGE_LEVEL_ZERO | IMAGE_BIAS | IMAGE_OFFSET);
}

// Layer 0 of an array is as good as an image without layers.
static void set_layer_apart(TextureRequest *request) {
    ImageDim base = image_shapes[request->dim].base;
    if (base == request->dim)
        return;
    uint32_t *layer = &request->coordinates[image_shapes[base].axes], number = *layer;
    *layer = layer[1]; // the sample, if there is one
    request->coordinates[3] = number;
    request->dim = base;
}

uint64_t texture_key(uint64_t seed, const TextureRequest *request) {
    TextureRequest normal = *request;
    set_layer_apart(&normal);
    if (request->op == IR_IMAGE_GETRESINFO)
        normal.dim = 0;
    else
        normalise_sampling(&normal);
    normal.op = 0; // its number may change, and its name does not
    return hash_pair(seed + hash_string(ir_op_info(request->op)->name), hash_bytes(&normal, sizeof normal));
}

// From 1/16 to 16, and negative one time in four.
uint32_t texture_channel(IrOp op, uint64_t key, unsigned channel) {
    uint64_t random = scramble(key + channel + 1);
    if (op == IR_IMAGE_GETRESINFO)
        return 1 + random % 4096;
    return (random >> 32 & 3 ? 0 : SIGN) | ((123U << 23) + (uint32_t)(random % (8 << 10) << 13));
}

bool texture_is_absent(uint64_t key) {
    return scramble(key) % 4 == 0;
}

uint64_t texel_address(const TextureRequest *request) {
    TextureRequest line = *request;
    line.op = line.variant = 0;
    set_layer_apart(&line);
    uint32_t sample = line.dim == DIM_2D_MSAA ? line.coordinates[2] % 4 : 0;
    line.coordinates[2] -= sample;
    return TEXELS_START + hash_bytes(&line, sizeof line) * TEXEL_LINE % TEXELS_SIZE + sample * TEXEL_BYTES;
}

uint64_t texture_place(const TextureRequest *request) {
    return ir_image_has_sampler(request->op) || request->op == IR_IMAGE_GETRESINFO
               ? texture_key(0, request)
               : texel_address(request) / TEXEL_LINE * TEXEL_LINE;
}

const BoundImage *find_bound_image(const BoundImageList *images, const uint32_t resource[8]) {
    VEC_EACH (image, images)
        if (!memcmp(image->resource, resource, sizeof image->resource))
            return image;
    return NULL;
}

uint32_t attribute_word(uint64_t seed, uint32_t m0, unsigned channel, Parameter parameter, unsigned lane) {
    uint64_t random = hash_pair(seed, (uint64_t)m0 << 32 | channel << 16 | parameter << 8 | lane / 4);
    uint32_t low = 0x3400 + random % 0x1000, high = 0x3e00 + (random >> 16) % 0x280;
    return (high << 16 | low) | ((uint32_t)(random >> 32) & 0x80008000);
}
