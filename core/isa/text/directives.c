// The directives that bear on the code. The others, such as alignment and debug information, are skipped.
#include "core/isa/descriptor.h"
#include "core/isa/text/reader.h"
#include "core/support/hash.h"

#include <stdlib.h>

static bool needs_expansion(const char *directive) {
    return starts_with(directive, ".if") ||
           word_index(".macro .rept .rep .irp .irpc .include .incbin", directive) >= 0;
}

bool assembly_needs_expansion(const char *text) {
    for (Scanner scanner = {.at = text}; scanner.at; scanner.at = strchr(scanner.at, '\n')) {
        scanner.at += *scanner.at == '\n';
        if (scan_peek(&scanner) != '.')
            continue;
        Word word;
        scan_word(&scanner, &word);
        if (*scanner.at != ':' && needs_expansion(word.text))
            return true;
    }
    return false;
}

// What follows the first `key` on a line that also has `context`; with its line number.
static const char *find_setting(const char *text, const char *context, const char *key, unsigned *line) {
    for (const char *at = text; (at = strcasestr(at, context));) {
        const char *end = strchrnul(at, '\n');
        for (; at < end; at++) {
            if (strncasecmp(at, key, strlen(key)) != 0)
                continue;
            for (*line = 1; (text = memchr(text, '\n', (size_t)(at - text))); text++)
                ++*line;
            return at;
        }
    }
    return NULL;
}

// Reads a name such as gfx900 or gfx12-5-generic, or the "9,0,0" of version 2 code objects.
static const char *scan_chip_name(Arena *arena, const char *at) {
    Scanner scanner = {.arena = arena, .at = at};
    int64_t major, minor, stepping;
    if (!is_digit(scan_peek(&scanner))) {
        const char *hyphenated =
            arena_strndup(arena, scanner.at, strspn(scanner.at, "abcdefghijklmnopqrstuvwxyz0123456789-"));
        if (chip_find(hyphenated, NULL))
            return hyphenated;
        Word word;
        scan_word(&scanner, &word);
        return arena_strdup(arena, word.text);
    }
    if (!scan_integer(&scanner, &major) || !scan_take(&scanner, ',') || !scan_integer(&scanner, &minor) ||
        !scan_take(&scanner, ',') || !scan_integer(&scanner, &stepping))
        return "";
    return arena_printf(arena, "gfx%u%u%x", (unsigned)major, (unsigned)minor, (unsigned)stepping);
}

static bool find_triple(Arena *arena, const char *text, TripleParts *parts, unsigned *line) {
    static const char *const places[][2] = {
        {".amdgcn_target", "\""}, {".amd_amdgpu_isa", "\""}, {"RUN:", "triple"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *at = find_setting(text, places[i][0], places[i][1], line);
        if (!at)
            continue;
        at += strlen(places[i][1]);
        at += strspn(at, "= ");
        if (triple_parse(arena, arena_strndup(arena, at, strcspn(at, "\" \t\r\n")), parts, NULL))
            return true;
    }
    return false;
}

// "" if the text names none.
static const char *find_chip_name(Arena *arena, const char *text, unsigned *line) {
    static const struct {
        const char *context, *key;
        int skip;
    } places[] = {{".amdgcn_target", "gfx", 0},
                  {".amd_amdgpu_isa", "gfx", 0},
                  {".hsa_code_object_isa", "_isa", 4},
                  {"RUN:", "-mcpu=", 6}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *at = find_setting(text, places[i].context, places[i].key, line);
        const char *name = at ? scan_chip_name(arena, at + places[i].skip) : "";
        if (*name)
            return name;
    }
    TripleParts triple;
    return find_triple(arena, text, &triple, line) && triple.chip ? triple.chip : "";
}

const Chip *assembly_chip(Arena *arena, const char *path, const char *text, Error *error) {
    unsigned line;
    const char *name = find_chip_name(arena, text, &line);
    Error why;
    const Chip *chip = *name ? chip_find(name, &why) : NULL;
    if (!*name)
        fail(error, "%s: the file does not name its chip; give one with -mcpu=", path);
    else if (!chip)
        fail_at(error, path, line, 1, "%s", why.message);
    return chip;
}

void read_target_directive(Program *program, const char *text) {
    static const char *const directives[] = {".amdgcn_target", ".amd_amdgpu_isa", ".hsa_code_object_isa"};
    unsigned line;
    for (size_t i = 0; i < COUNT_OF(directives) && !program->awaits_assembler; i++) {
        const char *directive = strstr(text, directives[i]);
        if (!directive)
            continue;
        program->awaits_assembler = true;
        const char *setting = find_setting(directive, directives[i], ":xnack", &line);
        if (setting)
            program->xnack = setting[strlen(":xnack")] == '+' ? XNACK_ON : XNACK_OFF;
    }
}

TargetFlags assembly_target(Arena *arena, const char *text) {
    TargetFlags flags = {.chip_yields = true};
    TripleParts triple;
    flags.has_triple = find_triple(arena, text, &triple, &(unsigned){0});
    flags.triple = flags.has_triple ? triple.triple : TRIPLE_BARE;
    const Program *program = assembly_read(arena, "", text, (CodeHints){0}, NULL);
    if (program)
        VEC_PUSH(arena, &flags.chips, program->chip);
    if (program && program->chip->generation >= GFX10_1 && program->functions.count &&
        !program->assumptions.count)
        flags.wave_size = program->functions.items[0].wave_size;
    return flags;
}

static Symbol *scan_symbol(Reader *reader) {
    const char *name = scan_name(&reader->scanner);
    if (!name)
        scan_fail(&reader->scanner, "expected the name of a symbol");
    return name ? reader_symbol(reader, name) : NULL;
}

bool read_assignment(Reader *reader, const char *name) {
    Value value;
    if (!scan_expression(&reader->scanner, &value))
        return false;
    if (!value.symbol)
        map_put(reader->scratch, &reader->constants, hash_string(name),
                arena_copy(reader->scratch, &value.number, sizeof value.number));
    return !scan_peek(&reader->scanner) || scan_fail(&reader->scanner, "expected the end of the line");
}

static bool read_set(Reader *reader) {
    const Symbol *symbol = scan_symbol(reader);
    return symbol && scan_expect(&reader->scanner, ',') && read_assignment(reader, symbol->name);
}

static bool enter_section(Reader *reader, Section section) {
    data_close(reader);
    reader->previous_section = reader->section;
    reader->section = section;
    return true;
}

static bool read_section(Reader *reader) {
    const char *name = scan_name(&reader->scanner), *flags = reader->scanner.at;
    if (!name)
        return scan_fail(&reader->scanner, "expected the name of a section");
    if (starts_with(name, ".text") || starts_with(name, ".hsatext") || strstr(flags, "\"ax") ||
        strstr(flags, "#execinstr"))
        return enter_section(reader, SECTION_CODE);
    if (starts_with(name, ".rodata") || starts_with(name, ".data") || starts_with(name, ".bss"))
        return enter_section(reader, SECTION_DATA);
    return enter_section(reader, string_equal(name, ".AMDGPU.config") ? SECTION_CONFIG : SECTION_OTHER);
}

static bool read_text_section(Reader *reader) {
    return enter_section(reader, SECTION_CODE);
}

static bool read_data_section(Reader *reader) {
    return enter_section(reader, SECTION_DATA);
}

static bool read_previous(Reader *reader) {
    return enter_section(reader, reader->previous_section);
}

static bool read_type(Reader *reader) {
    Symbol *symbol = scan_symbol(reader);
    if (symbol) {
        symbol->is_function |= strcasestr(reader->scanner.at, "func") != NULL;
        symbol->is_object |= strcasestr(reader->scanner.at, "object") != NULL;
    }
    return symbol != NULL;
}

static bool read_global(Reader *reader) {
    do {
        Symbol *symbol = scan_symbol(reader);
        if (!symbol)
            return false;
        symbol->is_global = true;
    } while (scan_take(&reader->scanner, ','));
    return true;
}

static bool read_size(Reader *reader) {
    Symbol *symbol = scan_symbol(reader);
    if (symbol && symbol == reader->data.symbol)
        data_close(reader);
    else if (symbol && symbol->in_code && !is_digit(reader->scanner.at[strspn(reader->scanner.at, ", \t")]))
        VEC_PUSH(reader->scratch, &reader->boundaries,
                 (Boundary){symbol, reader->insts.count, .is_end = true});
    return symbol != NULL;
}

static Symbol *scan_kernel(Reader *reader) {
    Symbol *symbol = scan_symbol(reader);
    if (symbol)
        symbol->is_kernel = symbol->is_function = true;
    return symbol;
}

static bool read_kernel_name(Reader *reader) {
    return scan_kernel(reader) != NULL;
}

static bool open_block(Reader *reader, const char *end, Symbol *kernel) {
    reader->block_end = end;
    reader->block_line = reader->lines.number;
    reader->descriptor = kernel ? descriptor_new(reader->arena, reader->program->chip) : NULL;
    if (kernel)
        kernel->descriptor = reader->descriptor;
    return true;
}

static bool read_descriptor(Reader *reader) {
    Symbol *kernel = scan_kernel(reader);
    return kernel && open_block(reader, ".end_amdhsa_kernel", kernel);
}

// The header follows the kernel's label.
static bool read_kernel_header(Reader *reader) {
    Symbol *kernel = NULL;
    for (size_t i = reader->boundaries.count;
         i-- && reader->boundaries.items[i].index == reader->insts.count;) {
        kernel = reader->boundaries.items[i].symbol;
        if (!label_is_local(kernel->name) || kernel->is_kernel)
            break;
    }
    if (kernel)
        kernel->is_kernel = kernel->is_function = true;
    return open_block(reader, ".end_amd_kernel_code_t", kernel);
}

static bool read_location(Reader *reader) {
    int64_t line;
    if (!reader->is_expanded)
        return true;
    Value file;
    if (!scan_term(&reader->scanner, &file) || !scan_integer_between(&reader->scanner, 0, UINT32_MAX, &line))
        return false;
    reader->source_line = (unsigned)line;
    return true;
}

static bool read_end(Reader *reader) {
    reader->lines.rest = "";
    return true;
}

static const struct {
    const char *names;
    bool (*read)(Reader *reader);
} directives[] = {
    {".set .equ .equiv", read_set},
    {".section .pushsection", read_section},
    {".text .hsatext", read_text_section},
    {".data .bss .rodata", read_data_section},
    {".previous .popsection", read_previous},
    {".type", read_type},
    {".globl .global .weak", read_global},
    {".size", read_size},
    {".amdgpu_hsa_kernel", read_kernel_name},
    {".amdhsa_kernel", read_descriptor},
    {".amd_kernel_code_t", read_kernel_header},
    {".loc", read_location},
    {".end", read_end},
};

bool read_directive(Reader *reader, const char *name) {
    Word word;
    scan_word(&(Scanner){.at = name}, &word);
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        if (word_index(directives[i].names, word.text) >= 0)
            return directives[i].read(reader);
    if (starts_with(word.text, ".amd") && ends_with(word.text, "_metadata") && !scan_peek(&reader->scanner))
        return open_block(reader, arena_printf(reader->scratch, ".end_%s", word.text + 1), NULL);
    if (needs_expansion(word.text))
        return scan_fail(&reader->scanner, "%s must be expanded by llvm-mc first", word.text);
    return read_data_directive(reader, word.text) != SCAN_FAILED;
}

static ScratchRequest read_pal_scratch(const char *text) {
    char *end;
    uint32_t bytes = (uint32_t)strtoul(text, &end, 0);
    return (ScratchRequest){.stated = end != text, .bytes = bytes};
}

bool read_block_line(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    Word word;
    scan_take(scanner, '-');
    scan_word(scanner, &word);
    if (word_is(&word, reader->block_end)) {
        if (reader->vgpr_count)
            descriptor_set(reader->descriptor, reader->program->chip, "next_free_vgpr", reader->vgpr_count);
        reader->vgpr_count = 0;
        reader->block_end = NULL;
    } else if (!reader->descriptor) {
        if (word_is(&word, ".wavefront_size") && scan_take(scanner, ':'))
            reader->wave_sizes |= strstr(scanner->at, "64") || strstr(scanner->at, "0x40") ? 64 : 32;
        else if (word_is(&word, PAL_SCRATCH_KEY) && scan_take(scanner, ':'))
            reader->pal_scratch = read_pal_scratch(scanner->at);
    } else if (word.text[0]) {
        const char *field = after_prefix(word.text, ".amdhsa_");
        Value value;
        if ((!field && !scan_expect(scanner, '=')) || !scan_expression(scanner, &value))
            return false;
        if (value.symbol)
            descriptor_set_unknown(reader->descriptor, reader->program->chip, field ? field : word.text);
        else if (string_equal(field, "next_free_vgpr"))
            reader->vgpr_count = value.number ? (uint64_t)value.number : 1;
        else
            descriptor_set(reader->descriptor, reader->program->chip, field ? field : word.text,
                           (uint64_t)value.number);
    }
    return true;
}
