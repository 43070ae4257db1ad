// The second pass: resolves labels, and cuts the instructions into functions.
#include "core/isa/descriptor.h"
#include "core/isa/jumps.h"
#include "core/isa/text/reader.h"
#include "core/support/hash.h"

bool label_is_local(const char *name) {
    return starts_with(name, ".L") || is_digit(*name) || (starts_with(name, "BB") && is_digit(name[2]));
}

static bool resolve_label(Reader *reader, const Reference *reference, Inst *inst, const char *name) {
    Symbol *label = reader_symbol(reader, name);
    bool is_call = inst->is.form == INST_CALL;
    label->is_called |= is_call;
    if (label->in_code)
        inst->target = (int32_t)label->index;
    return label->in_code || is_call || label->is_global || label->is_function ||
           fail_at(reader->error, reader->program->path, inst->line, reference->column,
                   "there is no label '%.80s' in the code", name);
}

static bool has_known_value(const Reader *reader, const Inst *inst) {
    for (unsigned i = 0; i < inst->operand_count; i++)
        if (inst->operands[i].symbol && map_get(&reader->constants, hash_string(inst->operands[i].symbol)))
            return true;
    return false;
}

static const char *spell_number(Arena *arena, const Operand *operand) {
    if (operand->flags & OPERAND_WIDE)
        return arena_printf(arena, "lit64(0x%llx)", (unsigned long long)operand->value);
    return arena_printf(arena, operand->flags & OPERAND_LITERAL ? "lit(0x%x)" : "0x%x",
                        (uint32_t)operand->value);
}

// Reads the instruction again, now that its symbols have values. It keeps the literal that it was given.
static bool reread(Reader *reader, const Reference *reference, Inst *inst) {
    Scanner scanner = reader->scanner;
    scanner.at = inst->text;
    scanner.labels = reference->opaque ? &reader->labels : NULL;
    Inst again;
    bool opaque = false;
    if (!inst_parse(reader->parser, &scanner, &again, &opaque))
        return fail_at(reader->error, reader->program->path, inst->line, reference->column, "%s",
                       scanner.problem);
    for (unsigned i = 0; i < inst->operand_count && i < again.operand_count; i++) {
        Operand *operand = &inst->operands[i];
        if (operand->kind != OPERAND_SYMBOL || again.operands[i].kind != OPERAND_INT)
            continue;
        *operand = (Operand){.kind = OPERAND_INT, .flags = operand->flags, .value = again.operands[i].value};
        inst_respell_operand(reader->arena, inst, i, spell_number(reader->scratch, operand));
    }
    return true;
}

bool resolve_references(Reader *reader) {
    VEC_EACH (boundary, &reader->boundaries)
        map_put(reader->scratch, &reader->labels, hash_string(boundary->symbol->name),
                &boundary->symbol->address);
    VEC_EACH (reference, &reader->references) {
        Inst *inst = &reader->insts.items[reference->index];
        const Operand *last = inst->operand_count ? &inst->operands[inst->operand_count - 1] : NULL;
        if (last && last->kind == OPERAND_LABEL && last->symbol) {
            if (!resolve_label(reader, reference, inst, last->symbol))
                return false;
        } else if ((reference->opaque || has_known_value(reader, inst)) && !reread(reader, reference, inst)) {
            return false;
        }
    }
    link_branches(reader->insts.items, reader->insts.count);
    return true;
}

typedef struct {
    Reader *reader;
    const int32_t *crossings; // for each index, how many branches go past the point just before it
    const Symbol *symbol;     // of the function that is open; NULL if it has no name yet
    size_t start;
} Cutter;

static const int32_t *count_crossings(const Reader *reader) {
    int32_t *counts = ARENA_ARRAY(reader->scratch, int32_t, reader->insts.count + 2);
    for (size_t i = 0; i < reader->insts.count; i++) {
        const Inst *inst = &reader->insts.items[i];
        if (inst->target != NO_INST && inst->is.form != INST_CALL) {
            bool forward = (size_t)inst->target > i;
            counts[i + 1] += forward ? 1 : -1;
            counts[inst->target + 1] += forward ? -1 : 1;
        }
    }
    for (size_t i = 1; i <= reader->insts.count; i++)
        counts[i] += counts[i - 1];
    return counts;
}

// A listing shows the padding between functions, which nothing reaches.
static size_t without_padding(const Cutter *cutter, size_t end) {
    const Inst *insts = cutter->reader->insts.items;
    size_t last = end;
    while (last > cutter->start && !cutter->crossings[last - 1] && may_be_padding(&insts[last - 1]))
        last--;
    if (last > cutter->start && stops_control(&insts[last - 1]))
        return last;
    while (end > cutter->start && insts[end - 1].is.opcode == OPC_S_CODE_END)
        end--;
    return end;
}

// Makes targets relative to the function. A jump to another function has none.
static void localise_targets(const Cutter *cutter, MachineFunction *function, const Symbol *next) {
    VEC_EACH (inst, &function->insts) {
        if (inst->target == NO_INST)
            continue;
        size_t target = (size_t)inst->target - cutter->start;
        const Operand *last = &inst->operands[inst->operand_count - 1];
        bool names_next = next && (string_equal(last->symbol, next->name) ||
                                   (cutter->reader->is_listing && last->kind != OPERAND_LABEL));
        bool inside = target < function->insts.count || (target == function->insts.count && !names_next);
        inst->target = inside ? (int32_t)target : NO_INST;
    }
}

static void describe(const Reader *reader, MachineFunction *function, const Symbol *symbol) {
    function->name = arena_strdup(reader->arena, symbol->name);
    function->kernel_descriptor = symbol->descriptor;
    function->has_ps_input_addr = symbol->has_ps_input_addr;
    function->ps_input_addr = symbol->ps_input_addr;
    function->scratch = symbol->scratch;
    function->entry = symbol->entry;
    if (symbol->descriptor)
        function->wave_size = descriptor_wave_size(symbol->descriptor);
    if (symbol->is_kernel || symbol->is_called)
        function->kind = symbol->is_kernel ? FUNCTION_KERNEL : FUNCTION_CALLABLE;
}

static void close_function(Cutter *cutter, size_t end, const Symbol *next) {
    Reader *reader = cutter->reader;
    size_t count = (reader->is_listing ? without_padding(cutter, end) : end) - cutter->start;
    if (count || (cutter->symbol && cutter->symbol->is_function)) {
        MachineFunction function = {.insts = {reader->insts.items + cutter->start, count, count}};
        localise_targets(cutter, &function, next);
        function.kind = looks_callable(&function) ? FUNCTION_CALLABLE : FUNCTION_SHADER;
        function.wave_size = reader->wave_sizes == (32 | 64) ? 0 : reader->wave_sizes;
        function.is_undeclared = !cutter->symbol || !cutter->symbol->is_function;
        if (cutter->symbol)
            describe(reader, &function, cutter->symbol);
        else
            function.name =
                cutter->start ? arena_printf(reader->arena, "line_%u", function.insts.items->line) : "main";
        VEC_PUSH(reader->arena, &reader->program->functions, function);
    }
    cutter->symbol = next;
    cutter->start = end;
}

// A label that is not declared to be a function starts one if the code before it cannot get there.
static bool starts_function(const Cutter *cutter, const Symbol *label) {
    const Symbol *open = cutter->symbol;
    if (label->index == cutter->start) // a further name for the same place
        return label->is_function ? !open || !open->is_function : !open && !label_is_local(label->name);
    if (label->is_function)
        return true;
    if (label_is_local(label->name) || cutter->crossings[label->index] ||
        (open && open->is_function && !label->is_global))
        return false;
    return label->is_global || stops_control(&cutter->reader->insts.items[label->index - 1]);
}

void cut_into_functions(Reader *reader) {
    Cutter cutter = {.reader = reader, .crossings = count_crossings(reader)};
    VEC_EACH (boundary, &reader->boundaries) {
        if (boundary->is_end ? boundary->symbol == cutter.symbol : starts_function(&cutter, boundary->symbol))
            close_function(&cutter, boundary->index, boundary->is_end ? NULL : boundary->symbol);
    }
    close_function(&cutter, reader->insts.count, NULL);
}
