// What disassemblers add to assembly. llvm-objdump -d prints:
//
//     0000000000000100 <main>:
//         s_mov_b32 m0, s0            // 000000000100: BEFC0000
//
// Its branches are offsets, so we take each instruction's address and size from the comment.
#include "core/isa/elf/disassembler.h"
#include "core/isa/text/reader.h"

#include <stdlib.h>
#include <strings.h>

static const char hex_digits[] = "0123456789abcdefABCDEF";

static bool is_section_heading(const char *line) {
    return starts_with(line, "Disassembly of section ");
}

// "a.o:  file format elf64-amdgpu". Options such as -t and -h put tables between this and the code.
static bool is_file_heading(const char *line) {
    const char *format = memmem(line, strcspn(line, "\n"), "file format ", 12);
    return format && format > line && !strchr(";#", *line) && !starts_with(line, "//") &&
           strncasecmp(format + 12, "elf", 3) == 0;
}

// The name in "0000000000000100 <main>:", or in "0000000000000100 main:" as releases up to 10 print it.
static const char *find_symbol_heading(const char *line, size_t *length) {
    enum { ADDRESS_DIGITS = 16 };
    if (strspn(line, hex_digits) != ADDRESS_DIGITS || line[ADDRESS_DIGITS] != ' ')
        return NULL;
    const char *name = line + ADDRESS_DIGITS + 1, *end = strchrnul(name, '\n');
    while (end > name && is_blank(end[-1]))
        end--;
    if (end - name < 2 || *--end != ':')
        return NULL;
    bool bracketed = *name == '<' && end[-1] == '>';
    *length = (size_t)(end - name) - 2 * bracketed;
    return name + bracketed;
}

// Reads "// 000000000100: BEFC0000 0000002A".
static bool parse_encoding(const char *comment, uint64_t *address, unsigned *size) {
    enum { LEAST_ADDRESS_DIGITS = 12, LONGEST = 20 };
    if (!comment || !starts_with(comment, "// "))
        return false;
    size_t digits = strspn(comment += 3, hex_digits);
    if (digits < LEAST_ADDRESS_DIGITS || comment[digits] != ':')
        return false;
    *address = strtoull(comment, NULL, 16);
    *size = 0;
    for (const char *at = comment + digits + 1;
         *size < LONGEST && *at == ' ' && strspn(at + 1, hex_digits) == 8; at += 9)
        *size += 4;
    return true;
}

// A listing shows what it is within a few lines, even if it was cut out of a longer one.
bool text_is_listing(const char *text) {
    for (int lines = 0; lines < 12 && *text; lines++) {
        const char *end = strchrnul(text, '\n');
        size_t length;
        uint64_t address;
        unsigned size;
        if (is_file_heading(text) || is_section_heading(text) || find_symbol_heading(text, &length) ||
            parse_encoding(memmem(text, (size_t)(end - text), "// ", 3), &address, &size))
            return true;
        text = end + (*end == '\n');
    }
    return false;
}

// Sections and objects may each start at address 0, and have labels of the same name.
static void define_symbol(Reader *reader, const char *start, size_t length) {
    const char *name = arena_strndup(reader->scratch, start, length);
    Symbol *symbol = reader_symbol(reader, name);
    if (symbol->defined)
        symbol = ARENA_NEW(reader->scratch, Symbol);
    symbol->name = name;
    symbol->is_function = !label_is_local(name) && word_number(name, "L") < 0;
    reader_define_label(reader, symbol);
}

// Then the disassembler was out of step, and this line is the rest of that instruction.
static bool follows_unknown_word(const Reader *reader) {
    const Inst *last = reader->insts.count ? &reader->insts.items[reader->insts.count - 1] : NULL;
    return last && last->is.family == FAMILY_UNKNOWN && starts_with(last->text, ".long 0x");
}

static bool read_undecoded(Reader *reader) {
    const char *line = reader->scanner.at, *number = after_prefix(line, ".long ");
    Inst inst = inst_of_words(reader->arena, FAMILY_INVALID, ".long 0", 4);
    if (follows_unknown_word(reader)) {
        inst.is.family = FAMILY_UNKNOWN;
    } else if (number) {
        uint32_t word = (uint32_t)strtoul(number, NULL, 0);
        inst.text = arena_printf(reader->arena, ".long 0x%08x", word);
        if (has_ignored_destination(reader->program->chip, word))
            inst.is.family = FAMILY_UNKNOWN;
    }
    return reader_add_inst(reader, inst);
}

static bool read_listed_inst(Reader *reader) {
    uint64_t address;
    unsigned size = 0;
    if (parse_encoding(reader->lines.comment, &address, &size)) {
        if (reader->listing_base + address < reader->address)
            reader->listing_base = reader->address - address;
        reader->address = reader->listing_base + address;
    }
    const char *text = reader->scanner.at;
    bool undecoded =
        starts_with(text, ".long ") || starts_with(text, ".byte ") || starts_with(text, "<unknown>");
    if (!(undecoded || follows_unknown_word(reader) ? read_undecoded : reader_read_inst)(reader))
        return false;
    Inst *inst = &reader->insts.items[reader->insts.count - 1];
    inst->size = size ? (uint8_t)size : inst->size;
    reader->address = inst->address + inst->size;
    return true;
}

static bool starts_code(const char *line, const char *comment) {
    return find_symbol_heading(line, &(size_t){0}) || parse_encoding(comment, &(uint64_t){0}, &(unsigned){0});
}

// A listing that was cut down by hand may have lost the section's heading.
static void follow_sections(Reader *reader, const char *line) {
    if (is_file_heading(line))
        reader->section = SECTION_LISTED_TABLES;
    else if (is_section_heading(line))
        reader->section = strstr(line, "text") ? SECTION_CODE : SECTION_OTHER;
    else if (reader->section == SECTION_LISTED_TABLES && starts_code(line, reader->lines.comment))
        reader->section = SECTION_CODE;
}

bool read_listing_line(Reader *reader) {
    const char *line = reader->lines.code.data;
    size_t length;
    const char *symbol = find_symbol_heading(line, &length);
    follow_sections(reader, line);
    if (is_section_heading(line) || reader->section != SECTION_CODE)
        return true;
    size_t label = strcspn(line, ": \t");
    if (!symbol && label && line[label] == ':' && !is_digit(*line)) { // "<L0>:", or an old release's "main:"
        bool bracketed = label > 2 && *line == '<';
        symbol = line + bracketed;
        length = label - 2 * bracketed;
    }
    if (symbol) {
        define_symbol(reader, symbol, length);
        return true;
    }
    bool is_relocation = strstr(line, " R_AMDGPU_") != NULL;
    if (!scan_peek(&reader->scanner) || is_relocation || starts_with(reader->scanner.at, "..."))
        return true;
    return read_listed_inst(reader);
}

// Mesa shortens a run of equal instructions to the first and "(then repeated 3 times)".
ScanResult read_repetition(Reader *reader) {
    enum { LONGEST_RUN = 1024 };
    const char *number = after_prefix(reader->scanner.at, "(then repeated ");
    if (!number || !reader->insts.count)
        return SCAN_ABSENT;
    reader->scanner.at = number;
    int64_t count;
    bool read = scan_integer_between(&reader->scanner, 0, LONGEST_RUN, &count);
    while (read && count--)
        read = reader_add_inst(reader, reader->insts.items[reader->insts.count - 1]);
    return found_if(read);
}
