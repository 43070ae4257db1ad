#include "core/isa/opcode.h"

#include "core/support/hash.h"
#include "core/support/map.h"
#include "core/support/text.h"

#include <string.h>

enum { MAX_MNEMONIC = 64 };

static const OpcodeInfo rows[OPC_COUNT] = {
    {.spellings = ""},
#define OP(id, spellings, result, a, b, c, traits, meaning) \
    {spellings, traits, AS_##result, {AS_##a, AS_##b, AS_##c}},
#include "core/isa/opcodes/all.def"
#undef OP
};

const OpcodeInfo *opcode_info(Opcode opcode) {
    INVARIANT(opcode < OPC_COUNT);
    return &rows[opcode];
}

struct OpcodeIndex {
    Map rows_by_spelling;
};

OpcodeIndex *opcode_index_new(Arena *arena) {
    OpcodeIndex *index = ARENA_NEW(arena, OpcodeIndex);
    for (const OpcodeInfo *row = rows; row < rows + OPC_COUNT; row++) {
        for (const char *word = row->spellings; *word; word += *word == ' ') {
            size_t length = (size_t)(strchrnul(word, ' ') - word);
            map_put(arena, &index->rows_by_spelling, hash_bytes(word, length), (void *)row);
            word += length;
        }
    }
    return index;
}

// The word between a compare's second and third underscores.
static const char *condition_word(const char *mnemonic, size_t *length) {
    if (!mnemonic[0] || !starts_with(mnemonic + 1, "_cmp"))
        return NULL;
    const char *before = strchr(mnemonic + 2, '_');
    if (!before)
        return NULL;
    *length = strcspn(before + 1, "_");
    return before + 1;
}

int opcode_condition(const char *mnemonic) {
    // Indexed by the set of orders, which is also how the hardware numbers them.
    static const char *const names[][2] = {
        {"f"}, {"lt"},  {"eq"},  {"le"},  {"gt"},  {"lg", "ne"}, {"ge"},  {"o"},
        {"u"}, {"nge"}, {"nlg"}, {"ngt"}, {"nle"}, {"neq"},      {"nlt"}, {"tru", "t"},
    };
    size_t length = 0;
    const char *word = condition_word(mnemonic, &length);
    for (int orders = 0; word && orders < (int)COUNT_OF(names); orders++)
        for (int i = 0; i < 2 && names[orders][i]; i++)
            if (strncmp(names[orders][i], word, length) == 0 && !names[orders][i][length])
                return orders;
    return -1;
}

static Opcode find_spelling(const OpcodeIndex *index, const char *spelling) {
    const OpcodeInfo *row = map_get(&index->rows_by_spelling, hash_string(spelling));
    return row ? (Opcode)(row - rows) : OPC_UNKNOWN;
}

static Opcode find_joined(const OpcodeIndex *index, const char *head, const char *tail) {
    char spelling[2 * MAX_MNEMONIC];
    stpcpy(stpcpy(spelling, head), tail);
    return find_spelling(index, spelling);
}

// Finds `mnemonic` with the `length` characters at `part` replaced.
static Opcode find_edited(const OpcodeIndex *index, const char *mnemonic, const char *part, size_t length,
                          const char *replacement) {
    char head[MAX_MNEMONIC + 1];
    stpcpy(mempcpy(head, mnemonic, (size_t)(part - mnemonic)), replacement);
    return find_joined(index, head, part + length);
}

static Opcode find_compare(const OpcodeIndex *index, const char *mnemonic) {
    size_t length = 0;
    const char *word = condition_word(mnemonic, &length);
    return word && opcode_condition(mnemonic) >= 0 ? find_edited(index, mnemonic, word, length, "?")
                                                   : OPC_UNKNOWN;
}

static Opcode find_returning(const OpcodeIndex *index, const char *mnemonic) {
    const char *mark = strstr(mnemonic, "_rtn_");
    return mark ? find_edited(index, mnemonic, mark, strlen("_rtn"), "") : OPC_UNKNOWN;
}

Opcode opcode_find(const OpcodeIndex *index, const char *mnemonic, const Chip *chip) {
    static const char *const rewrites[][2] = {
        {"v_dual_", "v_"}, {"flat_", "*_"},     {"global_", "*_"},      {"scratch_", "*_"},
        {"buffer_", "*_"}, {"s_buffer_", "*_"}, {"s_load_", "*_load_"},
    };
    if (strlen(mnemonic) >= MAX_MNEMONIC || strpbrk(mnemonic, "*?<>"))
        return OPC_UNKNOWN;
    Opcode opcode = find_spelling(index, mnemonic);
    if (!opcode)
        opcode = find_compare(index, mnemonic);
    if (!opcode && starts_with(mnemonic, "ds_"))
        opcode = find_returning(index, mnemonic);
    for (size_t i = 0; !opcode && i < COUNT_OF(rewrites); i++)
        if (starts_with(mnemonic, rewrites[i][0]))
            opcode = find_joined(index, rewrites[i][1], mnemonic + strlen(rewrites[i][0]));
    return opcode ? opcode : find_joined(index, mnemonic, chip->generation < GFX9 ? "<9" : ">8");
}

OperandType opcode_source_type(Opcode opcode, unsigned source) {
    const OpcodeInfo *info = opcode_info(opcode);
    bool is_memory = info->traits & (TRAIT_LOAD | TRAIT_STORE | TRAIT_ATOMIC);
    return source < MAX_SOURCES && !is_memory ? info->sources[source] : AS_NO;
}

unsigned operand_type_bits(OperandType type) {
    return type >= AS_U64 ? 64 : type >= AS_U32 ? 32 : type >= AS_U16 ? 16 : 0;
}

bool operand_type_is_float(OperandType type) {
    return type == AS_F16 || type == AS_F32 || type == AS_F64;
}
