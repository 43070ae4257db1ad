// What the parts of the reader share. It descends recursively over a list of tokens, and leaves by a long
// jump: to ir_read for malformed text, and to the end of the present function for a construct that we lack.
#pragma once

#include "core/ir/build.h"
#include "core/ir/lexer.h"
#include "core/ir/reader.h"
#include "core/ir/spelling.h"
#include "core/support/map.h"

#include <setjmp.h>

// What attributes or metadata say of a value. Where it is not so, the value is poison.
typedef struct {
    const IrValue *low, *high; // it is from `low` up to, but without, `high`, wrapping around; or NULL
    bool nonnull;
    unsigned align;            // of a pointer, or 0
    unsigned excluded_classes; // of floats, numbered as for llvm.is.fpclass
} Promise;

// A function or global of the file.
typedef struct {
    const IrToken *start, *name, *end;
    const IrToken *rest; // the body or the initialiser, or NULL
    IrFunction *function;
    IrValue *global;
    const char *unsupported; // why it cannot even be referred to
    const char *float_mode;  // an attribute that changes float arithmetic in a way that we lack
    Promise result_promise;
    VEC(Promise) argument_promises;
} Symbol;

typedef struct {
    const IrToken *definition;
    bool known;
    IrType type;
    unsigned weight, depth; // the fields that it takes to write it out, and their nesting
} NamedType;

typedef struct {
    const IrToken *first_use;
    IrValue *value;
    IrBlock *block;
    bool defined;
} Local;

typedef struct {
    Arena *scratch; // dies with the reader
    IrModule *module;
    const char *path;
    const IrToken *at;
    Error *error;
    jmp_buf *on_error, *on_unsupported;
    const char *unsupported;

    Map symbols, intrinsics, named_types, attribute_groups, metadata, operations; // by the hash of the name
    bool old_address_spaces;
    unsigned type_depth, deepest_type, type_weight; // of the type that is being read
    size_t constants_made;

    // Of the function whose body is being read.
    IrFunction *function;
    Map locals;
    VEC(Local *) local_list;
    unsigned next_number; // the name of the next unnamed value or block
    IrBlock expanded;     // constant expressions as instructions, which go to the top of the entry block
    IrBlock *block;
    Promise promise, attached; // of the instruction that is being read: by attributes, and by metadata
} Reader;

// read_token.c
_Noreturn void read_fail(Reader *reader, const IrToken *token, const char *format, ...) PRINTF_LIKE(3);
_Noreturn void read_expected(Reader *reader, const char *what);
_Noreturn void read_unsupported(Reader *reader, const char *format, ...) PRINTF_LIKE(2);
const char *read_text(Reader *reader, const IrToken *token); // in the scratch arena
uint64_t read_key(Reader *reader, const IrToken *token);
void read_skip(Reader *reader); // a token, or a whole bracket
bool read_accept(Reader *reader, const char *text);
void read_expect(Reader *reader, const char *text);
const char *read_string(Reader *reader);
uint32_t read_number(Reader *reader);
// Takes the token if it is among the words from index `first` on, and returns its index; otherwise -1.
int read_choice(Reader *reader, const IrWords *words, size_t first);
// Whether the token is one of the words in `list`, which spaces separate.
bool read_is_among(const IrToken *token, const char *list);

// read_type.c
bool read_at_type(const Reader *reader);
IrType read_type(Reader *reader);
IrType read_value_type(Reader *reader);          // one that is small enough for a value
AddressSpace read_address_space(Reader *reader); // an optional `addrspace(N)`

// read_value.c
Local *read_local(Reader *reader, const char *name, const IrToken *token);
bool read_digits(const char *digits, unsigned base, Uint128 *number);
IrValue *read_value(Reader *reader, IrType type);
IrValue *read_typed_value(Reader *reader);

// read_float.c
// Leaves the reader at the last token of the constant.
bool read_float(Reader *reader, const FloatFormat *format, Uint128 *bits);

// read_attribute.c
// Those of a parameter, up to its name or value.
Promise read_parameter_attributes(Reader *reader, IrValue *arg);
Promise read_result_attributes(Reader *reader);
IrStage read_calling_convention(Reader *reader);
// The opening brace of the node that `reference` names or starts, or NULL.
const IrToken *read_find_node(Reader *reader, const IrToken *reference);
void read_function_attributes(Reader *reader, Symbol *symbol);
void read_call_attributes(Reader *reader, IrValue *call);
void read_attachments(Reader *reader, IrValue *inst);

// read_promise.c
// These take an attribute, or the metadata that stands here, if it is a promise.
bool read_promise_attribute(Reader *reader, Promise *promise);
bool read_promise_metadata(Reader *reader, Promise *promise);
// Spells a promise out: the result is `value` where it is kept, and poison elsewhere.
IrValue *read_guard(Reader *reader, IrBuilder *builder, IrValue *value, const Promise *promise);

// read_inst.c
void read_index_operations(Reader *reader);
// Reads into `inst`. False if it means nothing to us, as debug information does.
bool read_instruction(Reader *reader, IrValue *inst);
// NULL if none stands here.
IrValue *read_constant_expression(Reader *reader);

// read_unknown.c
bool read_is_pure_intrinsic(Reader *reader, const char *name);

// read_body.c
void read_name_argument(Reader *reader, IrValue *arg);
void read_body(Reader *reader, const Symbol *symbol);
