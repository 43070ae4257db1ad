// Runs image instructions. A sample reads the coordinates of its whole quad, whichever lanes are on.
#include "oracle/emu/image.h"

#include "oracle/emu/helpers.h"
#include "oracle/emu/spaces.h"

enum { CHANNELS = 4, FIRST_IMAGE_TYPE = 8 };

// A register that the code does not have reads as 0, and takes nothing.
static uint32_t *word_at(Machine *machine, unsigned reg, unsigned lane) {
    const Emulator *emulator = machine->emulator;
    if (vector_number(reg) < (reg >= REG_AGPR ? emulator->agpr_count : emulator->vgpr_count))
        return &vector_at(machine, reg)[lane];
    machine->scalars[REG_SINK] = 0;
    return &machine->scalars[REG_SINK];
}

static uint32_t widened_half(uint32_t bits) {
    return bits_of_float(narrow_to_float(quiet(half_of(bits & 0xffff))));
}

// Goes through one lane's addresses.
typedef struct {
    Machine *machine;
    const ImageAccess *image;
    unsigned lane;
    unsigned halves; // that have been read
} AddressReader;

static uint32_t next_address(AddressReader *at, bool is_short) {
    uint32_t word = *word_at(at->machine, at->image->addresses[at->halves / 2], at->lane);
    word >>= at->halves % 2 * 16;
    at->halves += is_short ? 1 : 2;
    return !is_short ? word : ir_image_has_sampler(at->image->op) ? widened_half(word) : word & 0xffff;
}

// They start in a new register.
static void read_group(AddressReader *at, uint32_t *to, unsigned count, bool is_short) {
    at->halves += at->halves % 2;
    for (unsigned i = 0; i < count; i++)
        to[i] = next_address(at, is_short);
}

static void read_addresses(AddressReader at, TextureRequest *request) {
    const ImageShape *shape = &image_shapes[request->dim];
    unsigned variant = at.image->variant;
    bool is_short = at.image->short_addresses, asks_size = at.image->op == IR_IMAGE_GETRESINFO;
    read_group(&at, &request->offset, (variant & IMAGE_OFFSET) != 0, false);
    read_group(&at, &request->bias, (variant & IMAGE_BIAS) != 0, is_short);
    read_group(&at, &request->compare, (variant & IMAGE_COMPARE) != 0, false);
    for (unsigned side = 0; side < 2 && variant & IMAGE_ANY_GRADIENTS; side++)
        read_group(&at, request->gradients + side * shape->axes, shape->axes, at.image->short_gradients);
    read_group(&at, request->coordinates, asks_size ? 0 : shape->coordinates, is_short);
    if (asks_size || variant & (IMAGE_LEVEL | IMAGE_MIP))
        request->level = next_address(&at, is_short);
    if (variant & IMAGE_CLAMP)
        request->clamp = next_address(&at, is_short);
}

static ImageDim dimension_of(const Machine *machine, const ImageAccess *image) {
    // By the base, without and with layers. The faces of a cube are layers.
    static const ImageDim dims[DIM_COUNT][2] = {[DIM_1D] = {DIM_1D, DIM_1D_ARRAY},
                                                [DIM_2D] = {DIM_2D, DIM_2D_ARRAY},
                                                [DIM_3D] = {DIM_3D, DIM_2D_ARRAY},
                                                [DIM_CUBE] = {DIM_2D, DIM_CUBE},
                                                [DIM_2D_MSAA] = {DIM_2D_MSAA, DIM_2D_MSAA_ARRAY}};
    if (image->dim >= 0)
        return image->dim;
    const uint32_t *resource = &machine->scalars[image->resource];
    const BoundImage *bound = find_bound_image(&machine->options->images, resource);
    return dims[bound ? bound->dim : image_shapes[(resource[3] >> 28) % FIRST_IMAGE_TYPE].base]
               [image->layered];
}

// What is the same in all lanes.
static TextureRequest common_request(const Machine *machine, const ImageAccess *image) {
    TextureRequest request = {image->op, image->variant, dimension_of(machine, image)};
    memcpy(request.resource, &machine->scalars[image->resource], sizeof request.resource);
    if (ir_image_has_sampler(image->op)) {
        memcpy(request.sampler, &machine->scalars[image->sampler], sizeof request.sampler);
        request.unorm = image->unorm;
    }
    request.gathered = image->op == IR_IMAGE_GATHER4 ? image->dmask : 0;
    return request;
}

static void read_quad(Machine *machine, const ImageAccess *image, unsigned lane, TextureRequest *request) {
    if (!ir_image_has_sampler(image->op) || image->variant & IMAGE_EXPLICIT ||
        CHIP_HAS(machine->emulator->chip, 90A))
        return;
    for (unsigned i = 0; i < 4; i++) {
        TextureRequest other = {.dim = request->dim};
        read_addresses((AddressReader){machine, image, lane - lane % 4 + i}, &other);
        memcpy(request->quad[i], other.coordinates, image_shapes[request->dim].axes * sizeof(uint32_t));
    }
}

// What one lane's read gives, before it is put in registers.
typedef struct {
    uint32_t elements[CHANNELS];
    unsigned count;
    bool absent;
} Fetched;

static Fetched fetch(Machine *machine, const ImageAccess *image, const TextureRequest *request) {
    uint64_t seed = machine->global->seed;
    bool loads = image->op == IR_IMAGE_LOAD || image->op == IR_IMAGE_MSAA_LOAD;
    uint64_t address = loads ? texel_address(request) : 0, line = address - address % TEXEL_LINE;
    uint64_t key = loads ? line + seed : texture_key(seed, request);
    Fetched fetched = {.absent = image->reports_failure && texture_is_absent(key)};
    bool gives_four = image->op == IR_IMAGE_GATHER4 || image->op == IR_IMAGE_MSAA_LOAD;
    EACH_LANE (i, gives_four ? 15 : image->dmask)
        fetched.elements[fetched.count++] =
            !loads       ? texture_channel(image->op, key, i)
            : gives_four ? space_read(machine, line + i * TEXEL_BYTES + 4 * lowest_one(image->dmask), 4)
                         : space_read(machine, address + 4 * i, 4);
    return fetched;
}

// A fetch writes either its data or, after them, that it failed.
static void deliver(Machine *machine, const ImageAccess *image, const Fetched *fetched, unsigned lane) {
    unsigned in_each = image->packs_data ? 2 : 1;
    if (fetched->absent) {
        *word_at(machine, image->data + (fetched->count + in_each - 1) / in_each, lane) = 1;
        return;
    }
    for (unsigned i = 0; i < fetched->count; i++) {
        uint32_t *word = word_at(machine, image->data + i / in_each, lane), element = fetched->elements[i];
        if (image->short_data)
            element = half_bits(quiet(widen_float(float_of(element))));
        *word = i % in_each ? pack_halves(*word, element) : element;
    }
}

// It writes the whole texel: the channels that dmask lacks get 0, or from gfx12 on the first element.
static void store(Machine *machine, const ImageAccess *image, uint64_t address, unsigned lane) {
    unsigned in_each = image->packs_data ? 2 : 1, next = 0;
    for (unsigned channel = 0; channel < CHANNELS; channel++) {
        bool given = image->dmask >> channel & 1;
        unsigned i = given ? next++ : 0;
        uint32_t word = *word_at(machine, image->data + i / in_each, lane) >> i % in_each * 16;
        word = given || machine->emulator->chip->generation >= GFX12 ? word : 0;
        space_write(machine, address + 4 * channel, image->short_data ? widened_half(word) : word, 4);
    }
}

static void update(Machine *machine, const ImageAccess *image, uint64_t address, unsigned lane) {
    uint32_t values[MAX_SOURCES][2] = {{0}}, result[2], flag;
    for (unsigned word = 0; word < image->atomic_words; word++) {
        values[0][word] = space_read(machine, address + 4 * word, 4);
        values[1][word] = *word_at(machine, image->data + word, lane);
        values[2][word] = *word_at(machine, image->data + word + image->compares * image->atomic_words, lane);
    }
    image->atomic(&(Lanes){{values[0], values[1], values[2]},
                           {values[0] + 1, values[1] + 1, values[2] + 1},
                           result,
                           result + 1,
                           &flag,
                           .count = 1});
    for (unsigned word = 0; word < image->atomic_words; word++) {
        space_write(machine, address + 4 * word, result[word], 4);
        if (image->returns)
            *word_at(machine, image->data + word, lane) = values[0][word];
    }
}

void run_image(Machine *machine, const EmuStep *step) {
    const ImageAccess *image = step->image;
    TextureRequest request = common_request(machine, image);
    Fetched fetched[MAX_LANES];
    uint64_t exec = read_exec(machine), read = 0;
    if ((image->op == IR_IMAGE_STORE || image->atomic) && running_helpers(machine))
        note_helper_write(machine);
    EACH_LANE (lane, exec) {
        read_addresses((AddressReader){machine, image, lane}, &request);
        read_quad(machine, image, lane, &request);
        if (machine->options->lists_contacts)
            machine_note_contact(machine, texture_place(&request));
        if (image->op == IR_IMAGE_STORE) {
            store(machine, image, texel_address(&request), lane);
        } else if (image->atomic) {
            update(machine, image, texel_address(&request), lane);
        } else {
            fetched[lane] = fetch(machine, image, &request);
            read = exec;
        }
    }
    EACH_LANE (lane, read) // only now, as the results may replace the coordinates
        deliver(machine, image, &fetched[lane], lane);
}
