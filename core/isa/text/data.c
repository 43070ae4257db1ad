// Directives that emit bytes: the contents of variables, shader registers, and words among the instructions.
#include "core/isa/jumps.h"
#include "core/isa/text/reader.h"

enum { MAX_DATA_SIZE = 256 << 20 }; // in one file, not counting the zeros that end a variable

void data_close(Reader *reader) {
    OpenData *data = &reader->data;
    uint64_t size = data->bytes.size + data->zeros;
    bool fits = !data->bytes.size || (reader->data_size += data->zeros) <= MAX_DATA_SIZE;
    if (data->symbol && !data->unknown && fits) {
        DataSymbol symbol = {.name = arena_strdup(reader->arena, data->symbol->name), .size = size};
        if (data->bytes.size)
            symbol.bytes = memcpy(arena_alloc(reader->arena, size), data->bytes.data, data->bytes.size);
        VEC_PUSH(reader->arena, &reader->program->data, symbol);
    }
    *data = (OpenData){0};
}

static bool add_to_variable(Reader *reader, uint64_t value, unsigned width, uint64_t repeats) {
    OpenData *data = &reader->data;
    uint64_t size = width * repeats;
    if (!value) {
        data->zeros += size;
        return true;
    }
    if ((reader->data_size += data->zeros + size) > MAX_DATA_SIZE)
        return scan_fail(&reader->scanner, "a file may have at most %d MiB of data", MAX_DATA_SIZE >> 20);
    if (!data->bytes.arena)
        data->bytes = text_new(reader->scratch);
    text_add_bytes(&data->bytes, arena_alloc(reader->scratch, data->zeros), data->zeros);
    data->zeros = 0;
    for (uint64_t i = 0; i < size; i++)
        text_add_char(&data->bytes, (char)(value >> i % width * 8));
    return true;
}

// Whether control can reach the present place in the code. Padding follows the end of a function.
static bool is_reachable(const Reader *reader) {
    size_t count = reader->insts.count;
    const Boundary *last =
        reader->boundaries.count ? &reader->boundaries.items[reader->boundaries.count - 1] : NULL;
    if (last && last->index == count)
        return !last->is_end && !starts_with(last->symbol->name, ".Lfunc_end");
    return !count || !stops_control(&reader->insts.items[count - 1]);
}

// We cannot tell what an instruction that is given as a number does.
static bool add_to_code(Reader *reader, uint64_t value, uint64_t size) {
    const char *text = arena_printf(reader->arena, ".long 0x%08x", (uint32_t)value);
    uint8_t first = size == 8 ? 8 : 4;
    Inst inst = inst_of_words(reader->arena, FAMILY_UNKNOWN, text, first);
    if (!reader_add_inst(reader, inst))
        return false;
    reader->address += size > first ? size - first : 0;
    return true;
}

static bool emit(Reader *reader, uint64_t value, unsigned width, uint64_t repeats) {
    if (reader->data.symbol)
        return add_to_variable(reader, value, width, repeats);
    if (reader->section == SECTION_CONFIG)
        VEC_PUSH(reader->scratch, &reader->config, (uint32_t)value);
    if (reader->section != SECTION_CODE || !repeats || !width)
        return true;
    if (is_reachable(reader))
        return add_to_code(reader, value, width * repeats);
    reader->address += width * repeats;
    return true;
}

static bool read_numbers(Reader *reader, unsigned width) {
    do {
        Value value;
        if (!scan_expression(&reader->scanner, &value) || !emit(reader, (uint64_t)value.number, width, 1))
            return false;
        reader->data.unknown |= value.symbol != NULL;
    } while (scan_take(&reader->scanner, ','));
    return true;
}

// .zero count[, byte] and .fill count[, width[, value]]
static bool read_fill(Reader *reader, unsigned has_width) {
    Scanner *scanner = &reader->scanner;
    int64_t repeats, width = 1, value = 0;
    return scan_integer_between(scanner, 0, UINT32_MAX, &repeats) &&
           (!has_width || !scan_take(scanner, ',') || scan_integer_between(scanner, 0, 8, &width)) &&
           (!scan_take(scanner, ',') || scan_integer(scanner, &value)) &&
           emit(reader, (uint64_t)value, (unsigned)width, (uint64_t)repeats);
}

static uint8_t scan_character(Scanner *scanner) {
    static const char letters[] = "bfnrt", meanings[] = "\b\f\n\r\t";
    char c = *scanner->at++;
    if (c != '\\' || !*scanner->at)
        return (uint8_t)c;
    unsigned code = 0, digits = 0;
    for (; digits < 3 && *scanner->at >= '0' && *scanner->at <= '7'; digits++)
        code = 8 * code + (unsigned)(*scanner->at++ - '0');
    if (digits)
        return (uint8_t)code;
    const char *letter = strchr(letters, c = *scanner->at++);
    return (uint8_t)(letter ? meanings[letter - letters] : c);
}

static bool read_string(Reader *reader, unsigned terminators) {
    Scanner *scanner = &reader->scanner;
    do {
        if (!scan_expect(scanner, '"'))
            return false;
        while (*scanner->at && *scanner->at != '"')
            if (!emit(reader, scan_character(scanner), 1, 1))
                return false;
        if (!scan_expect(scanner, '"') || !emit(reader, 0, 1, terminators))
            return false;
    } while (scan_take(scanner, ','));
    return true;
}

static bool read_uninitialised(Reader *reader, unsigned in_lds) {
    Scanner *scanner = &reader->scanner;
    const char *name = scan_name(scanner);
    int64_t size;
    if (!name)
        return scan_fail(scanner, "expected the name of a symbol");
    if (!scan_expect(scanner, ',') || !scan_integer_between(scanner, 0, INT64_MAX, &size))
        return false;
    VEC_PUSH(reader->arena, &reader->program->data,
             (DataSymbol){.name = name, .size = (uint64_t)size, .lds = in_lds});
    return true;
}

// We do not need the values of these, only to know that we lack them.
static bool read_unknown(Reader *reader, unsigned width) {
    reader->data.unknown = true;
    return emit(reader, 0, width, 1);
}

static const struct {
    const char *names;
    bool (*read)(Reader *reader, unsigned argument);
    unsigned argument;
} directives[] = {
    {".byte", read_numbers, 1},
    {".short .hword .2byte", read_numbers, 2},
    {".long .int .4byte .inst .word", read_numbers, 4},
    {".quad .8byte", read_numbers, 8},
    {".zero .space .skip", read_fill, false},
    {".fill", read_fill, true},
    {".ascii", read_string, 0},
    {".asciz .string", read_string, 1},
    {".comm .lcomm", read_uninitialised, false},
    {".amdgpu_lds", read_uninitialised, true},
    {".float .single .double .octa .base64", read_unknown, 4},
};

ScanResult read_data_directive(Reader *reader, const char *name) {
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (word_index(directives[i].names, name) < 0)
            continue;
        bool matters = reader->section != SECTION_OTHER || reader->data.symbol ||
                       directives[i].read == read_uninitialised;
        return found_if(!matters || directives[i].read(reader, directives[i].argument));
    }
    return SCAN_ABSENT;
}
