// Attributes and metadata fall into three groups: those that we keep, hints that change no defined result
// and are dropped, and all others, which make the function unsupported.
#include "core/ir/denormals.h"
#include "core/ir/read_state.h"

#include <string.h>

enum { GROUP_TOKEN_LIMIT = 1024 };

static const char value_hints[] =
    "noundef nocapture captures readonly readnone writeonly nofree returned immarg dereferenceable "
    "dereferenceable_or_null writable dead_on_unwind dead_on_return initializes sret";
static const char value_attributes_we_lack[] =
    "inalloca preallocated nest elementtype "
    "swiftself swifterror swiftasync allocalign allocptr alignstack";
static const char kept_keywords[] =
    "alwaysinline convergent minsize noinline norecurse nounwind optnone optsize strictfp";
static const char function_attributes_we_lack[] = "naked prefix prologue personality gc presplitcoroutine";
static const char call_hints[] =
    "nounwind readnone readonly writeonly argmemonly inaccessiblememonly memory willreturn nobuiltin builtin "
    "noinline "
    "alwaysinline nomerge noduplicate nofree nosync nocallback speculatable cold hot mustprogress noreturn "
    "norecurse optsize minsize allocsize";
static const char metadata_hints[] =
    "dbg tbaa tbaa.struct alias.scope noalias noalias.addrspace llvm.loop llvm.access.group prof "
    "unpredictable "
    "noundef nontemporal invariant.load srcloc annotation DIAssignID dereferenceable "
    "amdgpu.no.fine.grained.memory invariant.group amdgpu.no.remote.memory amdgpu.last.use amdgpu.noclobber "
    "atomic.ignore.denormal.mode amdgpu.ignore.denormal.mode";

static void skip_attribute(Reader *reader) {
    read_skip(reader);
    if (read_accept(reader, "=") || ir_token_is(reader->at, "("))
        read_skip(reader);
}

// "align 4", or "align(4)".
static unsigned read_alignment(Reader *reader) {
    bool bracketed = read_accept(reader, "(");
    unsigned align = read_number(reader);
    if (bracketed)
        read_expect(reader, ")");
    if (align & (align - 1))
        read_fail(reader, reader->at - 1, "an alignment must be a power of two");
    return align;
}

// On the stack, `byref` is only a hint, and it is `byval` that makes a copy.
static void read_referenced_type(Reader *reader, IrValue *arg, bool by_value) {
    if (!read_accept(reader, "("))
        read_unsupported(reader, "byval without a type");
    IrType type = read_value_type(reader);
    read_expect(reader, ")");
    if (!by_value && arg->type.space == SPACE_SCRATCH)
        return;
    arg->flags |= IR_BYREF;
    arg->element_type = type;
    if (arg->type.kind != TYPE_PTR || arg->type.length || !ir_type_leaf_count(type) ||
        arg->type.space != (by_value ? SPACE_SCRATCH : SPACE_CONSTANT))
        read_unsupported(reader, "this form of %s", by_value ? "byval" : "byref");
}

static bool read_value_attribute(Reader *reader, IrValue *value) {
    static const IrFlagWord flags[] = {
        {"inreg", IR_INREG}, {"noalias", IR_NOALIAS}, {"zeroext", IR_ZEROEXT}, {"signext", IR_SIGNEXT}};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (read_accept(reader, flags[i].word)) {
            value->flags |= flags[i].flag;
            return true;
        }
    }
    if (read_accept(reader, "align"))
        value->align = read_alignment(reader);
    else if (read_accept(reader, "byref"))
        read_referenced_type(reader, value, false);
    else if (read_accept(reader, "byval"))
        read_referenced_type(reader, value, true);
    else if (read_is_among(reader->at, value_hints) || reader->at->kind == TOKEN_STRING)
        skip_attribute(reader);
    else if (read_is_among(reader->at, value_attributes_we_lack))
        read_unsupported(reader, "the attribute %s", read_text(reader, reader->at));
    else
        return false;
    return true;
}

Promise read_parameter_attributes(Reader *reader, IrValue *arg) {
    Promise promise = {0};
    while (read_promise_attribute(reader, &promise) || read_value_attribute(reader, arg))
        continue;
    return promise;
}

Promise read_result_attributes(Reader *reader) {
    IrValue result = {0};
    Promise promise = read_parameter_attributes(reader, &result);
    if (result.flags & IR_INREG)
        read_unsupported(reader, "an inreg result");
    return promise;
}

const IrToken *read_find_node(Reader *reader, const IrToken *reference) {
    if (reference->kind != TOKEN_METADATA)
        return NULL;
    const IrToken *node =
        reference->length ? map_get(&reader->metadata, read_key(reader, reference)) : reference;
    return node && ir_token_is(node + 1, "{") ? node + 1 : NULL;
}

static void read_required_group(Reader *reader, IrFunction *function) {
    const IrToken *kind = reader->at, *node = read_find_node(reader, kind + 1);
    if (!node)
        read_unsupported(reader, "this form of !reqd_work_group_size");
    reader->at = node;
    for (size_t i = 0; i < COUNT_OF(function->required_group); i++) {
        read_expect(reader, i ? "," : "{");
        const IrValue *size = read_typed_value(reader);
        if (size->op != IR_CONST || !size->bits || size->bits > UINT16_MAX)
            read_unsupported(reader, "this form of !reqd_work_group_size");
        function->required_group[i] = (unsigned)size->bits;
    }
    reader->at = kind + 1;
}

IrStage read_calling_convention(Reader *reader) {
    int stage = read_choice(reader, &ir_stage_words, 0);
    if (stage >= 0 || read_accept(reader, "fastcc") || read_accept(reader, "amdgpu_gfx") ||
        reader->at->kind != TOKEN_WORD)
        return stage >= 0 ? (IrStage)stage : STAGE_CALLABLE;
    const char *word = read_text(reader, reader->at);
    if (starts_with(word, "amdgpu_") || starts_with(word, "spir_") || starts_with(word, "cc") ||
        ends_with(word, "cc"))
        read_unsupported(reader, "the calling convention %.40s", word);
    return STAGE_CALLABLE;
}

// The opening brace of the group that a #N names. LLVM takes one that is not defined as empty: NULL.
static const IrToken *take_group(Reader *reader) {
    const IrToken *group = map_get(&reader->attribute_groups, read_key(reader, reader->at++));
    if (group && group->span > GROUP_TOKEN_LIMIT)
        read_unsupported(reader, "an attribute group of more than %d words", GROUP_TOKEN_LIMIT);
    return group;
}

// "(ieee, float: preservesign|ieee)"
static void read_denormal_environment(Reader *reader, IrFunction *function) {
    read_expect(reader, "(");
    do {
        bool for_f32 = reader->at->kind == TOKEN_LABEL;
        if (for_f32 && !string_equal(read_text(reader, reader->at++), "float"))
            read_unsupported(reader, "this form of denormal_fpenv");
        const char *modes = "";
        do {
            if (reader->at->kind != TOKEN_WORD)
                read_expected(reader, "a denormal mode");
            modes = arena_printf(reader->scratch, "%s %s", modes, read_text(reader, reader->at++));
        } while (read_accept(reader, "|"));
        ir_set_attribute(function, for_f32 ? F32_DENORMALS_KEY : DENORMALS_KEY,
                         denormals_as_string(reader->scratch, modes));
    } while (read_accept(reader, ","));
    read_expect(reader, ")");
}

static void read_function_attribute(Reader *reader, IrFunction *function) {
    if (function->attributes.count > GROUP_TOKEN_LIMIT)
        read_unsupported(reader, "more than %d attributes", GROUP_TOKEN_LIMIT);
    if (reader->at->kind == TOKEN_STRING) {
        const char *key = read_string(reader);
        ir_set_attribute(function, key, read_accept(reader, "=") ? read_string(reader) : "");
    } else if (read_is_among(reader->at, function_attributes_we_lack)) {
        read_unsupported(reader, "the attribute %s", read_text(reader, reader->at));
    } else if (read_accept(reader, "denormal_fpenv")) {
        read_denormal_environment(reader, function);
    } else if (read_is_among(reader->at, kept_keywords)) {
        ir_set_attribute(function, read_text(reader, reader->at++), NULL);
    } else if (reader->at->kind == TOKEN_METADATA && read_is_among(reader->at, "reqd_work_group_size")) {
        read_required_group(reader, function);
    } else if (read_accept(reader, "section") || read_accept(reader, "partition")) {
        read_string(reader);
    } else {
        skip_attribute(reader);
    }
}

static void remove_attribute(IrFunction *function, const char *key) {
    size_t kept = 0;
    VEC_EACH (attribute, &function->attributes)
        if (!string_equal(attribute->key, key))
            function->attributes.items[kept++] = *attribute;
    function->attributes.count = kept;
}

static bool is_mode(const char *value, const char *mode) {
    const char *rest = after_prefix(value, mode);
    return rest && (!*rest || (*rest == ',' && string_equal(rest + 1, mode)));
}

// Takes the f32 feature out of "target-features". True if it says that denormals are kept.
static bool take_denormal_feature(Reader *reader, Symbol *symbol) {
    const char *list = ir_attribute(symbol->function, "target-features");
    if (!list || !strstr(list, "denormals"))
        return false;
    StringList features = split(reader->scratch, list, ","), others = {0};
    bool kept = false;
    VEC_EACH (feature, &features) {
        if (string_equal(*feature + 1, "fp32-denormals"))
            kept = **feature == '+';
        else
            VEC_PUSH(reader->scratch, &others, *feature);
    }
    if (others.count)
        ir_set_attribute(symbol->function, "target-features", join(reader->scratch, &others, ","));
    else
        remove_attribute(symbol->function, "target-features");
    return kept;
}

// Old releases heed only the feature and flush by default; new ones heed only the attribute and keep by
// default. So "ieee" without the feature is just the default of each, and stays an ordinary attribute. So do
// the modes that old releases lack, such as "dynamic".
static void settle_float_mode(Reader *reader, Symbol *symbol) {
    IrFunction *function = symbol->function;
    bool old_keep = take_denormal_feature(reader, symbol);
    const char *f32 = ir_attribute(function, F32_DENORMALS_KEY),
               *general = ir_attribute(function, DENORMALS_KEY);
    bool new_flush =
        f32 ? is_mode(f32, "preserve-sign") : general && !old_keep && is_mode(general, "preserve-sign");
    if (f32 && !is_mode(f32, "ieee") && old_keep)
        symbol->float_mode = "this mode for denormal floats";
    else if (old_keep || new_flush)
        function->f32_denormals = old_keep ? DENORMALS_KEPT : DENORMALS_FLUSHED;
    if (function->f32_denormals)
        remove_attribute(function, F32_DENORMALS_KEY);
    if (ir_attribute(function, "amdgpu-ieee") || ir_attribute(function, "amdgpu-dx10-clamp"))
        symbol->float_mode = "an explicit \"amdgpu-ieee\" or \"amdgpu-dx10-clamp\"";
}

void read_function_attributes(Reader *reader, Symbol *symbol) {
    while (reader->at < (symbol->rest ? symbol->rest : symbol->end)) {
        if (reader->at->kind != TOKEN_HASH) {
            read_function_attribute(reader, symbol->function);
            continue;
        }
        const IrToken *group = take_group(reader), *resume = reader->at;
        for (reader->at = group ? group + 1 : resume; group && reader->at < group + group->span - 1;)
            read_function_attribute(reader, symbol->function);
        reader->at = resume;
    }
    settle_float_mode(reader, symbol);
}

static void note_call_attribute(const IrToken *token, IrValue *call) {
    if (ir_token_is(token, "convergent"))
        call->flags |= IR_CONVERGENT;
}

void read_call_attributes(Reader *reader, IrValue *call) {
    for (;;) {
        const IrToken *token = reader->at;
        if (token->kind == TOKEN_HASH && !starts_with(token->start, "dbg_")) {
            const IrToken *group = take_group(reader);
            for (uint32_t i = 0; group && i < group->span; i++)
                note_call_attribute(group + i, call);
        } else if (token->kind == TOKEN_STRING || read_is_among(token, call_hints) ||
                   read_is_among(token, "convergent strictfp")) {
            note_call_attribute(token, call);
            skip_attribute(reader);
        } else if (ir_token_is(token, "[")) {
            read_unsupported(reader, "an operand bundle");
        } else {
            return;
        }
    }
}

static float read_accuracy(Reader *reader) {
    const IrToken *kind = reader->at, *node = read_find_node(reader, kind + 1);
    if (!node)
        read_unsupported(reader, "this form of !fpmath");
    reader->at = node + 1;
    const IrValue *ulps = read_typed_value(reader);
    if (ulps->op != IR_CONST || !ir_type_equal(ulps->type, IR_F32) ||
        ulps->bits >= FP_FORMAT(FLOAT)->infinity)
        read_unsupported(reader, "this form of !fpmath");
    reader->at = kind;
    return (float)fp_to_double(ulps->bits, FP_FORMAT(FLOAT));
}

// The node holds one tag, or a list of them. Tags of other kinds may take any ordering away.
static unsigned read_ordered_spaces(Reader *reader, const IrToken *reference, unsigned depth) {
    const IrToken *node = read_find_node(reader, reference);
    if (!node || depth > 1)
        read_unsupported(reader, "this form of !mmra");
    if (!node[1].quoted) {
        unsigned spaces = 0;
        for (const IrToken *at = node + 1; at < node + node->span - 1; at += at->span)
            spaces |= at->kind == TOKEN_METADATA ? read_ordered_spaces(reader, at, depth + 1) : 0;
        return spaces;
    }
    const char *prefix = read_text(reader, node + 1);
    if (!(string_equal(prefix, "amdgpu-synchronize-as") || string_equal(prefix, "amdgpu-as")) ||
        node->span != 5)
        read_unsupported(reader, "the !mmra tag %.40s", prefix);
    const char *space = read_text(reader, node + 3);
    return string_equal(space, "global")  ? IR_SPARES_GLOBAL
           : string_equal(space, "local") ? IR_SPARES_LDS
                                          : 0;
}

void read_attachments(Reader *reader, IrValue *inst) {
    while (read_accept(reader, ",")) {
        if (reader->at->kind != TOKEN_METADATA)
            read_expected(reader, "metadata");
        if (read_is_among(reader->at, "invariant.load invariant.group amdgpu.noclobber alias.scope noalias"))
            inst->flags |= inst->op == IR_LOAD ? IR_INVARIANT : 0;
        if (read_is_among(reader->at, "mmra"))
            inst->spared =
                (IR_SPARES_GLOBAL | IR_SPARES_LDS) & ~read_ordered_spaces(reader, reader->at + 1, 0);
        else if (read_is_among(reader->at, "amdgpu.uniform") &&
                 (inst->op == IR_GEP || inst->op == IR_INTTOPTR))
            inst->flags |= IR_SAID_UNIFORM;
        else if (read_is_among(reader->at, "fpmath"))
            inst->accuracy = read_accuracy(reader);
        else if (!read_promise_metadata(reader, &reader->attached) &&
                 !read_is_among(reader->at, metadata_hints))
            read_unsupported(reader, "the metadata !%.40s", read_text(reader, reader->at));
        reader->at++;
        read_skip(reader);
        if (ir_token_is(reader->at, "{") || ir_token_is(reader->at, "("))
            read_skip(reader);
    }
}
