// Image operations. core/case/textures.h says what images hold.
#include "core/case/textures.h"
#include "oracle/interp/operation.h"
#include "oracle/interp/quads.h"

#include <string.h>

enum { CHANNELS = 4, TFE = 1 };

typedef struct {
    Wave *wave;
    Step *step;
    ImageOperands at;
    unsigned dmask, elements;
    // By lane.
    uint64_t keys[MAX_LANES]; // of a query; or else the address of a texel
    uint64_t unknown;         // where that is open
    const char *why;
} ImageCall;

static uint32_t widened_half(uint64_t bits) {
    return (uint32_t)fp_from_double(fp_to_double(bits, FP_FORMAT(HALF)), FP_FORMAT(FLOAT));
}

static void leave_open(ImageCall *call, unsigned lane, const char *why) {
    call->unknown |= lane_bit(lane);
    call->why = why;
}

// What lane `source` has in a leaf, as `lane` needs it.
static uint32_t word_of(ImageCall *call, const Leaf *leaf, unsigned source, unsigned lane) {
    Scalar value = scalar_as(leaf_get(leaf, source), leaf->format);
    if (!leaf->format || value.certainty >= VALUE_OPEN) {
        if (value.certainty)
            leave_open(call, lane, value.why);
        return (uint32_t)value.bits;
    }
    uint64_t least = scalar_least(value, leaf->format), greatest = scalar_greatest(value);
    if (leaf->width == 16) {
        least = widened_half(least);
        greatest = widened_half(greatest);
    }
    if (texture_float((uint32_t)least) != texture_float((uint32_t)greatest))
        leave_open(call, lane, value.why);
    return (uint32_t)least;
}

// Reads all leaves of `count` operands, if the call has them.
static void read_words(ImageCall *call, int first, unsigned count, unsigned lane, uint32_t *to) {
    for (unsigned i = 0; first >= 0 && i < count; i++) {
        Value operand = call->step->operands[first + i];
        for (unsigned leaf = 0; leaf < operand.count; leaf++)
            *to++ = word_of(call, &operand.leaves[leaf], lane, lane);
    }
}

// The compiler loops over descriptors that differ, and so would part the quad.
static bool shares_descriptors(const ImageCall *call, unsigned first) {
    for (int i = call->at.resource; i <= call->at.sampler; i++)
        for (unsigned leaf = 0; leaf < call->step->operands[i].count; leaf++)
            if (leaf_uniform(&call->step->operands[i].leaves[leaf], UINT64_C(15) << first, NULL).certainty)
                return false;
    return true;
}

static void read_quad(ImageCall *call, unsigned lane, TextureRequest *request) {
    const Wave *wave = call->wave;
    unsigned first = lane - lane % 4;
    if (!wave->clear || !wave->clear_calls || (dependable_lanes(wave, call->step) >> first & 15) != 15) {
        leave_open(call, lane, "a derivative in a quad whose lanes are not all there");
        return;
    }
    if (!shares_descriptors(call, first))
        leave_open(call, lane, "a derivative in a quad whose descriptors differ");
    for (unsigned i = 0; i < 4; i++)
        for (unsigned axis = 0; axis < image_shapes[request->dim].axes; axis++)
            request->quad[i][axis] =
                word_of(call, call->step->operands[call->at.coordinates + axis].leaves, first + i, lane);
}

static void bind_dimension(ImageCall *call, unsigned lane, const TextureRequest *request) {
    BoundImageList *images = &call->wave->dispatch->first->images;
    const BoundImage *bound = find_bound_image(images, request->resource);
    BoundImage image = {.dim = image_shapes[request->dim].base};
    memcpy(image.resource, request->resource, sizeof image.resource);
    if (!bound)
        VEC_PUSH(call->wave->arena, images, image);
    else if (bound->dim != image.dim)
        leave_open(call, lane, "one descriptor for images of two dimensions");
}

static TextureRequest request_of(ImageCall *call, unsigned lane) {
    const IrValue *inst = call->step->inst;
    const ImageOperands *at = &call->at;
    const ImageShape *shape = &image_shapes[inst->image.dim];
    const Chip *chip = call->wave->interpreter->target.chip;
    TextureRequest request = {inst->op, inst->image.variant, inst->image.dim};
    request.gathered = inst->op == IR_IMAGE_GATHER4 ? call->dmask : 0;
    read_words(call, at->resource, 1, lane, request.resource);
    if (chip->generation < GFX10_1 && inst->op != IR_IMAGE_GETRESINFO && !has_lane(call->unknown, lane))
        bind_dimension(call, lane, &request);
    read_words(call, at->sampler, 1, lane, request.sampler);
    read_words(call, at->unorm, 1, lane, &request.unorm);
    read_words(call, at->offset, 1, lane, &request.offset);
    read_words(call, at->bias, 1, lane, &request.bias);
    read_words(call, at->compare, 1, lane, &request.compare);
    read_words(call, at->gradients, 2 * shape->axes, lane, request.gradients);
    read_words(call, at->coordinates, shape->coordinates, lane, request.coordinates);
    read_words(call, at->level, 1, lane, &request.level);
    read_words(call, at->clamp, 1, lane, &request.clamp);
    if (ir_image_needs_quad(inst) && !CHIP_HAS(chip, 90A)) // which has only one level
        read_quad(call, lane, &request);
    return request;
}

static ImageCall call_of(Wave *wave, Step *step) {
    const IrValue *inst = step->inst;
    ImageCall call = {wave, step, ir_image_operands(inst->op, inst->image)};
    call.elements = ir_type_leaf_count(ir_image_data_type(inst));
    call.dmask = call.at.dmask < 0 ? 1 : (unsigned)immediate(step, call.at.dmask);
    uint64_t fail_control = immediate(step, call.at.fail_control);
    bool gives_four = inst->op == IR_IMAGE_GATHER4 || inst->op == IR_IMAGE_MSAA_LOAD;
    if (call.dmask > 15 || (gives_four && __builtin_popcount(call.dmask) != 1) || fail_control > 3 ||
        (fail_control != 0) != (inst->type.kind == TYPE_STRUCT))
        wave_undefined(wave, step, "an image operation whose dmask or texfailctrl does not fit it");
    bool has_policy = immediate(step, call.at.cache) || ir_op_has(inst->op, OP_EFFECT); // a write needs unorm
    EACH_LANE (lane, wave->computing) {
        TextureRequest request = request_of(&call, lane);
        call.keys[lane] = step->handler == step_image_query ? texture_key(wave->global->seed, &request)
                                                            : texel_address(&request);
        if (has_policy && !has_lane(call.unknown, lane))
            VEC_PUSH(wave->arena, &wave->out->seen.contacts, (Contact){texture_place(&request), inst});
    }
    return call;
}

// The channel that an element of the data belongs to, or -1.
static int channel_of(const ImageCall *call, unsigned element) {
    IrOp op = call->step->inst->op;
    EACH_LANE (channel, op == IR_IMAGE_GATHER4 || op == IR_IMAGE_MSAA_LOAD ? 15 : call->dmask)
        if (!element--)
            return (int)channel;
    return -1;
}

// Data of 16 bits are halves, whatever their type says: the compiler folds such a conversion into the call.
static Scalar converted(const ImageCall *call, Scalar value, const FloatFormat *from, const FloatFormat *to) {
    Operation cast = {to->width == 16 ? IR_FPTRUNC : IR_FPEXT,
                      .format = from,
                      .result_format = to,
                      .result_width = to->width,
                      .float_operands = 1,
                      .flushes_operands = call->wave->routine->flushes_f16_f64,
                      .flushes_result = call->wave->routine->flushes_f16_f64,
                      .compiler = call->wave->interpreter->compiler};
    return float_evaluate(&cast, (Scalar[MAX_OPERANDS]){scalar_as(value, from)});
}

static void set_element(const ImageCall *call, unsigned element, unsigned lane, Scalar word) {
    Leaf *result = &call->step->result.leaves[element];
    if (result->width == 16)
        word = converted(call, word, FP_FORMAT(FLOAT), FP_FORMAT(HALF));
    leaf_set(result, lane, scalar_as(word, result->format));
}

static bool zeroes_absent_texels(const Wave *wave) {
    const char *lists[] = {wave->interpreter->target.mattr,
                           ir_attribute(wave->routine->function, "target-features")};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (lists[i] && strstr(lists[i], "-enable-prt-strict-null"))
            return false;
    return true;
}

// Adds the status, and opens what is not known.
static void finish_read(const ImageCall *call) {
    Step *step = call->step;
    bool tfe = immediate(step, call->at.fail_control) & TFE;
    EACH_LANE (lane, step->result.count > call->elements ? call->wave->computing : 0) {
        uint64_t key = call->keys[lane];
        if (step->handler == step_image_load)
            key += call->wave->global->seed - key % TEXEL_LINE;
        bool absent = tfe && texture_is_absent(key);
        leaf_set(&step->result.leaves[call->elements], lane, scalar_exact(absent));
        for (unsigned i = 0; absent && i < call->elements; i++)
            leaf_set(&step->result.leaves[i], lane,
                     zeroes_absent_texels(call->wave) ? scalar_exact(0) : scalar_open("an absent texel"));
    }
    for (unsigned i = 0; i < step->result.count; i++) {
        Leaf *result = &step->result.leaves[i];
        leaf_mark(result, call->unknown, VALUE_POISON, call->why);
        if (i < call->elements && channel_of(call, i) < 0)
            leaf_fill(result, scalar_poison(undef_constant));
        apply_fast_math(result, step->fast_math, call->wave->computing);
    }
}

void step_image_query(Wave *wave, Step *step) {
    ImageCall call = call_of(wave, step);
    for (unsigned i = 0; i < call.elements && channel_of(&call, i) >= 0; i++)
        EACH_LANE (lane, wave->computing)
            set_element(&call, i, lane,
                        scalar_exact(texture_channel(step->inst->op, call.keys[lane], channel_of(&call, i))));
    finish_read(&call);
}

// Texels lie in global memory, so a plain load, store or atomic operation stands in for each access.
// `data` are its operands besides the address.
static Value access_texels(const ImageCall *call, IrOp op, IrType type, uint64_t offset, const Value *data) {
    Wave *wave = call->wave;
    IrType pointer = ir_pointer_type(SPACE_GLOBAL);
    Value address = {leaves_new(wave->arena, pointer), 1};
    EACH_LANE (lane, wave->active)
        address.leaves->low[lane] = call->keys[lane] + offset;
    IrValue *inst = ARENA_NEW(wave->arena, IrValue);
    *inst = (IrValue){op,
                      .type = op == IR_STORE ? IR_VOID : type,
                      .id = call->step->inst->id,
                      .line = call->step->inst->line,
                      .parent = call->step->inst->parent,
                      .atomic_op = image_updates[call->step->inst->image.update].op};
    if (op == IR_ATOMICRMW || op == IR_CMPXCHG)
        inst->ordering = inst->failure_ordering = ORDER_MONOTONIC;
    if (op == IR_CMPXCHG)
        inst->type = ir_struct_type(wave->arena, (IrType[]){type, IR_I1}, 2);
    Step step = {inst,
                 handler_for(inst),
                 {leaves_new(wave->arena, inst->type), ir_type_leaf_count(inst->type)},
                 .used = call->step->used};
    leaves_allow_bounds(wave->arena, step.result.leaves, step.result.count);
    unsigned count = op == IR_LOAD ? 1 : op == IR_CMPXCHG ? 3 : 2;
    step.operands = ARENA_ARRAY(wave->arena, Value, count);
    for (unsigned i = 0; i < count; i++) {
        bool is_address = i == (op == IR_STORE);
        step.operands[i] = is_address ? address : *data++;
        VEC_PUSH(wave->arena, &inst->operands,
                 arena_copy(wave->arena, &(IrValue){IR_POISON, .type = is_address ? pointer : type},
                            sizeof(IrValue)));
    }
    step.handler(wave, arena_copy(wave->arena, &step, sizeof step));
    return step.result;
}

void step_image_load(Wave *wave, Step *step) {
    ImageCall call = call_of(wave, step);
    bool of_samples = step->inst->op == IR_IMAGE_MSAA_LOAD;
    EACH_LANE (lane, of_samples ? wave->active : 0)
        call.keys[lane] -= call.keys[lane] % TEXEL_LINE;
    for (unsigned i = 0; i < call.elements && channel_of(&call, i) >= 0 && !wave->stopped; i++) {
        unsigned offset =
            of_samples ? i * TEXEL_BYTES + 4 * first_lane(call.dmask) : 4U * channel_of(&call, i);
        Value words = access_texels(&call, IR_LOAD, IR_I32, offset, NULL);
        EACH_LANE (lane, wave->active)
            set_element(&call, i, lane, leaf_get(words.leaves, lane));
    }
    finish_read(&call);
}

static bool may_write(const ImageCall *call) {
    if (call->unknown)
        wave_undefined(call->wave, call->step,
                       arena_printf(call->wave->arena, "a texel's place left open by %s", call->why));
    else if (!call->dmask)
        wave_undefined(call->wave, call->step, "an image store of no channels");
    return !call->wave->stopped;
}

// The channels that dmask lacks get 0, or from gfx12 on the first element. The compiler relies on that.
static Scalar stored_word(const ImageCall *call, unsigned channel, unsigned lane) {
    bool given = has_lane(call->dmask, channel);
    unsigned element = given ? __builtin_popcount(call->dmask & wave_mask(channel)) : 0;
    if (!given && call->wave->interpreter->target.chip->generation < GFX12)
        return scalar_exact(0);
    if (element >= call->elements)
        return scalar_poison(undef_constant);
    const Leaf *leaf = &call->step->operands[0].leaves[element];
    return leaf->width == 16 ? converted(call, leaf_get(leaf, lane), FP_FORMAT(HALF), FP_FORMAT(FLOAT))
                             : leaf_get(leaf, lane);
}

void step_image_store(Wave *wave, Step *step) {
    ImageCall call = call_of(wave, step);
    Value words = {leaves_new(wave->arena, IR_F32), 1};
    leaves_allow_bounds(wave->arena, words.leaves, 1);
    for (unsigned channel = 0; channel < CHANNELS && may_write(&call); channel++) {
        EACH_LANE (lane, wave->active)
            leaf_set(words.leaves, lane, stored_word(&call, channel, lane));
        access_texels(&call, IR_STORE, IR_F32, 4 * channel, &words);
    }
}

void step_image_atomic(Wave *wave, Step *step) {
    ImageCall call = call_of(wave, step);
    if (!may_write(&call))
        return;
    bool compares = step->inst->op == IR_IMAGE_CMPSWAP;
    const Value data[] = {step->operands[compares], step->operands[0]};
    Value old = access_texels(&call, compares ? IR_CMPXCHG : IR_ATOMICRMW, step->inst->type, 0, data);
    for (unsigned i = 0; i < step->result.count; i++)
        leaf_copy(&step->result.leaves[i], &old.leaves[i], wave->active);
}
