// Immediates that are spelled with names, and their encoding on each generation.
#include "core/isa/syntax/operand.h"

#include "core/support/text.h"

// A counter in an immediate. gfx9 and gfx10 keep two more bits of vmcnt apart, at `high_shift`.
typedef struct {
    const char *name;
    Generation first, last;
    uint8_t shift, width, high_shift;
} CounterField;

// clang-format off
static const CounterField wait_counters[] = {
    {"vmcnt",   GFX6,    GFX8,    0,  4},
    {"vmcnt",   GFX9,    GFX10_3, 0,  4, 14},
    {"vmcnt",   GFX11,   GFX13,   10, 6},
    {"expcnt",  GFX6,    GFX10_3, 4,  3},
    {"expcnt",  GFX11,   GFX13,   0,  3},
    {"lgkmcnt", GFX6,    GFX9,    8,  4},
    {"lgkmcnt", GFX10_1, GFX10_3, 8,  6},
    {"lgkmcnt", GFX11,   GFX13,   4,  6},
    {NULL},
};

static const CounterField dependency_counters[] = {
    {"depctr_sa_sdst",  GFX6,    GFX13, 0,  1},
    {"depctr_va_vcc",   GFX6,    GFX13, 1,  1},
    {"depctr_vm_vsrc",  GFX6,    GFX13, 2,  3},
    {"depctr_hold_cnt", GFX10_3, GFX13, 7,  1},
    {"depctr_va_ssrc",  GFX6,    GFX13, 8,  1},
    {"depctr_va_sdst",  GFX6,    GFX13, 9,  3},
    {"depctr_va_vdst",  GFX6,    GFX13, 12, 4},
    {NULL},
};

// Names in the order of their numbers, from `first` on. A dash stands for a number without one.
typedef struct {
    const char *prefix;
    int first;
    const char *names;
    Generation since;
} NameList;

static const NameList message_names[] = {
    {"msg_", 1, "interrupt gs gs_done savewave stall_wave_gen halt_waves ordered_ps_done early_prim_dealloc "
                "gs_alloc_req get_doorbell get_ddid - - - sysmsg"},
    {"msg_", 2, "hs_tessfactor dealloc_vgprs"},
    {"msg_rtn_", 128, "get_doorbell get_ddid get_tma get_realtime save_wave get_tba get_tba_to_pc get_se_aid_id "
                      "get_cluster_barrier_state"},
    {"msg_rtn_", 152, "save_wave_has_tdm"},
    {"gs_op_", 0, "nop cut emit emit_cut"},
    {"sysmsg_op_", 1, "ecc_err_interrupt reg_rd host_trap_ack ttrace_pc"},
    {NULL},
};

static const NameList hardware_registers[] = {
    {"hw_reg_", 33, "xnack_state_priv xnack_mask", GFX12_5},
    {"hw_reg_", 4, "state_priv - - - - - perf_snapshot_data perf_snapshot_pc_lo perf_snapshot_pc_hi - - "
                   "perf_snapshot_data1 perf_snapshot_data2 excp_flag_priv excp_flag_user trap_ctrl "
                   "scratch_base_lo scratch_base_hi - - - - sched_mode - - shader_cycles_lo shader_cycles_hi "
                   "dvgpr_alloc_lo dvgpr_alloc_hi", GFX12},
    {"hw_reg_", 18, "perf_snapshot_pc_lo perf_snapshot_pc_hi - - - - - - - perf_snapshot_data", GFX11},
    {"hw_reg_", 23, "hw_id", GFX10_1},
    {"hw_reg_", 1, "mode status trapsts hw_id gpr_alloc lds_alloc ib_sts - - - - - - - sh_mem_bases tba_lo "
                   "tba_hi tma_lo tma_hi flat_scr_lo flat_scr_hi xnack_mask hw_id1 hw_id2 pops_packer - - "
                   "ib_sts2 shader_cycles"},
    {"hw_reg_", 15, "mem_bases - - - - xcc_id sq_perf_snapshot_data sq_perf_snapshot_data1 "
                    "sq_perf_snapshot_pc_lo sq_perf_snapshot_pc_hi"},
    {NULL},
};

static const NameList delay_names[] = {
    {"", 0, "no_dep valu_dep_1 valu_dep_2 valu_dep_3 valu_dep_4 trans32_dep_1 trans32_dep_2 trans32_dep_3 "
            "fma_accum_cycle_1 salu_cycle_1 salu_cycle_2 salu_cycle_3"},
    {"", 0, "same next skip_1 skip_2 skip_3 skip_4"},
    {NULL},
};

static const NameList version_names[] = {
    {"uc_version_", 0,      "gfx7 gfx8 gfx9 - gfx10 - gfx11 - - gfx12"},
    {"uc_version_", 0x2000, "w64_bit"},
    {"uc_version_", 0x4000, "w32_bit"},
    {"uc_version_", 0x8000, "mdp_bit"},
    {NULL},
};
// clang-format on

static bool has_counter(const Chip *chip, const CounterField *counter) {
    return chip->generation >= counter->first && chip->generation <= counter->last;
}

static int64_t counter_max(const CounterField *counter) {
    return (1 << (counter->width + (counter->high_shift ? 2 : 0))) - 1;
}

static int64_t counter_bits(const CounterField *counter, int64_t count) {
    int64_t low = count & ((1 << counter->width) - 1);
    return low << counter->shift | count >> counter->width << counter->high_shift;
}

static int64_t waits_for_nothing(const Chip *chip, const CounterField *counters) {
    int64_t bits = 0;
    for (const CounterField *counter = counters; counter->name; counter++)
        if (has_counter(chip, counter))
            bits |= counter_bits(counter, counter_max(counter));
    return bits;
}

static const CounterField *counters_of(const char *mnemonic) {
    if (string_equal(mnemonic, "s_waitcnt"))
        return wait_counters;
    return word_index("s_waitcnt_depctr s_wait_alu", mnemonic) >= 0 ? dependency_counters : NULL;
}

uint16_t immediate_mask(const Chip *chip, const char *mnemonic) {
    if (starts_with(mnemonic, "s_sendmsg"))
        return chip->generation < GFX11 ? 0x37f : 0xff;
    if (string_equal(mnemonic, "s_delay_alu"))
        return 0x7ff;
    const CounterField *counters = counters_of(mnemonic);
    return counters ? (uint16_t)waits_for_nothing(chip, counters) : UINT16_MAX;
}

static bool scan_counter(Scanner *scanner, const CounterField *counters, int64_t *value) {
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    for (const CounterField *counter = counters; counter->name; counter++) {
        const char *rest = after_prefix(word.text, counter->name);
        bool saturates = string_equal(rest, "_sat");
        if (!rest || (*rest && !saturates) || !has_counter(scanner->chip, counter))
            continue;
        int64_t count, max = counter_max(counter);
        if (!scan_expect(scanner, '(') ||
            !scan_integer_between(scanner, 0, saturates ? INT64_MAX : max, &count))
            return false;
        *value = (*value & ~counter_bits(counter, max)) | counter_bits(counter, count < max ? count : max);
        return scan_expect(scanner, ')');
    }
    scanner->at = start;
    return scan_fail(scanner, "%s has no counter '%s'", scanner->chip->name, word.text);
}

static bool scan_counters(Scanner *scanner, const CounterField *counters, int64_t *value) {
    *value = waits_for_nothing(scanner->chip, counters);
    do {
        if (!scan_counter(scanner, counters, value))
            return false;
    } while (scan_take(scanner, '&') || scan_take(scanner, ',') || scan_peek(scanner));
    return true;
}

static int find_name(const Chip *chip, const NameList *lists, const char *word) {
    for (const NameList *list = lists; list->prefix; list++) {
        const char *name = after_prefix(word, list->prefix);
        if (name && lists == hardware_registers && starts_with(name, "wave_")) // gfx12's newer spelling
            name += strlen("wave_");
        int index = name && chip->generation >= list->since ? word_index(list->names, name) : -1;
        if (index >= 0)
            return list->first + index;
    }
    return -1;
}

// One of the names, or a number up to `max`.
static bool scan_named(Scanner *scanner, const NameList *lists, int64_t max, int64_t *value) {
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    *value = find_name(scanner->chip, lists, word.text);
    if (*value >= 0)
        return true;
    scanner->at = start;
    return scan_integer_between(scanner, 0, max, value);
}

static bool scan_message(Scanner *scanner, int64_t *value) {
    int64_t operation = 0, stream = 0;
    if (!scan_named(scanner, message_names, 255, value) ||
        (scan_take(scanner, ',') && !scan_named(scanner, message_names, 7, &operation)) ||
        (scan_take(scanner, ',') && !scan_integer_between(scanner, 0, 3, &stream)))
        return false;
    *value |= operation << 4 | stream << 8;
    return scan_expect(scanner, ')');
}

static bool scan_hardware_register(Scanner *scanner, int64_t *value) {
    int64_t offset = 0, width = 32;
    if (!scan_named(scanner, hardware_registers, 63, value))
        return false;
    if (scan_take(scanner, ',') &&
        !(scan_integer_between(scanner, 0, 31, &offset) && scan_expect(scanner, ',') &&
          scan_integer_between(scanner, 1, 32, &width)))
        return false;
    *value |= offset << 6 | (width - 1) << 11;
    return scan_expect(scanner, ')');
}

// "SRC0,DST" inside gpr_idx(), or "src0 dst" as releases up to 8 print it.
static bool scan_index_modes(Scanner *scanner, int64_t *value) {
    for (*value = 0; is_letter(scan_peek(scanner)); scan_take(scanner, ',')) {
        Word word;
        scan_word(scanner, &word);
        int bit = word_index("src0 src1 src2 dst", word.text);
        if (bit < 0)
            return scan_fail(scanner, "expected SRC0, SRC1, SRC2 or DST");
        *value |= 1 << bit;
    }
    return true;
}

static bool scan_delays(Scanner *scanner, int64_t *value) {
    static const int shifts[] = {0, 4, 7};
    *value = 0;
    do {
        Word word;
        scan_word(scanner, &word);
        int field = word_index("instid0 instskip instid1", word.text);
        int64_t delay;
        if (field < 0)
            return scan_fail(scanner, "expected instid0, instskip or instid1");
        if (!scan_expect(scanner, '(') || !scan_named(scanner, delay_names, 15, &delay) ||
            !scan_expect(scanner, ')'))
            return false;
        *value |= delay << shifts[field];
    } while (scan_take(scanner, '|'));
    return true;
}

static bool scan_version(Scanner *scanner, int64_t *value) {
    *value = 0;
    do {
        int64_t part;
        while (scan_take(scanner, '('))
            continue;
        if (!scan_named(scanner, version_names, UINT16_MAX, &part))
            return false;
        *value |= part;
        while (scan_take(scanner, ')'))
            continue;
    } while (scan_take(scanner, '|'));
    return true;
}

// attr3.y becomes 4 * 3 + 1; the parameters p10, p20 and p0 become 0 to 2.
static bool find_attribute(Word *word, int64_t *value) {
    char *dot = strchr(word->text, '.');
    if (!dot)
        return (*value = word_index("p10 p20 p0", word->text)) >= 0;
    *dot = '\0';
    int number = word_number(word->text, "attr"), channel = word_index("x y z w", dot + 1);
    *value = 4 * number + channel;
    return number >= 0 && channel >= 0;
}

// After "{": "export_ready: 1 }". Each generation has one such field.
static bool scan_event(Scanner *scanner, int64_t *value) {
    Word field;
    scan_word(scanner, &field);
    int bit = word_index("dont_wait_export_ready export_ready", field.text);
    if (bit < 0)
        return scan_fail(scanner, "unknown event '%s'", field.text);
    if (!scan_expect(scanner, ':') || !scan_integer_between(scanner, 0, 1, value))
        return false;
    *value <<= bit;
    return scan_expect(scanner, '}');
}

ScanResult scan_symbolic(Scanner *scanner, const char *mnemonic, int64_t *value) {
    if (string_equal(mnemonic, "s_version"))
        return found_if(scan_version(scanner, value));
    if (string_equal(mnemonic, "s_wait_event") && scan_take(scanner, '{'))
        return found_if(scan_event(scanner, value));
    if (!is_letter(scan_peek(scanner)))
        return SCAN_ABSENT;
    if (scan_call(scanner, "sendmsg"))
        return found_if(scan_message(scanner, value));
    if (scan_call(scanner, "hwreg"))
        return found_if(scan_hardware_register(scanner, value));
    if (scan_call(scanner, "gpr_idx"))
        return found_if(scan_index_modes(scanner, value) && scan_expect(scanner, ')'));

    Scanner ahead = *scanner;
    Word word;
    scan_word(&ahead, &word);
    bool is_call = scan_peek(&ahead) == '(';
    if (is_call && counters_of(mnemonic))
        return found_if(scan_counters(scanner, counters_of(mnemonic), value));
    if (is_call && string_equal(mnemonic, "s_delay_alu"))
        return found_if(scan_delays(scanner, value));
    if (starts_with(mnemonic, "s_set_gpr_idx") && word_index("src0 src1 src2 dst", word.text) >= 0)
        return found_if(scan_index_modes(scanner, value));
    if (!(starts_with(mnemonic, "v_interp") || ends_with(mnemonic, "param_load")) ||
        !find_attribute(&word, value))
        return SCAN_ABSENT;
    scanner->at = ahead.at;
    return SCAN_FOUND;
}

// The source lane is ((lane & and) | or) ^ xor.
static int64_t swizzle_masks(int64_t and_mask, int64_t or_mask, int64_t xor_mask) {
    return (and_mask & 31) | (or_mask & 31) << 5 | (xor_mask & 31) << 10;
}

// Five letters, highest bit first: 0 and 1 force it, p keeps it, i inverts it.
static bool scan_swizzle_bits(Scanner *scanner, int64_t *value) {
    const char *letters = scan_expect(scanner, ',') ? scan_name(scanner) : NULL;
    if (!letters || strlen(letters) != 5 || strspn(letters, "01piPI") != 5)
        return scan_fail(scanner, "expected five of the letters 0, 1, p and i");
    *value = 0;
    for (int i = 0; i < 5; i++) {
        char letter = lower_case(letters[i]);
        *value |= swizzle_masks(is_letter(letter), letter == '1', letter == 'i') << (4 - i);
    }
    return scan_expect(scanner, ')');
}

bool scan_swizzle(Scanner *scanner, int64_t *value) {
    static const int argument_counts[] = {4, 2, 1, 1, 1, 2};
    Word word;
    scan_word(scanner, &word);
    if (word_is(&word, "bitmask_perm"))
        return scan_swizzle_bits(scanner, value);
    int mode = word_index("quad_perm broadcast swap reverse fft rotate", word.text);
    if (mode < 0)
        return scan_fail(scanner, "unknown swizzle '%s'", word.text);
    int64_t x[4] = {0};
    for (int i = 0; i < argument_counts[mode]; i++)
        if (!scan_expect(scanner, ',') || !scan_integer_between(scanner, 0, mode ? 32 : 3, &x[i]))
            return false;
    const int64_t encodings[] = {
        0x8000 | x[0] | x[1] << 2 | x[2] << 4 | x[3] << 6,
        swizzle_masks(32 - x[0], x[1], 0),
        swizzle_masks(31, 0, x[0]),
        swizzle_masks(31, 0, x[0] - 1),
        0xe000 | x[0],
        0xc000 | x[0] << 10 | x[1] << 5,
    };
    *value = encodings[mode];
    return scan_expect(scanner, ')');
}

bool scan_export_target(Scanner *scanner, int64_t *value) {
    static const struct {
        const char *name;
        int first, count; // a count of 0 means that it takes no number
    } targets[] = {{"mrt", 0, 8},
                   {"mrtz", 8, 0},
                   {"null", 9, 0},
                   {"pos", 12, 5},
                   {"prim", 20, 0},
                   {"param", 32, 32},
                   {"dual_src_blend", 21, 2},
                   {"invalid_target_", 0, 64}};
    scan_peek(scanner);
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        int number = targets[i].count ? word_number(word.text, targets[i].name) : 0;
        *value = targets[i].first + number;
        if (targets[i].count ? number >= 0 && number < targets[i].count : word_is(&word, targets[i].name))
            return true;
    }
    scanner->at = start;
    return scan_fail(scanner, "expected an export target, such as mrt0, pos0 or null");
}
