#include "core/isa/description.h"

#include "core/support/text.h"

#include <string.h>

#define ROW(id, spellings, result, a, b, c, properties) \
    {id,                                                \
     spellings,                                         \
     (Properties)(properties),                          \
     (Uint128)(properties) >> 64,                       \
     AS_##result,                                       \
     {AS_##a, AS_##b, AS_##c}},

static const InstRow rows[OPC_COUNT] = {
    {.spellings = ""},
#define OP(id, spellings, result, a, b, c, properties, meaning) \
    ROW(#id, spellings, result, a, b, c, properties)
#include "core/isa/opcodes/all.def"
#undef OP
};

static const InstRow rows_without_meaning[] = {
#define OP(...)
#define KNOWN(...) ROW(NULL, __VA_ARGS__)
#include "core/isa/opcodes/all.def"
#undef OP
};

// What the start of a mnemonic says. The first that matches counts.
// clang-format off
static const struct {
    const char *start;
    Family family;
    Properties properties;
    InstForm form;
} prefixes[] = {
    {"v_dual_",                         FAMILY_VALU,    IS_DUAL},
    {"v_cmp{x,sx}_",                    FAMILY_VALU,    WRITES_EXEC, INST_CMPX},
    {"v_cmp",                           FAMILY_VALU,    PLAIN,       INST_CMP},
    {"v_s_",                            FAMILY_VALU,    SCALAR_RESULT | IS_LONG},
    {"v_",                              FAMILY_VALU},
    {"s_buffer_",                       FAMILY_SMEM,    SCALAR_BUFFER},
    {"s_{load,store,atomic,scratch}_",  FAMILY_SMEM},
    {"s_{mem,get_waveid,dcache,gl1,atc,prefetch}", FAMILY_SMEM},
    {"s_",                              FAMILY_SALU},
    {"{lds,ds}_{param,direct}_load",    FAMILY_LDSDIR},
    {"ds_",                             FAMILY_DS},
    {"{,t}buffer_",                     FAMILY_BUFFER},
    {"image_",                          FAMILY_IMAGE},
    {"flat_",                           FAMILY_FLAT},
    {"{global,cluster,tensor}_",        FAMILY_GLOBAL},
    {"scratch_",                        FAMILY_SCRATCH},
    {"exp",                             FAMILY_EXP},
};
// clang-format on

const InstRow *opcode_row(Opcode opcode) {
    INVARIANT(opcode < OPC_COUNT);
    return &rows[opcode];
}

typedef struct {
    Generation generation;
    bool whole; // or else the pattern need only match the start of the name
} Matching;

// One pattern, which ends at a space. all.def describes the language.
static bool matches(const char *pattern, const char *name, Matching how) {
    while (*pattern == *name && *name)
        pattern++, name++;
    if (*pattern == '<' || *pattern == '>')
        return !*name && (*pattern == '<') == (how.generation < GFX9);
    if (*pattern != '{')
        return (!*pattern || *pattern == ' ') && (!*name || !how.whole);
    const char *rest = strchr(pattern, '}') + 1;
    for (const char *choice = pattern + 1; choice < rest; choice++) {
        const char *at = name;
        for (; *choice != ',' && *choice != '}'; choice++)
            at = at && *at == *choice ? at + 1 : NULL;
        if (at && matches(rest, at, how))
            return true;
    }
    return false;
}

// Most patterns differ from the name within their first three characters.
static bool may_match(const char *pattern, const char *name) {
    for (int i = 0; i < 3 && pattern[i] != '{'; i++)
        if (pattern[i] != name[i])
            return false;
    return true;
}

static const InstRow *find_row(const InstRow *table, size_t count, const char *mnemonic,
                               Generation generation) {
    for (const InstRow *row = table; row < table + count; row++)
        for (const char *pattern = row->spellings; *pattern; pattern += *pattern == ' ') {
            if (may_match(pattern, mnemonic) && matches(pattern, mnemonic, (Matching){generation, true}))
                return row;
            pattern = strchrnul(pattern, ' ');
        }
    return NULL;
}

// From the word between a compare's second and third underscores.
static uint8_t condition_of(const char *mnemonic) {
    // Indexed by the set of orders, which is also how the hardware numbers them.
    static const char *const names[] = {"f_", "lt_",  "eq_",  "le_",  "gt_",  "{lg,ne}_", "ge_",  "o_",
                                        "u_", "nge_", "nlg_", "ngt_", "nle_", "neq_",     "nlt_", "{tru,t}_"};
    const char *word = strchr(mnemonic + strlen("v_"), '_') + 1;
    uint8_t orders = 0;
    while (!matches(names[orders], word, (Matching){0}))
        orders++;
    return orders;
}

static Properties implied_properties(const Description *description, const char *mnemonic,
                                     Generation generation) {
    Properties given = description->properties, implied = 0;
    bool needs_vop3 = row_printed_sources(description->row) == MAX_SOURCES ||
                      (given & (IS_PACKED | ACCUMULATES)) == IS_PACKED;
    if ((needs_vop3 && !(given & (LITERAL_SECOND | LITERAL_THIRD))) ||
        (given & LONG_FROM_GFX8 && generation >= GFX8) || (given & LONG_FROM_GFX10 && generation >= GFX10_1))
        implied |= description->family == FAMILY_VALU ? IS_LONG : 0;
    if (given & IS_ATOMIC && description->family == FAMILY_DS && strstr(mnemonic, "_rtn_"))
        implied |= RETURNS_OLD;
    implied |= given & IS_INDEXED ? READS_M0 : 0;
    implied |= given & ENDS_IN_LABEL ? ENDS_IN_FIELD : 0;
    return implied | (given & (SAVES_EXEC | UPDATES_EXEC) ? TESTS_RESULT : 0);
}

Description describe_mnemonic(const char *mnemonic, Generation generation) {
    if (strpbrk(mnemonic, "{ <>"))
        return (Description){&rows[OPC_UNKNOWN]};
    const InstRow *row = find_row(rows, OPC_COUNT, mnemonic, generation);
    Opcode opcode = row ? (Opcode)(row - rows) : OPC_UNKNOWN;
    if (!row)
        row = find_row(rows_without_meaning, COUNT_OF(rows_without_meaning), mnemonic, generation);
    if (!row)
        return (Description){&rows[OPC_UNKNOWN]};
    size_t i = 0;
    while (!matches(prefixes[i].start, mnemonic, (Matching){generation})) {
        i++;
        INVARIANT(i < COUNT_OF(prefixes));
    }
    Description description = {row,
                               opcode,
                               row->properties & IS_SOPP ? FAMILY_SOPP : prefixes[i].family,
                               row->form ? row->form : prefixes[i].form,
                               row->properties | prefixes[i].properties,
                               row->properties & HAS_CONDITION ? condition_of(mnemonic) : 0};
    description.properties |= implied_properties(&description, mnemonic, generation);
    return description;
}

unsigned row_printed_sources(const InstRow *row) {
    unsigned count = 0;
    while (count < MAX_SOURCES && row->sources[count] != AS_NO)
        count++;
    return count - (count && row->properties & (ACCUMULATES | SAVES_EXEC | UPDATES_EXEC));
}

unsigned operand_type_bits(OperandType type) {
    return type >= AS_U64 ? 64 : type >= AS_U32 ? 32 : type >= AS_U16 ? 16 : 0;
}

bool operand_type_is_float(OperandType type) {
    return type == AS_F16 || type == AS_BF16 || type == AS_F32 || type == AS_F64;
}
