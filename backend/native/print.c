// Prints instructions as assembly, by the templates of ops.def. Before allocation, %s3 and %v3 are virtual.
#include "backend/native/passes.h"

#include <inttypes.h>
#include <string.h>

// clang-format off
static const struct {
    MirOp op;
    Generation first, last;
    const char *template;
} respellings[] = {
    {M_V_ADD,         GFX10_1, GFX10_3, "v_add_nc_u32%e %d, %0, %1"},
    {M_V_SUB,         GFX10_1, GFX10_3, "v_sub_nc_u32%e %d, %0, %1"},
    {M_V_SUBREV,      GFX10_1, GFX10_3, "v_subrev_nc_u32%e %d, %0, %1"},
    {M_V_ADD_CO,      GFX6,    GFX7,    "v_add_i32%e %d, %c, %0, %1"},
    {M_V_ADD_CO,      GFX8,    GFX8,    "v_add_u32%e %d, %c, %0, %1"},
    {M_V_ADD_CO,      GFX10_1, GFX10_3, "v_add_co_u32 %d, %c, %0, %1"},
    {M_V_SUB_CO,      GFX6,    GFX7,    "v_sub_i32%e %d, %c, %0, %1"},
    {M_V_SUB_CO,      GFX8,    GFX8,    "v_sub_u32%e %d, %c, %0, %1"},
    {M_V_SUB_CO,      GFX10_1, GFX10_3, "v_sub_co_u32 %d, %c, %0, %1"},
    {M_V_SUBREV_CO,   GFX6,    GFX7,    "v_subrev_i32%e %d, %c, %0, %1"},
    {M_V_SUBREV_CO,   GFX8,    GFX8,    "v_subrev_u32%e %d, %c, %0, %1"},
    {M_V_SUBREV_CO,   GFX10_1, GFX10_3, "v_subrev_co_u32 %d, %c, %0, %1"},
    {M_V_ADDC,        GFX6,    GFX8,    "v_addc_u32%e %d, %c, %0, %1, %2"},
    {M_V_ADDC,        GFX10_1, GFX10_3, "v_add_co_ci_u32%e %d, %c, %0, %1, %2"},
    {M_V_SUBB,        GFX6,    GFX8,    "v_subb_u32%e %d, %c, %0, %1, %2"},
    {M_V_SUBB,        GFX10_1, GFX10_3, "v_sub_co_ci_u32%e %d, %c, %0, %1, %2"},
    {M_V_CMPX,        GFX10_1, GFX10_3, "v_cmpx_%p%e %0, %1"},
    {M_V_LSHLREV_64,  GFX6,    GFX7,    "v_lshl_b64 %d, %1, %0"},
    {M_V_LSHRREV_64,  GFX6,    GFX7,    "v_lshr_b64 %d, %1, %0"},
    {M_V_ASHRREV_64,  GFX6,    GFX7,    "v_ashr_i64 %d, %1, %0"},
    {M_INVALIDATE_L1, GFX10_1, GFX10_3, "buffer_gl1_inv"},
};

static const struct {
    const char *global, *lds;
} atomic_names[] = {
    [RMW_XCHG] = {"swap", "wrxchg_rtn_b32"},
    [RMW_ADD]  = {"add",  "add_rtn_u32"}, [RMW_SUB]  = {"sub",  "sub_rtn_u32"},
    [RMW_AND]  = {"and",  "and_rtn_b32"}, [RMW_OR]   = {"or",   "or_rtn_b32"}, [RMW_XOR] = {"xor", "xor_rtn_b32"},
    [RMW_MAX]  = {"smax", "max_rtn_i32"}, [RMW_MIN]  = {"smin", "min_rtn_i32"},
    [RMW_UMAX] = {"umax", "max_rtn_u32"}, [RMW_UMIN] = {"umin", "min_rtn_u32"},
};

// The messages that take no operation.
static const struct {
    const char *name;
    Generation first, last;
} plain_messages[16] = {
    [1]  = {"MSG_INTERRUPT",       GFX6,    GFX10_3},
    [4]  = {"MSG_SAVEWAVE",        GFX8,    GFX10_3},
    [5]  = {"MSG_STALL_WAVE_GEN",  GFX9,    GFX10_3},
    [6]  = {"MSG_HALT_WAVES",      GFX9,    GFX10_3},
    [7]  = {"MSG_ORDERED_PS_DONE", GFX9,    GFX10_3},
    [9]  = {"MSG_GS_ALLOC_REQ",    GFX9,    GFX10_3},
    [10] = {"MSG_GET_DOORBELL",    GFX9,    GFX10_3},
    [11] = {"MSG_GET_DDID",        GFX10_1, GFX10_3},
};
// clang-format on

// Registers and small numbers are most of the text, and printf is slow.
static void print_number(Text *text, const char *prefix, unsigned number) {
    char digits[12], *first = digits + sizeof digits;
    do
        *--first = (char)('0' + number % 10);
    while (number /= 10);
    text_add(text, prefix);
    text_add_bytes(text, first, digits + sizeof digits - first);
}

static void print_physical(Text *text, Ref ref) {
    unsigned pair = ref.reg & ~1U, number = ref.reg % REG_VGPR;
    if (ref.reg == REG_M0) {
        text_add(text, "m0");
    } else if (pair == REG_VCC || pair == REG_EXEC) {
        text_add(text, pair == REG_VCC ? "vcc" : "exec");
        text_add(text, ref.size == 2 ? "" : ref.reg == pair ? "_lo" : "_hi");
    } else if (ref.size == 1) {
        print_number(text, ref.vector ? "v" : "s", number);
    } else {
        print_number(text, ref.vector ? "v[" : "s[", number);
        print_number(text, ":", number + ref.size - 1);
        text_add_char(text, ']');
    }
}

static void print_ref(Text *text, const MirFunction *mir, Ref ref) {
    if (ref.kind == REF_PHYSICAL) {
        print_physical(text, ref);
    } else if (ref.kind == REF_VIRTUAL) {
        const Virtual *virtual = mir_virtual_of(mir, ref);
        print_number(text, ref.vector ? "%v" : "%s", ref.reg);
        if (ref.size != virtual->size)
            text_printf(text, ref.size == 1 ? "[%d]" : "[%d:%d]", ref.part, ref.part + ref.size - 1);
        if (virtual->fixed != NO_REGISTER) {
            text_add_char(text, '=');
            print_physical(text, ref_physical(virtual->fixed + ref.part, ref.size));
        }
    } else if (ref.kind != REF_CONSTANT) {
        text_add(text, ref.kind == REF_SYMBOL ? ref.symbol : "off");
    } else if (ref_is_literal(ref)) {
        text_printf(text, "0x%" PRIx32, (uint32_t)ref.value);
    } else if (ref_inline_float(ref)) {
        text_add(text, ref_inline_float(ref));
    } else {
        print_number(text, ref.value < 0 ? "-" : "", (unsigned)(ref.value < 0 ? -ref.value : ref.value));
    }
}

static bool is_vcc(const MirFunction *mir, Ref ref) {
    return (ref.kind == REF_VIRTUAL ? mir_virtual_of(mir, ref)->fixed : (int)ref.reg) == REG_VCC;
}

static bool fits_short_encoding(const MirFunction *mir, const MirInst *inst) {
    return (inst->src[1].kind == REF_NONE || inst->src[1].vector) &&
           (inst->src[2].kind == REF_NONE || is_vcc(mir, inst->src[2])) &&
           (inst->op != M_V_CMP || is_vcc(mir, inst->dst[0]));
}

static void print_predicate(Text *text, const MirInst *inst) {
    static const char *const floats[] = {"f", "eq",  "gt",  "ge",  "lt",  "le",  "lg",  "o",
                                         "u", "nlg", "nle", "nlt", "nge", "ngt", "neq", "tru"};
    static const char *const integers[] = {"eq_u", "ne_u", "gt_u", "ge_u", "lt_u",
                                           "le_u", "gt_i", "ge_i", "lt_i", "le_i"};
    if (inst->imm <= FCMP_TRUE) {
        text_add(text, floats[inst->imm]);
        text_add(text, "_f");
    } else {
        text_add(text, inst->op == M_S_CMP && inst->imm == ICMP_NE ? "lg_u" : integers[inst->imm - ICMP_EQ]);
    }
    text_add(text, inst->src[0].size == 2 ? "64" : "32");
}

static void print_message(Text *text, Generation generation, unsigned message) {
    static const char *const gs_operations[] = {"GS_OP_NOP", "GS_OP_CUT", "GS_OP_EMIT", "GS_OP_EMIT_CUT"};
    unsigned id = message & 15, operation = message >> 4 & 15, stream = message >> 8;
    if (message == id && plain_messages[id].name && plain_messages[id].first <= generation &&
        generation <= plain_messages[id].last)
        text_printf(text, "sendmsg(%s)", plain_messages[id].name);
    else if (message == 3)
        text_add(text, "sendmsg(MSG_GS_DONE, GS_OP_NOP)");
    else if ((id == 2 || id == 3) && operation >= 1 && operation <= 3 && stream <= 3)
        text_printf(text, "sendmsg(%s, %s, %u)", id == 2 ? "MSG_GS" : "MSG_GS_DONE", gs_operations[operation],
                    stream);
    else if (operation <= 7 && stream <= 3)
        text_printf(text, "sendmsg(%u, %u, %u)", id, operation, stream);
    else
        print_number(text, "", message);
}

static void print_counters(Text *text, int32_t counts) {
    static const char *const names[] = {" vmcnt(", " expcnt(", " lgkmcnt("};
    for (unsigned counter = 0; counter < COUNT_OF(names); counter++, counts >>= 8)
        if (counts & 0xff) {
            print_number(text, names[counter], (counts & 0xff) - 1);
            text_add_char(text, ')');
        }
}

static void print_export_target(Text *text, unsigned target) {
    if (target == 8 || target == EXPORT_NULL)
        text_add(text, target == 8 ? "mrtz" : "null");
    else
        print_number(text,
                     target < 8    ? "mrt"
                     : target < 32 ? "pos"
                                   : "param",
                     target < 32 ? target % 12 : target - 32);
}

static void print_offset(Text *text, const MirInst *inst) {
    if (inst->src[3].kind != REF_NONE && inst->src[0].kind != REF_NONE)
        text_add(text, " addr64");
    if (inst->imm && inst->op != M_BUFFER_ATOMIC)
        print_number(text, " offset:", inst->imm);
}

static void print_suffix(Text *text, const MirFunction *mir, const MirInst *inst, char field) {
    unsigned data_size = inst->dst[0].kind != REF_NONE ? inst->dst[0].size : inst->src[1].size;
    if (field == 'b')
        text_add(text, data_size == 2 ? "64" : "32");
    else if (field == 'w' && data_size > 1)
        print_number(text, "x", data_size);
    else if (field == 'e')
        text_add(text, fits_short_encoding(mir, inst) ? "_e32" : "_e64");
    else if (field == 'p')
        print_predicate(text, inst);
    else if (field == 'a')
        text_add(text, mir_is(inst, LDS) ? atomic_names[inst->imm].lds : atomic_names[inst->imm].global);
}

static void print_field(Text *text, const MirFunction *mir, const MirInst *inst, char field,
                        unsigned number) {
    if (field >= '0' && field <= '3')
        print_ref(text, mir, inst->src[field - '0']);
    else if (field == 'd' || field == 'c')
        print_ref(text, mir, inst->dst[field == 'c']);
    else if (field == 'i')
        text_printf(text, inst->op == M_S_LOAD || inst->imm > 64 ? "0x%x" : "%u", (unsigned)inst->imm);
    else if (field == 'l')
        text_printf(text, ".LBB%u_%u", number, inst->label->id + 1);
    else if (field == 'm')
        print_message(text, mir->generation, inst->imm);
    else if (field == 'o')
        print_offset(text, inst);
    else if (field == 't')
        print_counters(text, inst->imm);
    else if (field == 'x')
        print_export_target(text, inst->imm & EXPORT_TARGET);
    else if (field == 'f')
        text_printf(text, "%s%s", inst->imm & EXPORT_DONE ? " done" : "",
                    inst->imm & EXPORT_VALID_MASK ? " vm" : "");
    else
        print_suffix(text, mir, inst, field);
}

void mir_print_inst(Text *text, const MirFunction *mir, const MirInst *inst, unsigned number) {
    const char *template = mir_op_info(inst->op)->template;
    for (size_t i = 0; i < COUNT_OF(respellings); i++)
        if (respellings[i].op == inst->op && respellings[i].first <= mir->generation &&
            mir->generation <= respellings[i].last)
            template = respellings[i].template;
    for (const char *field; (field = strchr(template, '%')); template = field + 2) {
        text_add_bytes(text, template, field - template);
        print_field(text, mir, inst, field[1], number);
    }
    text_add(text, template);
    if (inst->m0.kind != REF_NONE && inst->m0.kind != REF_PHYSICAL) {
        text_add(text, " ; with m0 = ");
        print_ref(text, mir, inst->m0);
    }
}

void mir_print(Text *text, const MirFunction *mir, unsigned number) {
    MIR_EACH(inst, mir) {
        if (inst->op != M_LABEL && inst->op != M_ENTER)
            text_add_char(text, '\t');
        mir_print_inst(text, mir, inst, number);
        text_add_char(text, '\n');
    }
}
