// Finds the functions of a code object, and what it says about each.
#include "core/isa/elf/contents.h"

#include "core/isa/descriptor.h"
#include "core/isa/entry_abi.h"
#include "core/isa/text/reader.h"
#include "core/support/hash.h"

#include <elf.h>
#include <stdlib.h>

typedef VEC(ImageSymbol) Symbols;

static bool is_declared_function(const ImageSymbol *symbol) {
    return symbol->type == STT_FUNC || symbol->type == STT_KERNEL_WITH_HEADER;
}

static int rank(const ImageSymbol *symbol) {
    return symbol->type == STT_SECTION ? 4 : 2 * !is_declared_function(symbol) + !symbol->is_global;
}

// Of several names for one place, the best comes first. An empty function precedes the one that follows it.
static int by_place(const void *a, const void *b) {
    const ImageSymbol *left = a, *right = b;
    if (left->section != right->section)
        return left->section < right->section ? -1 : 1;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    if (is_declared_function(left) && is_declared_function(right) && !left->size != !right->size)
        return left->size ? 1 : -1;
    return rank(left) != rank(right) ? rank(left) - rank(right) : strcmp(left->name, right->name);
}

// The places where something starts in a section of code. The section itself is one, in case no symbol is.
static Symbols find_starts(Contents *contents) {
    Symbols starts = {0};
    VEC_EACH (section, &contents->image.sections)
        if (section->is_code && section->size)
            VEC_PUSH(contents->scratch, &starts, (ImageSymbol){section->name, STT_SECTION, section});
    VEC_EACH (symbol, &contents->image.symbols)
        if (symbol->section && symbol->section->is_code && symbol->type != STT_SECTION &&
            (symbol->type != STT_NOTYPE || symbol->is_global ||
             (!symbol->offset && !label_is_local(symbol->name))))
            VEC_PUSH(contents->scratch, &starts, *symbol);
    if (starts.count)
        qsort(starts.items, starts.count, sizeof *starts.items, by_place);
    return starts;
}

// Hand-written code may give no size: then it runs up to whatever is next. LLVM marks the end of its own.
static uint64_t extent_of(const ImageSymbol *symbol, const ImageSymbol *end, bool sizes_are_given) {
    if (symbol->size || (sizes_are_given && is_declared_function(symbol)))
        return symbol->size;
    const ImageSymbol *next = symbol;
    while (next < end && next->section == symbol->section && next->offset == symbol->offset)
        next++;
    return (next < end && next->section == symbol->section ? next->offset : symbol->section->size) -
           symbol->offset;
}

static uint64_t bytes_besides_padding(const ImageSection *section, uint64_t start, uint64_t end) {
    static const uint32_t s_nop = 0xbf800000, s_code_end = 0xbf9f0000;
    uint64_t count = 0;
    for (uint64_t offset = start; section && offset + 4 <= end; offset += 4) {
        uint32_t word;
        memcpy(&word, section->bytes + offset, sizeof word);
        count += word && word != s_nop && word != s_code_end ? sizeof word : 0;
    }
    return count;
}

// Drops further names for a place, labels inside a function, and data.
static Symbols find_functions(Contents *contents) {
    Symbols starts = find_starts(contents), functions = {0};
    const Image *image = &contents->image;
    bool from_llvm = image_section(image, ".AMDGPU.config") || image_section(image, ".note.GNU-stack");
    const ImageSection *section = NULL;
    uint64_t covered = 0, *stray = &contents->program->stray_bytes;
    VEC_EACH (symbol, &starts) {
        bool is_first = symbol->section != section;
        if (!is_first && (symbol->offset < covered || symbol->type == STT_SECTION))
            continue;
        ImageSymbol function = *symbol;
        function.size = extent_of(symbol, starts.items + starts.count, from_llvm);
        function.size_is_guessed = !symbol->size;
        *stray +=
            bytes_besides_padding(section, covered, section && is_first ? section->size : symbol->offset);
        section = symbol->section;
        covered = function.offset + function.size;
        if (symbol->type != STT_OBJECT &&
            (is_declared_function(symbol) || bytes_besides_padding(section, function.offset, covered)))
            VEC_PUSH(contents->scratch, &functions, function);
    }
    *stray += bytes_besides_padding(section, covered, section ? section->size : 0);
    return functions;
}

static void add_data(Contents *contents, const ImageSymbol *symbol) {
    const ImageSection *section = symbol->section;
    DataSymbol data = {
        .name = arena_strdup(contents->arena, symbol->name), .size = symbol->size, .lds = symbol->is_lds};
    if (section && section->bytes)
        data.bytes = arena_copy(contents->arena, section->bytes + symbol->offset, symbol->size);
    VEC_PUSH(contents->arena, &contents->program->data, data);
}

// Gives the kernel descriptors, by the hash of their kernel's name.
static Map find_data(Contents *contents, size_t file_size) {
    Map descriptors = {0};
    uint64_t copied = 0; // symbols that overlap could make this far more than the file holds
    VEC_EACH (symbol, &contents->image.symbols) {
        const ImageSection *section = symbol->section;
        if (section && section->bytes && symbol->size == DESCRIPTOR_SIZE && ends_with(symbol->name, ".kd"))
            map_put(contents->scratch, &descriptors,
                    hash_bytes(symbol->name, strlen(symbol->name) - strlen(".kd")),
                    arena_copy(contents->arena, section->bytes + symbol->offset, DESCRIPTOR_SIZE));
        else if (section ? symbol->type == STT_OBJECT && !section->holds_addresses &&
                               (!section->bytes || (copied += symbol->size) <= 2 * file_size)
                         : symbol->is_lds || symbol->is_common)
            add_data(contents, symbol);
    }
    return descriptors;
}

static void add_function(Contents *contents, const ImageSymbol *symbol, const Map *descriptors) {
    Program *program = contents->program;
    MachineFunction *function = &program->functions.items[program->functions.count];
    CodeSpan *span = &contents->spans[program->functions.count++];
    *span = (CodeSpan){symbol->section->bytes + symbol->offset, symbol->size,
                       symbol->section->address + symbol->offset, function, symbol->size_is_guessed};
    function->name = arena_strdup(contents->arena, symbol->name);
    function->kernel_descriptor = map_get(descriptors, hash_bytes(symbol->name, strlen(symbol->name)));
    function->is_undeclared = !is_declared_function(symbol) && !function->kernel_descriptor;
    if (symbol->type == STT_KERNEL_WITH_HEADER && span->size >= KERNEL_HEADER_SIZE) {
        function->kernel_descriptor = descriptor_from_header(contents->arena, span->bytes);
        span->bytes += KERNEL_HEADER_SIZE;
        span->size -= KERNEL_HEADER_SIZE;
        span->address += KERNEL_HEADER_SIZE;
    }
    if (function->kernel_descriptor) {
        function->kind = FUNCTION_KERNEL;
        function->wave_size = descriptor_wave_size(function->kernel_descriptor);
    }
    map_put(contents->scratch, &contents->functions, span->address, function);
}

// .AMDGPU.config has a record of register and value pairs for each function in turn. Nothing says whose each
// is, so they are used only if their number is right.
static void read_config(Contents *contents) {
    enum { LAST_OF_RECORD = 8 }; // the count of spilled VGPRs
    const ImageSection *config = image_section(&contents->image, ".AMDGPU.config");
    MachineFunction *functions = contents->program->functions.items;
    size_t record = 0, count = contents->program->functions.count;
    for (uint64_t offset = 0; config && config->bytes && offset + 8 <= config->size; offset += 8) {
        uint32_t pair[2];
        memcpy(pair, config->bytes + offset, sizeof pair);
        if (pair[0] == SPI_PS_INPUT_ADDR && record < count) {
            functions[record].has_ps_input_addr = true;
            functions[record].ps_input_addr = pair[1];
        }
        if (record < count) {
            scratch_from_config(contents->program->chip, pair[0], pair[1], &functions[record].scratch);
            entry_from_config(pair[0], pair[1], &functions[record].entry);
        }
        record += pair[0] == LAST_OF_RECORD;
    }
    for (size_t i = 0; record != count && count > 1 && i < count; i++)
        functions[i].has_ps_input_addr = functions[i].scratch.stated = functions[i].entry.stated = false;
}

// The note is MessagePack, in which the key's text is followed by an unsigned number.
static ScratchRequest read_pal_scratch(const Image *image) {
    enum { UINT_8 = 0xcc, UINT_32 = 0xce, LONGEST = 5 };
    const ImageSection *note = image_section(image, ".note");
    size_t length = strlen(PAL_SCRATCH_KEY);
    const uint8_t *key =
        note && note->bytes ? memmem(note->bytes, note->size, PAL_SCRATCH_KEY, length) : NULL;
    if (!key || (uint64_t)(key - note->bytes) + length + LONGEST > note->size)
        return (ScratchRequest){0};
    const uint8_t *number = key + length;
    if (*number < UINT_8 || *number > UINT_32)
        return (ScratchRequest){.stated = *number < 0x80, .bytes = *number};
    ScratchRequest request = {.stated = true};
    for (unsigned i = 1; i <= 1U << (*number - UINT_8); i++)
        request.bytes = request.bytes << 8 | number[i];
    return request;
}

static bool choose_chip(Contents *contents, CodeHints hints, Error *error) {
    const Image *image = &contents->image;
    const Chip *chip = contents->program->chip = hints.chip ? hints.chip : image->chip;
    contents->program->xnack = image->xnack;
    if (!chip && image->elf_mach >= chip_at(0)->elf_mach)
        return fail(error, "its chip (EF_AMDGPU_MACH 0x%02x) is unknown; -mcpu= reads it as another",
                    image->elf_mach);
    if (!chip)
        return fail(error, "the file does not name its chip; give one with -mcpu=");
    return decoder_handles(chip) ||
           fail(error, "LLVM cannot disassemble %s, or any gfx6 or gfx7 chip; give the assembly text instead",
                chip->name);
}

bool contents_read(Contents *contents, const void *bytes, size_t size, CodeHints hints, Error *error) {
    if (!image_read(contents->scratch, bytes, size, &contents->image, error))
        return false;
    if (!image_is_amdgpu(bytes, size))
        return fail(error, "this ELF file is not for AMDGPU");
    if (!choose_chip(contents, hints, error))
        return false;
    Symbols functions = find_functions(contents);
    uint64_t code_size = 0;
    VEC_EACH (function, &functions)
        code_size += function->size;
    if (code_size > size)
        return fail(error, "this ELF file is damaged: its sections overlap");
    if (code_size > 4 * MAX_INSTRUCTIONS)
        return fail(error, "a code object may have at most %d MiB of code", 4 * MAX_INSTRUCTIONS >> 20);
    Map descriptors = find_data(contents, size);
    contents->program->functions.items = ARENA_ARRAY(contents->arena, MachineFunction, functions.count);
    contents->program->functions.capacity = functions.count;
    contents->spans = ARENA_ARRAY(contents->scratch, CodeSpan, functions.count);
    VEC_EACH (function, &functions)
        add_function(contents, function, &descriptors);
    read_config(contents);
    program_take_pal_scratch(contents->program, read_pal_scratch(&contents->image));
    return true;
}
