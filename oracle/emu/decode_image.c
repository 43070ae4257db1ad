#include "oracle/emu/image.h"

static const IrOp operations[OPC_COUNT] = {
#define OPCODE_FILE "core/isa/opcodes/image.def"
#define OP(id, spellings, result, a, b, c, properties, op) [OPC_##id] = op,
#include "core/isa/opcodes/all.def"
};

// One mnemonic serves for both widths.
static const Opcode wide_atomics[OPC_COUNT] = {
#define BOTH(name) [OPC_ATOMIC_##name##_32] = OPC_ATOMIC_##name##_64
    BOTH(SWAP), BOTH(ADD),  BOTH(SUB), BOTH(AND), BOTH(OR),   BOTH(XOR),  BOTH(SMIN),    BOTH(UMIN),
    BOTH(SMAX), BOTH(UMAX), BOTH(INC), BOTH(DEC), BOTH(FMIN), BOTH(FMAX), BOTH(CMPSWAP), BOTH(FCMPSWAP),
#undef BOTH
};

static uint16_t register_in_file(Decoding *decoding, unsigned index, bool vector, unsigned words) {
    const Operand *operand = operand_at(decoding, index);
    if ((operand->reg >= REG_VGPR) != vector)
        refuse(decoding, "a register of the wrong file");
    return decode_register(decoding, operand, words);
}

// Returns the index of the operand that follows them.
static unsigned decode_addresses(Decoding *decoding, ImageAccess *image) {
    unsigned index = 1, count = 0;
    do {
        unsigned reg = register_in_file(decoding, index, true, 0);
        for (unsigned i = 0; count + i < MOST_ADDRESS_WORDS; i++)
            image->addresses[count + i] = (uint16_t)(reg + i);
        count += operand_at(decoding, index++)->count;
    } while (operand_at(decoding, index)->reg >= REG_VGPR);
    return index;
}

static void decode_atomic(Decoding *decoding, ImageAccess *image) {
    Opcode opcode = decoding->inst->is.opcode;
    image->op = IR_IMAGE_ATOMIC;
    image->compares = decoding->inst->is.row->sources[2] != AS_NO;
    image->atomic_words = count_ones(image->dmask) >> image->compares;
    image->atomic = atomic_meanings[image->atomic_words == 2 ? wide_atomics[opcode] : opcode];
    if (!image->atomic || image->dmask != low_bits(image->atomic_words << image->compares) ||
        image->atomic_words - 1 > 1 || image->reports_failure)
        refuse(decoding, "this dmask or tfe");
}

void decode_image(Decoding *decoding, EmuStep *step) {
    const Inst *inst = step->inst;
    const Chip *chip = decoding->layout->program->chip;
    ImageAccess *image = ARENA_NEW(decoding->arena, ImageAccess);
    *image = (ImageAccess){operations[inst->is.opcode], image_variant_in(inst->mnemonic)};
    image->dim = take_modifier(decoding, MOD_DIM, -1);
    image->layered = take_modifier(decoding, MOD_DA, 0);
    image->dmask = take_modifier(decoding, MOD_DMASK, 0) & 15;
    image->dmask += !image->dmask;
    image->unorm = take_modifier(decoding, MOD_UNORM, 0);
    image->short_addresses = take_modifier(decoding, MOD_A16, 0);
    image->short_gradients =
        inst->is.opcode == OPC_IMAGE_SAMPLE_G16 || (image->short_addresses && chip->generation == GFX9);
    image->short_data = take_modifier(decoding, MOD_D16, 0);
    image->packs_data = image->short_data && (chip->generation >= GFX9 || string_equal(chip->name, "gfx810"));
    image->reports_failure = take_modifier(decoding, MOD_TFE, 0);
    image->returns = take_modifier(decoding, MOD_GLC, 0);
    take_modifier(decoding, MOD_SCOPE, 0);
    if (inst_has(inst, IS_ATOMIC))
        decode_atomic(decoding, image);
    if (image->op == IR_IMAGE_MSAA_LOAD && chip->generation < GFX11)
        refuse(decoding, "the meaning that it had on gfx10");
    image->data = register_in_file(decoding, 0, true, 0);
    unsigned next = decode_addresses(decoding, image);
    image->resource = register_in_file(decoding, next++, false, 8);
    if (ir_image_has_sampler(image->op))
        image->sampler = register_in_file(decoding, next++, false, 4);
    if (next < inst->operand_count)
        refuse(decoding, "too many operands");
    step->image = image;
    step->uses_exec = true;
    step->run = run_image;
}
