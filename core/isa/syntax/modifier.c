// The named fields that follow an instruction's operands.
#include "core/isa/buffer_format.h"
#include "core/isa/syntax/operand.h"

#include "core/support/text.h"

#include <stdlib.h>

typedef enum {
    FORM_FLAG,    // no value
    FORM_NUMBER,  // name:5, to which `base` is added
    FORM_LIST,    // name:[0,1,1], with `base` bits an entry
    FORM_CHOICE,  // name:WORD, one of `choices`
    FORM_SPECIAL, // see scan_special
} Spelling;

typedef struct {
    const char *name;
    ModifierKind kind;
    Spelling form;
    int base;
    const char *choices;
} ModifierSyntax;

#define SELECTS "byte_0 byte_1 byte_2 byte_3 word_0 word_1 dword"
#define MATRIX_FORMATS "matrix_fmt_fp8 matrix_fmt_bf8 matrix_fmt_fp6 matrix_fmt_bf6 matrix_fmt_fp4"
#define SCALE_ROWS "matrix_scale_row0 matrix_scale_row1"
#define SCALE_FORMATS "matrix_scale_fmt_e8 matrix_scale_fmt_e5m3 matrix_scale_fmt_e4m3"

// clang-format off
static const ModifierSyntax syntaxes[] = {
    {"offset",          MOD_OFFSET,       FORM_SPECIAL},
    {"offset0",         MOD_OFFSET0,      FORM_NUMBER},
    {"offset1",         MOD_OFFSET1,      FORM_NUMBER},
    {"offen",           MOD_OFFEN,        FORM_FLAG, 1},
    {"idxen",           MOD_IDXEN,        FORM_FLAG, 1},
    {"addr64",          MOD_ADDR64,       FORM_FLAG, 1},
    {"glc",             MOD_GLC,          FORM_FLAG, 1},
    {"sc0",             MOD_GLC,          FORM_FLAG, 1},
    {"dlc",             MOD_DLC,          FORM_FLAG, 1},
    {"sc1",             MOD_DLC,          FORM_FLAG, 1},
    {"slc",             MOD_HINT,         FORM_FLAG, 1},
    {"nt",              MOD_HINT,         FORM_FLAG, 1},
    {"scope",           MOD_SCOPE,        FORM_CHOICE, 0, "scope_cu scope_se scope_dev scope_sys"},
    {"gds",             MOD_GDS,          FORM_FLAG, 1},
    {"lds",             MOD_LDS,          FORM_FLAG, 1},
    {"clamp",           MOD_CLAMP,        FORM_FLAG, 1},
    {"mul",             MOD_OMOD,         FORM_SPECIAL},
    {"div",             MOD_OMOD,         FORM_SPECIAL},
    {"op_sel",          MOD_OP_SEL,       FORM_LIST, 1},
    {"op_sel_hi",       MOD_OP_SEL_HI,    FORM_LIST, 1},
    {"neg_lo",          MOD_NEG_LO,       FORM_LIST, 1},
    {"neg_hi",          MOD_NEG_HI,       FORM_LIST, 1},
    {"bitop3",          MOD_BITOP3,       FORM_NUMBER},
    {"byte_sel",        MOD_BYTE_SEL,     FORM_NUMBER},
    {"scale_sel",       MOD_SCALE_SEL,    FORM_NUMBER},
    {"cbsz",            MOD_CBSZ,         FORM_NUMBER},
    {"abid",            MOD_ABID,         FORM_NUMBER},
    {"blgp",            MOD_BLGP,         FORM_NUMBER},
    {"neg",             MOD_BLGP,         FORM_LIST, 1},
    {"index_key",       MOD_INDEX_KEY,    FORM_NUMBER},
    {"matrix_a_fmt",    MOD_A_FORMAT,     FORM_CHOICE, 0, MATRIX_FORMATS},
    {"matrix_b_fmt",    MOD_B_FORMAT,     FORM_CHOICE, 0, MATRIX_FORMATS},
    {"matrix_a_scale",  MOD_A_SCALE_ROW,  FORM_CHOICE, 0, SCALE_ROWS},
    {"matrix_b_scale",  MOD_B_SCALE_ROW,  FORM_CHOICE, 0, SCALE_ROWS},
    {"matrix_a_scale_fmt", MOD_A_SCALE_FORMAT, FORM_CHOICE, 0, SCALE_FORMATS},
    {"matrix_b_scale_fmt", MOD_B_SCALE_FORMAT, FORM_CHOICE, 0, SCALE_FORMATS},
    {"quad_perm",       MOD_DPP_CTRL,     FORM_LIST, 2},
    {"row_shl",         MOD_DPP_CTRL,     FORM_NUMBER, 0x100},
    {"row_shr",         MOD_DPP_CTRL,     FORM_NUMBER, 0x110},
    {"row_ror",         MOD_DPP_CTRL,     FORM_NUMBER, 0x120},
    {"wave_shl",        MOD_DPP_CTRL,     FORM_NUMBER, 0x130 - 1},
    {"wave_rol",        MOD_DPP_CTRL,     FORM_NUMBER, 0x134 - 1},
    {"wave_shr",        MOD_DPP_CTRL,     FORM_NUMBER, 0x138 - 1},
    {"wave_ror",        MOD_DPP_CTRL,     FORM_NUMBER, 0x13c - 1},
    {"row_mirror",      MOD_DPP_CTRL,     FORM_FLAG,   0x140},
    {"row_half_mirror", MOD_DPP_CTRL,     FORM_FLAG,   0x141},
    {"row_bcast",       MOD_DPP_CTRL,     FORM_SPECIAL},
    {"row_share",       MOD_DPP_CTRL,     FORM_NUMBER, 0x150},
    {"row_newbcast",    MOD_DPP_CTRL,     FORM_NUMBER, 0x150},
    {"row_xmask",       MOD_DPP_CTRL,     FORM_NUMBER, 0x160},
    {"dpp8",            MOD_DPP8,         FORM_LIST, 3},
    {"row_mask",        MOD_ROW_MASK,     FORM_NUMBER},
    {"bank_mask",       MOD_BANK_MASK,    FORM_NUMBER},
    {"bound_ctrl",      MOD_BOUND_CTRL,   FORM_SPECIAL},
    {"fi",              MOD_FI,           FORM_NUMBER},
    {"dst_sel",         MOD_DST_SEL,      FORM_CHOICE, 0, SELECTS},
    {"dst_unused",      MOD_DST_UNUSED,   FORM_CHOICE, 0, "unused_pad unused_sext unused_preserve"},
    {"src0_sel",        MOD_SRC0_SEL,     FORM_CHOICE, 0, SELECTS},
    {"src1_sel",        MOD_SRC1_SEL,     FORM_CHOICE, 0, SELECTS},
    {"done",            MOD_DONE,         FORM_FLAG, 1},
    {"vm",              MOD_VM,           FORM_FLAG, 1},
    {"compr",           MOD_COMPR,        FORM_FLAG, 1},
    {"wait_exp",        MOD_WAIT_EXP,     FORM_NUMBER},
    {"wait_vdst",       MOD_WAIT_VDST,    FORM_NUMBER},
    {"wait_va_vdst",    MOD_WAIT_VDST,    FORM_NUMBER},
    {"wait_vm_vsrc",    MOD_WAIT_VM_VSRC, FORM_NUMBER},
    {"scale_offset",    MOD_SCALE_OFFSET, FORM_FLAG, 1},
    {"dmask",           MOD_DMASK,        FORM_NUMBER},
    {"dim",             MOD_DIM,          FORM_SPECIAL},
    {"unorm",           MOD_UNORM,        FORM_FLAG, 1},
    {"da",              MOD_DA,           FORM_FLAG, 1},
    {"a16",             MOD_A16,          FORM_FLAG, 1},
    {"d16",             MOD_D16,          FORM_FLAG, 1},
    {"tfe",             MOD_TFE,          FORM_FLAG, 1},
    {"high",            MOD_HIGH,         FORM_FLAG, 1},
};
// clang-format on

static const char cache_policies[] = "scc nv cfs matrix_a_reuse matrix_b_reuse noglc "
                                     "noslc nodlc noscc nosc0 nosc1 nont nogds lwe";
static const char unmodelled[] = "r128 swz row_en";

void modifier_set(ModifierList *list, ModifierKind kind, int64_t value) {
    size_t index = 0;
    while (index < list->count && list->items[index].kind != kind)
        index++;
    list->items[index] = (Modifier){kind, (int32_t)value};
    list->count += index == list->count;
}

static bool scan_list(Scanner *scanner, int bits, int64_t *value) {
    if (!scan_expect(scanner, '['))
        return false;
    int shift = 0;
    do {
        int64_t entry;
        if (!scan_integer_between(scanner, 0, (1 << bits) - 1, &entry))
            return false;
        *value |= entry << shift;
        shift += bits;
    } while (shift < 8 * bits && scan_take(scanner, ','));
    return scan_expect(scanner, ']');
}

static bool scan_choice(Scanner *scanner, const char *choices, int64_t *value) {
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    *value = word_index(choices, word.text);
    if (*value >= 0)
        return true;
    scanner->at = start;
    return scan_fail(scanner, "expected one of: %s", choices);
}

// th:TH_LOAD_NT and the like. That of an atomic also says whether it returns its result.
static bool scan_hint(Scanner *scanner, ModifierList *list) {
    static const char *const names[] = {
        "th_load_rt th_store_rt th_atomic_return",
        "th_load_nt th_store_nt",
        "th_load_ht th_store_ht th_atomic_nt th_atomic_nt_return",
        "th_load_lu th_load_bypass th_store_wb th_store_rt_wb th_store_bypass",
        "th_load_nt_rt th_store_nt_rt th_atomic_cascade_rt",
        "th_load_rt_nt th_store_rt_nt",
        "th_load_nt_ht th_store_nt_ht th_atomic_cascade_nt",
        "th_store_nt_wb"};
    Word word;
    scan_take(scanner, ':');
    scan_word(scanner, &word);
    const char *digits = strstr(word.text, "0x"); // of one that has no name
    int64_t number = digits ? strtol(digits, NULL, 16) : 0,
            returns = starts_with(word.text, "th_atomic") & number;
    if (strstr(word.text, "_return") || returns)
        modifier_set(list, MOD_GLC, 1);
    if (number - returns)
        modifier_set(list, MOD_HINT, number - returns);
    for (size_t hint = 1; hint < COUNT_OF(names); hint++)
        if (word_index(names[hint], word.text) >= 0)
            modifier_set(list, MOD_HINT, (int64_t)hint);
    return word.text[0] || scan_fail(scanner, "expected a temporal hint");
}

static bool scan_dimension(Scanner *scanner, int64_t *value) {
    Word word;
    scan_word(scanner, &word);
    const char *name = after_prefix(word.text, "sq_rsrc_img_");
    *value = word_index("1d 2d 3d cube 1d_array 2d_array 2d_msaa 2d_msaa_array", name ? name : word.text);
    return *value >= 0 || scan_fail(scanner, "expected a dimension");
}

static bool scan_special(Scanner *scanner, const ModifierSyntax *syntax, int64_t *value) {
    if (syntax->kind == MOD_DIM)
        return scan_dimension(scanner, value);
    if (syntax->kind == MOD_OFFSET && scan_call(scanner, "swizzle"))
        return scan_swizzle(scanner, value);
    if (!scan_integer_between(scanner, INT32_MIN, UINT32_MAX, value))
        return false;
    if (syntax->kind == MOD_BOUND_CTRL) { // releases up to 12 print the set bit as 0
        *value = 1;
    } else if (syntax->kind == MOD_DPP_CTRL) {
        if (*value != 15 && *value != 31)
            return scan_fail(scanner, "row_bcast takes 15 or 31");
        *value = *value == 15 ? 0x142 : 0x143;
    } else if (syntax->kind == MOD_OMOD) {
        bool divides = syntax->name[0] == 'd';
        if (*value != 1 && *value != 2 && (divides || *value != 4))
            return scan_fail(scanner, "the output modifiers are mul:2, mul:4 and div:2");
        *value = divides && *value == 2 ? 3 : *value / 2;
    }
    return true;
}

static bool scan_value(Scanner *scanner, const ModifierSyntax *syntax, int64_t *value) {
    if (syntax->form == FORM_LIST)
        return scan_list(scanner, syntax->base, value);
    if (syntax->form == FORM_CHOICE && syntax->kind >= MOD_A_FORMAT && syntax->kind <= MOD_B_SCALE_FORMAT &&
        !is_letter(scan_peek(scanner)))
        return scan_integer_between(scanner, 0, 7, value);
    if (syntax->form == FORM_CHOICE)
        return scan_choice(scanner, syntax->choices, value);
    if (syntax->form == FORM_SPECIAL)
        return scan_special(scanner, syntax, value);
    if (!scan_integer_between(scanner, 0, UINT16_MAX, value))
        return false;
    *value += syntax->base;
    return true;
}

static bool scan_kept(Scanner *scanner, const ModifierSyntax *syntax, ModifierList *list) {
    int64_t value = syntax->form == FORM_FLAG ? syntax->base : 0;
    if (syntax->form != FORM_FLAG && !(scan_expect(scanner, ':') && scan_value(scanner, syntax, &value)))
        return false;
    if (value || (syntax->kind != MOD_OMOD && syntax->kind != MOD_FI))
        modifier_set(list, syntax->kind, value);
    return true;
}

static bool skip_value(Scanner *scanner) {
    Value unused;
    if (!scan_take(scanner, ':'))
        return true;
    return scan_take(scanner, '[') ? scan_skip_brackets(scanner) : scan_expression(scanner, &unused);
}

// format:[NAME,NAME], format:5, or the older dfmt:4 and nfmt:7, each of which is a part of the code.
static bool scan_format(Scanner *scanner, const Word *key, ModifierList *list) {
    unsigned code = DEFAULT_BUFFER_FORMAT;
    for (size_t i = 0; i < list->count; i++)
        code = list->items[i].kind == MOD_FORMAT ? (unsigned)list->items[i].value : code;
    scan_take(scanner, ':');
    if (scan_take(scanner, '[')) {
        do {
            Word name;
            scan_word(scanner, &name);
            list->unmodelled |= !buffer_format_named(scanner->chip, name.text, &code);
        } while (scan_take(scanner, ','));
        modifier_set(list, MOD_FORMAT, code);
        return scan_expect(scanner, ']');
    }
    int64_t value;
    bool is_whole = word_is(key, "format");
    if (!scan_integer_between(scanner, 0, BUFFER_FORMAT_CODES - 1, &value))
        return false;
    list->unmodelled |= !is_whole && scanner->chip->generation >= GFX10_1;
    modifier_set(list, MOD_FORMAT,
                 is_whole               ? value
                 : word_is(key, "dfmt") ? (code & ~15U) | value
                                        : code % 16 | value << 4);
    return true;
}

ScanResult scan_modifier(Scanner *scanner, ModifierList *list) {
    if (!is_letter(scan_peek(scanner)))
        return SCAN_ABSENT;
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    char next = scan_peek(scanner);
    bool has_value = next == ':' && scanner->at[1] != ':';
    if (next != '@' && next != '(') {
        for (size_t i = 0; i < COUNT_OF(syntaxes); i++)
            if (word_is(&word, syntaxes[i].name) && has_value == (syntaxes[i].form != FORM_FLAG))
                return found_if(scan_kept(scanner, &syntaxes[i], list));
        if (has_value && word_is(&word, "th"))
            return found_if(scan_hint(scanner, list));
        if (has_value && word_index("format dfmt nfmt", word.text) >= 0)
            return found_if(scan_format(scanner, &word, list));
        bool changes_result = word_index(unmodelled, word.text) >= 0;
        list->unmodelled |= changes_result;
        if (changes_result || word_index(cache_policies, word.text) >= 0)
            return found_if(skip_value(scanner));
    }
    scanner->at = start;
    return has_value ? found_if(scan_fail(scanner, "unknown modifier '%s'", word.text)) : SCAN_ABSENT;
}
