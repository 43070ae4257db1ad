// The state of the assembly reader, shared by its parts.
//
// It reads a file's instructions into one array, and notes where labels fall. Only then are branches resolved
// and the array cut into functions, since a hand-written file does not say which labels start one.
#pragma once

#include "core/isa/assembly.h"
#include "core/isa/syntax/parser.h"
#include "core/isa/text/lines.h"

typedef struct {
    const char *name;
    bool defined, in_code;
    bool is_function, is_global, is_kernel, is_object, is_called;
    size_t index; // of the instruction that follows it
    int64_t address;
    unsigned instance; // of a numeric label, which may be defined many times
    uint8_t *descriptor;
    bool has_ps_input_addr;
    uint32_t ps_input_addr;
    ScratchRequest scratch;
    EntryAbi entry;
} Symbol;

// A label in code, or the .size directive that ends a function.
typedef struct {
    Symbol *symbol;
    size_t index;
    bool is_end;
} Boundary;

// An instruction that names a symbol, which may be defined further down.
typedef struct {
    size_t index;
    unsigned column;
    bool opaque;
} Reference;

typedef enum { SECTION_CODE, SECTION_DATA, SECTION_CONFIG, SECTION_OTHER, SECTION_LISTED_TABLES } Section;

// The variable whose contents are being read.
typedef struct {
    const Symbol *symbol; // or NULL
    Text bytes;
    uint64_t zeros; // that follow the bytes
    bool unknown;   // it holds an address
} OpenData;

typedef struct {
    Arena *arena, *scratch; // for the result, and for what dies with the reader
    Program *program;
    Error *error;
    InstParser *parser;
    Lines lines;
    Scanner scanner;
    bool is_listing;      // from llvm-objdump
    bool is_expanded;     // by llvm-mc -g, whose .loc directives give the lines of the original
    unsigned source_line; // from the last of those

    ScratchRequest pal_scratch;

    VEC(Inst) insts;
    uint64_t address, listing_base;
    VEC(Boundary) boundaries;
    VEC(Reference) references;
    Map symbols, constants, labels;

    Section section, previous_section;
    const char *block_end; // the directive that ends the block we are in, or NULL
    unsigned block_line;
    uint8_t *descriptor; // that this block fills in; NULL in a block of metadata
    uint64_t vgpr_count; // of that descriptor, which counts in units that a later line's wave size may change
    unsigned wave_sizes; // those that the metadata names, ORed
    OpenData data;
    uint64_t data_size;
    VEC(uint32_t) config; // the words of .AMDGPU.config since the last function
} Reader;

// assembly.c
Symbol *reader_symbol(Reader *reader, const char *name);
void reader_define_label(Reader *reader, Symbol *symbol);
bool reader_add_inst(Reader *reader, Inst inst);
bool reader_read_inst(Reader *reader);

// directives.c. Each starts at the scanner's position, and leaves what went wrong in the scanner.
bool read_directive(Reader *reader, const char *name);
bool read_assignment(Reader *reader, const char *name);
void read_target_directive(Program *program, const char *text);
bool read_block_line(Reader *reader);

// data.c
ScanResult read_data_directive(Reader *reader, const char *name);
void data_close(Reader *reader);

// listings.c: what llvm-objdump and Mesa add to assembly
bool text_is_listing(const char *text);
bool read_listing_line(Reader *reader);
ScanResult read_repetition(Reader *reader);

// functions.c
bool label_is_local(const char *name);
bool resolve_references(Reader *reader);
void cut_into_functions(Reader *reader);
