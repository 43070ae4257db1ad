// Images. One of them is written, each lane in a column of its own; the others are only read.
#include "core/ir/image.h"
#include "gen/rules/areas.h"
#include "gen/rules/descriptors.h"

enum { MOST_OPERANDS = 20, DESCRIPTORS_OF_A_KIND = 4, WRITTEN = DIM_COUNT };

typedef struct {
    IrOp op;
    IrImageForm form;
    IrType type;
    ImageOperands at;
    IrValue *operands[MOST_OPERANDS];
    Certainty certainty; // of what it reads
} Call;

static bool has_images(const Gen *g) {
    return !CHIP_HAS(g->options->target.chip, 94X) && !CHIP_HAS(g->options->target.chip, NO_FORMATS);
}

static bool draws_short(Gen *g, Generation since) {
    return can(g, CAN_SHORT_IMAGE_OPERANDS) && generation(g) >= since &&
           chance(g, has(g, FEATURE_HALF) ? 40 : 10);
}

static ImageDim usual_dimension(const Gen *g, unsigned salt, unsigned count) {
    return scramble(g->swarm.leaning_seed + salt) % count;
}

// A shader has 44 SGPRs for arguments, and fewer if it makes calls or has a limit of its own.
static bool has_room_for(const Gen *g, const char *name, unsigned words) {
    enum { MOST_WORDS = 24 };
    VEC_EACH (argument, &g->function->args)
        if (string_equal((*argument)->name, name))
            return true;
    bool calls = has(g, FEATURE_CALLS) || g->module->functions.count > 1;
    return !calls && !ir_attribute(g->function, "amdgpu-num-sgpr") &&
           g->argument_words[true] + words <= MOST_WORDS;
}

// Each kind has descriptors of its own, as before gfx10 they decide the dimension. A divergent one makes the
// compiler loop over the lanes. A derivative needs one for its whole quad.
static IrValue *descriptor(Gen *g, unsigned kind, unsigned words, bool by_quad) {
    IrType type = ir_vector_type(IR_I32, words);
    bool has_argument = words == 4 || kind == WRITTEN || kind == usual_dimension(g, 0, DIM_2D_MSAA);
    const char *name = words == 4 ? "sampler" : kind == WRITTEN ? "target" : "image";
    if (has_argument && has_room_for(g, name, words) && chance(g, 80))
        return argument_named(g, type, true, name);
    IrValue *index = word(g, kind * DESCRIPTORS_OF_A_KIND);
    if (chance(g, 35)) {
        bool uniform = chance(g, 30);
        IrValue *choice = by_quad && !uniform ? binary_const(g, IR_LSHR, lane_id(g), 2)
                                              : operand(g, (Want){IR_I32, uniform, EXACT, 1});
        index = binary(g, IR_OR, binary_const(g, IR_AND, choice, DESCRIPTORS_OF_A_KIND - 1), index);
    }
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *loaded = emit_load(g, type, element_at(g, type, table(g), index), 16);
    g->hidden = hidden;
    return loaded;
}

// A compiler narrows the addresses of a call if all of them were widened.
static IrValue *address_operand(Gen *g, IrType type, bool widened, Want want) {
    if (chance(g, 12))
        return chance(g, 60) ? constant(g, type, 0) : some_constant(g, type);
    want.allowed = type.kind == TYPE_FLOAT ? ANY_NAN : EXACT;
    want.depth = want.depth > 2 ? 2 : want.depth;
    if (flushes(g) && type.kind == TYPE_FLOAT) // a denormal counts as 0, whether or not it is flushed
        want.allowed = EXACT;
    if (!widened || type.bits == 16)
        return operand(g, retyped(want, type));
    bool real = type.kind == TYPE_FLOAT;
    return EMIT(g, real ? IR_FPEXT : IR_ZEXT, type, operand(g, retyped(want, real ? IR_F16 : IR_I16)));
}

static Call call_new(Gen *g, IrOp op, IrImageForm form, unsigned kind, Want want) {
    Call call = {op, form, .at = ir_image_operands(op, form)};
    const ImageOperands *at = &call.at;
    bool samples = ir_image_has_sampler(op), short_addresses = draws_short(g, GFX9);
    bool short_gradients = generation(g) < GFX10_1 ? short_addresses : draws_short(g, GFX10_1);
    bool widened = g->options->target.optimise_ir && draws_short(g, GFX9);
    int first = at->dmask >= 0 ? at->dmask + 1 : at->coordinates;
    for (int i = first; i < at->resource; i++) {
        bool is_short = at->gradients >= 0 && i >= at->gradients && i < at->coordinates ? short_gradients
                                                                                        : short_addresses;
        unsigned bits = is_short && i != at->offset && i != at->compare ? 16 : 32;
        IrType type = !samples || i == at->offset ? IR_INT(bits) : bits == 16 ? IR_F16 : IR_F32;
        if (kind != WRITTEN)
            call.operands[i] = (i == at->offset || i == at->bias || i == at->level) && chance(g, 25)
                                   ? constant(g, type, 0)
                                   : address_operand(g, type, widened, want);
        else
            call.operands[i] =
                i == first ? resize(g, lane_id(g), type, false) : constant(g, type, chance(g, 25));
        mark_used(g, call.operands[i]);
    }
    bool by_quad = samples && !(form.variant & IMAGE_EXPLICIT);
    call.operands[at->resource] = descriptor(g, kind, 8, by_quad);
    if (samples) {
        call.operands[at->sampler] = descriptor(g, WRITTEN + 1, 4, by_quad);
        call.operands[at->unorm] = constant(g, IR_I1, chance(g, 10));
    }
    call.operands[at->fail_control] = word(g, 0);
    call.operands[at->cache] = word(g, some_cache_bits(g, call.op));
    return call;
}

// It stays out of scope, as some of its elements may be undefined.
static IrValue *emit_call(Gen *g, const Call *call) {
    bool hidden = g->hidden;
    g->hidden = true;
    IrValue *inst = emit(g, call->op, call->type, call->operands, (size_t)call->at.count);
    g->hidden = hidden;
    inst->image = call->form;
    edit_facts(g, inst)->certainty = call->certainty;
    return inst;
}

// Takes only some of the channels, so that the compiler may drop the rest. Returns the last.
static IrValue *read_channels(Gen *g, Call *call, IrType element, unsigned dmask) {
    bool gives_four = call->op == IR_IMAGE_GATHER4 || call->op == IR_IMAGE_MSAA_LOAD, hidden = g->hidden;
    unsigned count = gives_four ? 4 : (unsigned)__builtin_popcount(dmask), length = chance(g, 50) ? 4 : count;
    bool may_fail = call->op != IR_IMAGE_GETRESINFO && call->op != IR_IMAGE_GETLOD &&
                    !CHIP_HAS(g->options->target.chip, 90A) && chance(g, 12);
    IrType data = ir_vector_type(element, length > 1 ? length : 0);
    call->type = may_fail ? ir_struct_type(g->arena, (IrType[]){data, IR_I32}, 2) : data;
    call->operands[call->at.dmask] = word(g, dmask);
    call->operands[call->at.fail_control] = word(g, may_fail);
    IrValue *result = emit_call(g, call), *channel = NULL;
    if (may_fail && chance(g, 80))
        EMIT(g, IR_EXTRACTVALUE, IR_I32, result, word(g, 1));
    g->hidden = true;
    result = may_fail ? EMIT(g, IR_EXTRACTVALUE, data, result, word(g, 0)) : result;
    g->hidden = hidden;
    if (!data.length && !hidden)
        VEC_PUSH(g->arena, &g->scope, result);
    for (unsigned i = 0, wanted = 1 + below(g, (1U << count) - 1); data.length && i < count; i++)
        channel = wanted >> i & 1 ? EMIT(g, IR_EXTRACTELEMENT, element, result, word(g, i)) : channel;
    return channel ? channel : result;
}

// Now and then next to calls that differ only in their channels or their sample, which the compiler may
// merge.
static IrValue *read_image(Gen *g, Call *call, IrType element) {
    bool multisampled = call->form.dim >= DIM_2D_MSAA && call->op == IR_IMAGE_LOAD;
    bool one_channel = call->op == IR_IMAGE_GATHER4 || call->op == IR_IMAGE_MSAA_LOAD;
    // LLVM merges nearly all such calls of halves wrongly, which would swamp a campaign.
    unsigned calls = chance(g, element.bits == 16 ? 2
                               : multisampled     ? 60
                                                  : 15)
                         ? 2 + below(g, 3)
                         : 1,
             dmask = 0;
    IrValue *value = NULL, **sample = &call->operands[call->at.resource - 1];
    for (unsigned i = 0; i < calls; i++) {
        if (!dmask || !multisampled || chance(g, 35))
            dmask = one_channel || calls > 1 ? 1U << below(g, 4) : chance(g, 40) ? 15 : 1 + below(g, 15);
        if (multisampled && calls > 1)
            *sample = constant(g, (*sample)->type, below(g, 6));
        value = read_channels(g, call, element, dmask);
    }
    return value;
}

static bool is_channel(const Gen *g, IrType type) {
    return !type.length && (type.bits == 32 || (ir_type_equal(type, IR_F16) && generation(g) >= GFX8));
}

static unsigned some_sampling(Gen *g, IrOp op) {
    static const unsigned levels[] = {
        0, 0, 0, 0, IMAGE_BIAS, IMAGE_LEVEL, IMAGE_LEVEL_ZERO, IMAGE_GRADIENTS, IMAGE_GRADIENTS};
    unsigned variant = levels[below(g, COUNT_OF(levels) - (op == IR_IMAGE_GATHER4 ? 2 : 0))];
    if (variant == IMAGE_GRADIENTS && generation(g) < GFX11 && chance(g, 20))
        variant = IMAGE_COARSE_GRADIENTS;
    variant |= !(variant & (IMAGE_LEVEL | IMAGE_LEVEL_ZERO)) && chance(g, 15) ? IMAGE_CLAMP : 0;
    variant |= chance(g, 15) ? IMAGE_COMPARE : 0;
    bool lacks_offset =
        op == IR_IMAGE_GATHER4 && generation(g) >= GFX11 && variant && !(variant & IMAGE_LEVEL_ZERO);
    return variant | (!lacks_offset && chance(g, 20) ? IMAGE_OFFSET : 0);
}

IrValue *make_sample(Gen *g, Want want) {
    static const ImageDim gathered[] = {DIM_2D, DIM_2D, DIM_CUBE, DIM_2D_ARRAY};
    if (!has_images(g) || !is_channel(g, want.type))
        return NULL;
    bool plain = CHIP_HAS(g->options->target.chip, 90A); // it has no other forms
    IrOp op = plain || chance(g, 75) ? IR_IMAGE_SAMPLE : chance(g, 75) ? IR_IMAGE_GATHER4 : IR_IMAGE_GETLOD;
    IrImageForm form = {.variant = plain || op == IR_IMAGE_GETLOD ? 0 : some_sampling(g, op)};
    form.dim = op == IR_IMAGE_GATHER4 ? RNG_PICK(&g->rng, gathered)
               : chance(g, 70)        ? usual_dimension(g, 0, DIM_2D_MSAA)
                                      : below(g, DIM_2D_MSAA);
    bool has_quads = g->function->stage == STAGE_PS && !g->place.lane_local;
    Certainty certainty = plain || form.variant & IMAGE_EXPLICIT ? EXACT
                          : has_quads                            ? derivative_certainty(g)
                                                                 : OPEN;
    if (certainty > want.allowed || (certainty == OPEN && !has_quads) ||
        (op == IR_IMAGE_GETLOD && want.type.bits == 16))
        return NULL;
    Call call = call_new(g, op, form, form.dim, want);
    call.certainty = certainty;
    bool as_float = is_word(want.type) && (op == IR_IMAGE_GETLOD || chance(g, 70));
    return reinterpret(g, read_image(g, &call, as_float ? IR_F32 : want.type), want.type);
}

static IrImageForm texel_form(Gen *g, ImageDim dim) {
    return (IrImageForm){dim, .variant = dim < DIM_2D_MSAA && chance(g, 30) ? IMAGE_MIP : 0};
}

IrValue *make_texel(Gen *g, Want want) {
    if (!has_images(g) || !is_channel(g, want.type) || (want.type.bits == 16 && want.allowed == EXACT))
        return NULL;
    bool own = chance(g, 30) && (want.allowed == OPEN || is_word(want.type));
    IrImageForm form = texel_form(g, own ? usual_dimension(g, 1, DIM_COUNT) : below(g, DIM_COUNT));
    IrOp op = IR_IMAGE_LOAD;
    if (form.dim >= DIM_2D_MSAA && generation(g) >= GFX11 && chance(g, 30))
        op = IR_IMAGE_MSAA_LOAD;
    else if (!own && !form.variant && ir_type_equal(want.type, IR_F32) && chance(g, 20))
        op = IR_IMAGE_GETRESINFO;
    Call call = call_new(g, op, form, own ? WRITTEN : form.dim, want);
    call.certainty = own && want.type.kind == TYPE_FLOAT ? OPEN : EXACT;
    return read_image(g, &call, want.type);
}

// A compiler may drop the last elements, if they are those that the hardware would fill in.
static IrValue *stored_data(Gen *g, IrType element, unsigned count) {
    Want want = {element, false, EXACT, 2};
    IrValue *first = operand(g, want);
    IrValue *data = count > 1 ? ir_undef(g->module, ir_vector_type(element, count)) : first;
    bool hidden = g->hidden;
    for (unsigned i = 0; count > 1 && i < count; i++) {
        IrValue *next = !i || chance(g, 20) ? first
                        : chance(g, 25)     ? constant(g, element, 0)
                                            : operand(g, want);
        g->hidden = true;
        data = EMIT(g, IR_INSERTELEMENT, data->type, data, next, word(g, i));
        g->hidden = hidden;
    }
    return data;
}

bool add_image_store(Gen *g) {
    if (!has_images(g) || g->function->stage == STAGE_CALLABLE)
        return false;
    unsigned dmask = chance(g, 50) ? 15 : 1 + below(g, 15);
    IrValue *data =
        stored_data(g, draws_short(g, GFX8) ? IR_F16 : IR_F32, (unsigned)__builtin_popcount(dmask));
    mark_used(g, data);
    Call call =
        call_new(g, IR_IMAGE_STORE, texel_form(g, usual_dimension(g, 1, DIM_COUNT)), WRITTEN, (Want){0});
    call.operands[call.at.data] = data;
    call.operands[call.at.dmask] = word(g, dmask);
    return emit_call(g, &call);
}

bool add_image_atomic(Gen *g) {
    if (!has_images(g) || g->function->stage == STAGE_CALLABLE)
        return false;
    IrType type = has(g, FEATURE_WIDE) && chance(g, 40) ? IR_I64 : IR_I32;
    IrValue *data = operand(g, (Want){type, false, EXACT, 2});
    IrValue *compared = chance(g, 15) ? operand_or_constant(g, (Want){type, false, EXACT, 1}) : NULL;
    IrImageForm form = {usual_dimension(g, 1, DIM_COUNT), compared ? 0 : below(g, INTEGER_IMAGE_UPDATES)};
    Call call = call_new(g, compared ? IR_IMAGE_CMPSWAP : IR_IMAGE_ATOMIC, form, WRITTEN, (Want){0});
    call.type = type;
    call.operands[call.at.data] = data;
    if (compared)
        call.operands[call.at.data + 1] = compared;
    IrValue *old = emit_call(g, &call);
    if (chance(g, 60)) // a helper lane has no result, so it must steer nothing
        observe(g, old);
    return true;
}

// So that a shader of integers has some too.
bool add_image_read(Gen *g) {
    Want want = {has(g, FEATURE_HALF) && chance(g, 40) ? IR_F16 : IR_F32, false, OPEN, 2 + below(g, 2)};
    return chance(g, 70) ? make_sample(g, want) : make_texel(g, want);
}
