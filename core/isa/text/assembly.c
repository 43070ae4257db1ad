// Statements: labels, instructions, and the way to the directives.
#include "core/isa/entry_abi.h"
#include "core/isa/jumps.h"
#include "core/isa/text/reader.h"
#include "core/isa/vgpr_msb.h"
#include "core/support/hash.h"

Symbol *reader_symbol(Reader *reader, const char *name) {
    uint64_t key = hash_string(name);
    Symbol *symbol = map_get(&reader->symbols, key);
    if (!symbol) {
        symbol = ARENA_NEW(reader->scratch, Symbol);
        symbol->name = arena_strdup(reader->scratch, name);
        map_put(reader->scratch, &reader->symbols, key, symbol);
    }
    return symbol;
}

// The name of a numeric label's instance, counted from the last that was defined.
static const char *numeric_label(Reader *reader, const char *digits, unsigned ahead) {
    return arena_printf(reader->arena, "%s #%u", digits, reader_symbol(reader, digits)->instance + ahead);
}

// LLVM puts a shader's registers in .AMDGPU.config, just before its code.
static void take_config(Reader *reader, Symbol *function) {
    for (size_t i = 0; i + 1 < reader->config.count; i += 2) {
        scratch_from_config(reader->program->chip, reader->config.items[i], reader->config.items[i + 1],
                            &function->scratch);
        entry_from_config(reader->config.items[i], reader->config.items[i + 1], &function->entry);
        if (reader->config.items[i] == SPI_PS_INPUT_ADDR) {
            function->has_ps_input_addr = true;
            function->ps_input_addr = reader->config.items[i + 1];
        }
    }
    reader->config.count = 0;
}

void reader_define_label(Reader *reader, Symbol *symbol) {
    symbol->defined = true;
    data_close(reader);
    if (symbol->is_object || reader->section == SECTION_DATA) {
        reader->data.symbol = symbol;
    } else if (reader->section == SECTION_CODE) {
        symbol->in_code = true;
        symbol->index = reader->insts.count;
        symbol->address = (int64_t)reader->address;
        VEC_PUSH(reader->scratch, &reader->boundaries, (Boundary){symbol, symbol->index});
        if (symbol->is_function)
            take_config(reader, symbol);
    }
}

static bool read_label(Reader *reader, const char *name) {
    if (!name[strspn(name, "0123456789")]) {
        reader_symbol(reader, name)->instance++;
        name = numeric_label(reader, name, 0);
    }
    Symbol *symbol = reader_symbol(reader, name);
    if (symbol->defined)
        return scan_fail(&reader->scanner, "the label '%.80s' is defined twice", name);
    reader_define_label(reader, symbol);
    return true;
}

bool reader_add_inst(Reader *reader, Inst inst) {
    if (reader->insts.count == MAX_INSTRUCTIONS)
        return scan_fail(&reader->scanner, "a file may have at most %d instructions", MAX_INSTRUCTIONS);
    inst.line = reader->is_expanded ? reader->source_line : reader->lines.number;
    inst.address = reader->address;
    reader->address += inst.size;
    VEC_PUSH(reader->arena, &reader->insts, inst);
    return true;
}

static bool names_symbol(Reader *reader, const Inst *inst) {
    bool found = inst->dual && names_symbol(reader, inst->dual);
    for (unsigned i = 0; i < inst->operand_count; i++) {
        Operand *operand = &inst->operands[i];
        found |= operand->symbol != NULL;
        if (operand->kind == OPERAND_LABEL && operand->symbol && is_digit(operand->symbol[0])) {
            size_t digits = strlen(operand->symbol) - 1;
            operand->symbol = numeric_label(reader, arena_strndup(reader->scratch, operand->symbol, digits),
                                            operand->symbol[digits] == 'f');
        }
    }
    return found;
}

static unsigned column_of(const Reader *reader, const char *at) {
    return (unsigned)(at - reader->lines.code.data) + 1;
}

bool reader_read_inst(Reader *reader) {
    Reference reference = {.index = reader->insts.count, .column = column_of(reader, reader->scanner.at)};
    Inst inst;
    if (!inst_parse(reader->parser, &reader->scanner, &inst, &reference.opaque))
        return false;
    if (names_symbol(reader, &inst))
        VEC_PUSH(reader->scratch, &reader->references, reference);
    return reader_add_inst(reader, inst);
}

static bool read_statement(Reader *reader) {
    Scanner *scanner = &reader->scanner;
    while (scan_peek(scanner)) {
        const char *start = scanner->at, *end = start;
        while (is_name_char(*end))
            end++;
        while (is_blank(*end))
            end++;
        if (is_letter(*start) && *end != ':' && *end != '=')
            return reader_read_inst(reader);
        if (*start == '(' && read_repetition(reader) != SCAN_ABSENT)
            return !scanner->problem;

        scanner->arena = reader->scratch;
        const char *name = scan_name(scanner);
        scanner->arena = reader->arena;
        if (name && scan_take(scanner, '='))
            return read_assignment(reader, name);
        const char *colon = scan_take(scanner, ':') ? scanner->at : NULL;
        if (name && !colon && *start == '.')
            return read_directive(reader, name);
        scanner->at = start;
        if (!name || !colon)
            return scan_fail(scanner, "expected an instruction, a label or a directive");
        if (!read_label(reader, name))
            return false;
        scanner->at = colon;
    }
    return true;
}

static bool read_lines(Reader *reader) {
    Lines *lines = &reader->lines;
    const char *path = reader->program->path;
    while (lines_next(lines, reader->block_end && !reader->descriptor)) {
        reader->scanner.at = lines->code.data;
        if ((reader->block_end    ? read_block_line
             : reader->is_listing ? read_listing_line
                                  : read_statement)(reader))
            continue;
        if (reader->is_expanded)
            return fail_at(reader->error, path, reader->source_line, 1, "once expanded: %s",
                           reader->scanner.problem);
        return fail_at(reader->error, path, lines->number, column_of(reader, reader->scanner.problem_at),
                       "%s", reader->scanner.problem);
    }
    data_close(reader);
    if (lines->comment_line)
        return fail_at(reader->error, path, lines->comment_line, 1, "this comment is never closed");
    return !reader->block_end ||
           fail_at(reader->error, path, reader->block_line, 1, "this block has no %s", reader->block_end);
}

// Room for every line that looks like an instruction, so that the array seldom has to grow.
static void reserve_instructions(Reader *reader, const char *text) {
    size_t count = 0;
    for (const char *at = text; at && count < MAX_INSTRUCTIONS; at = strchr(at, '\n')) {
        while (*at == '\n' || is_blank(*at))
            at++;
        count += is_letter(*at);
    }
    reader->insts.items = ARENA_ARRAY(reader->arena, Inst, count);
    reader->insts.capacity = count;
}

static bool read_program(Reader *reader, const char *text, CodeHints hints) {
    Program *program = reader->program;
    program->chip =
        hints.chip ? hints.chip : assembly_chip(reader->scratch, program->path, text, reader->error);
    if (!program->chip)
        return false;
    reader->parser = inst_parser_new(reader->arena, program->chip);
    reader->lines = lines_new(reader->scratch, text);
    reader->scanner =
        (Scanner){.arena = reader->arena, .chip = program->chip, .constants = &reader->constants};
    reader->is_listing = text_is_listing(text);
    read_target_directive(program, text);
    reserve_instructions(reader, text);
    if (!read_lines(reader) || !resolve_references(reader))
        return false;
    cut_into_functions(reader);
    program_take_pal_scratch(program, reader->pal_scratch);
    if (!wave_sizes_settle(reader->arena, program, hints, !reader->is_listing, reader->error))
        return false;
    VEC_EACH (function, &program->functions)
        masks_fit(function, reader->is_listing);
    vgpr_msbs_resolve(reader->arena, program);
    return true;
}

static Program *read_text(Reader reader, const char *path, const char *text, CodeHints hints) {
    reader.scratch = arena_new();
    reader.program = ARENA_NEW(reader.arena, Program);
    reader.program->path = arena_strdup(reader.arena, path);
    bool read = read_program(&reader, text, hints);
    arena_free(reader.scratch);
    return read ? reader.program : NULL;
}

Program *assembly_read(Arena *arena, const char *path, const char *text, CodeHints hints, Error *error) {
    return read_text((Reader){.arena = arena, .error = error}, path, text, hints);
}

Program *assembly_read_expanded(Arena *arena, const char *path, const char *text, CodeHints hints,
                                Error *error) {
    return read_text((Reader){.arena = arena, .error = error, .is_expanded = true}, path, text, hints);
}
