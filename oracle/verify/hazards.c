// The hazards that are windows. A rule has several rows where its variants differ in severity or distance.
// A row starts with the rule, the producer, the consumer and the wait states that it needs.
#include "oracle/verify/window.h"

// A transcendental runs beside other VALUs, so after one only a wait for all of them proves anything.
static bool waits_for_valu(const Step *producer, const Step *consumer, const Fact *fact) {
    bool in_order = producer->form != INST_TRANS && fact->kind == 0;
    return inst_modifier(consumer->inst, MOD_WAIT_VDST, 0) <= (in_order ? fact->age : 0);
}

static bool waits_for_sources(const Step *producer, const Step *consumer, const Fact *fact) {
    (void)producer, (void)fact;
    return consumer->traits & DRAINS_VM_VSRC;
}

// clang-format off
#define WRITES(traits, regs) {traits, 0, ROLE_WRITE, regs}
#define READS(traits, regs)  {traits, 0, ROLE_READ, regs}
#define NAMES(traits, regs)  {traits, 0, ROLE_SOURCE, regs}
#define ONE_OF(forms)        {0, forms}

#define SALU_WRITES_M0 WRITES(IS_SALU, REGS_M0)
#define MESSAGES       (FORM(MESSAGE) | FORM(GS_DONE) | FORM(TRACE))
#define ANYWHERE       (OPEN_AT_ENTRY_POINT | OPEN_AT_CALLEE_ENTRY | OPEN_AFTER_CALL)
#define SET_M0         .closed_by = WRITES(IS_ANY, REGS_M0), .open_at = ANYWHERE, .remedy = "write M0 first"

static const Window m0_windows[] = {
    {RULE_M0_UNINIT,     {0}, {READS_M0, .unless_forms = MESSAGES}, SET_M0, .ignores_calls_below = M0_CLOBBERED},
    {RULE_M0_UNINIT,     {0}, {READS_M0, .unless_forms = MESSAGES, .unless = IS_LDS}, SET_M0,
                         .ignores_calls_below = M0_MAY_BE_ALL_ONES},
    {RULE_M0_UNINIT,     {0}, {READS_M0}, SET_M0, .advisory = true},
    {RULE_M0_SENDMSG,    SALU_WRITES_M0, ONE_OF(MESSAGES), 1},
    {RULE_M0_GDS,        SALU_WRITES_M0, {IS_GDS}, 1},
    {RULE_M0_MOVREL,     SALU_WRITES_M0, ONE_OF(FORM(MOVREL)), 1},
    {RULE_M0_INTERP,     SALU_WRITES_M0, ONE_OF(FORM(INTERP)), 1},
    {RULE_M0_INTERP,     SALU_WRITES_M0, ONE_OF(FORM(INTERP_F16)), 1, .advisory = true},
    {RULE_M0_LDS_ADDTID, SALU_WRITES_M0, ONE_OF(FORM(ADDTID)), 1},
    {RULE_M0_LDS_DMA,    SALU_WRITES_M0, {IS_LDS_DMA, .unless = IS_BUFFER}, 1},
    {RULE_M0_LDS_DMA,    SALU_WRITES_M0, {IS_LDS_DMA, .unless = LOADS_RESULT}, 1},
    {RULE_M0_LDS_DMA,    SALU_WRITES_M0, {IS_LDS_DMA}, 1, .advisory = true},
    {RULE_M0_LDS_DIRECT, SALU_WRITES_M0, NAMES(IS_VALU, REGS_LDS_DIRECT), 1},
    {RULE_COUNT},
};

#define SETS(regs)     {0, FORM(SETREG), ROLE_WRITE, regs}
#define WIDE_STORE     {IS_STORE | IS_ATOMIC, 0, ROLE_WIDE_DATA, REGS_VECTOR, .unless = HAS_SGPR_OFFSET}
#define LANE_READS_IT  {0, FORM(READLANE), ROLE_SOURCE, REGS_SAME}

static const Window gfx6_to_gfx9_windows[] = {
    {RULE_VALU_SGPR_VMEM,        WRITES(IS_VALU, REGS_SGPR_OR_VCC), NAMES(IS_VMEM, REGS_SAME), 5},
    {RULE_VALU_SGPR_VMEM,        WRITES(IS_VALU, REGS_EXEC), {IS_VMEM}, 5, .chips = ON_8 | ON_9, .advisory = true},
    {RULE_VALU_SGPR_SMEM,        WRITES(IS_VALU, REGS_SGPR_OR_VCC), NAMES(IS_SMEM, REGS_SAME), 4},
    {RULE_SALU_SGPR_SMEM_BUFFER, WRITES(IS_SALU, REGS_SGPR_OR_VCC),
                                 {SCALAR_BUFFER, 0, ROLE_FIRST_SOURCE, REGS_SAME}, 4},
    {RULE_SALU_SGPR_SMEM_BUFFER, WRITES(IS_SALU, REGS_SCALAR),
                                 {SCALAR_BUFFER, 0, ROLE_SOURCE, REGS_SAME}, 4, .advisory = true},
    {RULE_VALU_SGPR_LANE_SELECT, WRITES(IS_VALU, REGS_SGPR_OR_VCC),
                                 {0, FORM(READLANE) | FORM(WRITELANE), ROLE_LANE_SELECT, REGS_SAME}, 4},
    {RULE_VALU_VCC_DIV_FMAS,     WRITES(IS_VALU, REGS_VCC), ONE_OF(FORM(DIV_FMAS)), 4},
    {RULE_VALU_VGPR_DPP,         WRITES(IS_VALU, REGS_VECTOR), {IS_DPP, 0, ROLE_FIRST_SOURCE, REGS_SAME}, 2},
    {RULE_VALU_VGPR_DPP,         WRITES(IS_VECTOR, REGS_VECTOR), READS(IS_DPP, REGS_SAME), 2, .advisory = true},
    {RULE_VALU_EXEC_DPP,         WRITES(IS_VALU, REGS_EXEC), {IS_DPP}, 5},
    {RULE_SETREG_GETREG,         SETS(REGS_HARDWARE), {0, FORM(GETREG), ROLE_READ, REGS_SAME}, 2},
    {RULE_SETREG_SETREG,         SETS(REGS_HARDWARE), SETS(REGS_SAME), 2, .chips = ON_8 | ON_9},
    {RULE_SETREG_SETREG,         SETS(REGS_HARDWARE), SETS(REGS_SAME), 1, .chips = ON_6 | ON_7},
    {RULE_SETREG_SETREG,         SETS(REGS_HARDWARE), SETS(REGS_SAME), 2, .chips = ON_6 | ON_7, .advisory = true},
    {RULE_SETREG_RFE,            SETS(REGS_TRAPSTS), ONE_OF(FORM(RFE)), 1},
    {RULE_STORE_DATA_OVERWRITE,  WIDE_STORE, WRITES(IS_VALU, REGS_SAME), 1, .unless_on = CHIP(94X)},
    {RULE_STORE_DATA_OVERWRITE,  WIDE_STORE, WRITES(IS_VALU, REGS_SAME), 2, .chips = CHIP(94X)},
    {RULE_STORE_DATA_OVERWRITE,  {HAS_SGPR_OFFSET, 0, ROLE_WIDE_DATA, REGS_VECTOR}, WRITES(IS_VALU, REGS_SAME), 1,
                                 .chips = CHIP(94X), .advisory = true},
    {RULE_SETREG_VSKIP,          SETS(REGS_VSKIP), {IS_VECTOR}, 2},
    {RULE_VSKIP_GETREG,          ONE_OF(FORM(SETVSKIP)), {0, FORM(GETREG), ROLE_READ, REGS_MODE}, 2},
    {RULE_VALU_VCCZ_SOURCE,      WRITES(IS_VALU, REGS_SCALAR), {IS_VALU, 0, ROLE_ZERO_FLAG, REGS_SAME}, 5},
    {RULE_VCC_ALIAS,             WRITES(IS_VALU, REGS_VCC), {IS_VALU, 0, ROLE_ALIAS_SOURCE, REGS_SAME}, 1},
    {RULE_VCC_ALIAS,             {IS_VALU, 0, ROLE_ALIAS_RESULT, REGS_VCC}, NAMES(IS_VALU, REGS_SAME), 1},
    {RULE_INTERP_READLANE,       {0, FORM(INTERP), ROLE_WRITE, REGS_VECTOR}, LANE_READS_IT, 1},
    {RULE_VCCZ_PARTIAL,          {WRITES_HALF_VCC}, ONE_OF(FORM(BRANCH_VCCZ)), .closed_by = {WRITES_ALL_VCC},
                                 .remedy = "put `s_mov_b64 vcc, vcc` before the branch"},
    {RULE_COUNT},
};

#define VALU_USES_IT {IS_VALU, 0, ROLE_READ | ROLE_WRITE, REGS_SAME}

static const Window cdna_windows[] = {
    {RULE_TRANS_FORWARD,       {0, FORM(TRANS), ROLE_WRITE, REGS_VECTOR},
                               {IS_VALU, 0, ROLE_READ, REGS_SAME, .unless_forms = FORM(TRANS)}, 1},
    {RULE_DST_SEL_FORWARD,     WRITES(WRITES_PART, REGS_VECTOR), READS(IS_VALU, REGS_SAME), 1},
    {RULE_DST_SEL_FORWARD,     WRITES(WRITES_PART | IS_VOP3P, REGS_VECTOR), VALU_USES_IT, 1, .advisory = true},
    {RULE_VALU_SGPR_VALU,      WRITES(IS_VALU, REGS_SCALAR), NAMES(IS_VALU, REGS_SAME), 2},
    {RULE_VALU_SGPR_VALU,      WRITES(IS_VALU, REGS_SCALAR), {IS_VALU, 0, ROLE_MASK, REGS_SAME}, 2, .advisory = true},
    {RULE_VALU_EXEC_LANE,      WRITES(IS_VALU, REGS_EXEC), ONE_OF(FORM(READLANE) | FORM(WRITELANE)), 4},
    {RULE_VALU_VGPR_READLANE,  WRITES(IS_VALU, REGS_VECTOR), LANE_READS_IT, 1},
    {RULE_VCMPX_PERMLANE_SWAP, ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE_SWAP)), 4},
    {RULE_VALU_VGPR_PERMLANE_SWAP, WRITES(IS_VALU, REGS_VECTOR), {0, FORM(PERMLANE_SWAP), ROLE_READ, REGS_SAME}, 2},
    {RULE_COUNT},
};

#define WAIT(field) "put `s_waitcnt_depctr depctr_" field "(0)` between them"
#define SOURCES_READ .closed_by = {IS_VALU | DRAINS_VM_VSRC | DRAINS_ALL}, .remedy = WAIT("vm_vsrc")
#define EXEC_READ    .closed_by = {DRAINS_SA_SDST | VALU_WRITES_SCALAR}, .remedy = WAIT("sa_sdst")
#define ACROSS_BRANCH .trigger = {IS_BRANCH}, .closed_by = {IS_DS | IS_VMEM | DRAINS_VS},                  \
                      .latent_closed_by = {IS_DS | IS_VMEM | DRAINS_VS},                                   \
                      .remedy = "put `s_waitcnt_vscnt null, 0` between them"
#define REAL_VALU    .closed_by = {IS_VALU, .unless_forms = FORM(VECTOR_NOP)},                             \
                     .remedy = "put a VALU instruction other than v_nop between them"

static const Window gfx10_windows[] = {
    {RULE_SMEM_TO_VECTOR_WRITE, NAMES(IS_SMEM, REGS_SCALAR), WRITES(IS_VALU, REGS_SAME),
                                .closed_by = {IS_SALU | DRAINS_LGKM, .unless_forms = FORM(SETVSKIP) | FORM(VERSION)},
                                .remedy = "put `s_mov_b32 null, 0` between them"},
    {RULE_VMEM_TO_SCALAR_WRITE, READS(IS_VMEM | IS_DS, REGS_SCALAR), {IS_SALU | IS_SMEM, 0, ROLE_RESULT, REGS_SAME},
                                SOURCES_READ, .own_counter = OWN_COUNTER_DISPUTES},
    {RULE_VMEM_TO_SAVEEXEC,     READS(IS_VMEM | IS_DS, REGS_EXEC), {IS_SAVEEXEC},
                                SOURCES_READ, .own_counter = OWN_COUNTER_CLOSES},
    {RULE_VCMPX_EXEC_WAR,       {IS_ANY, 0, ROLE_SOURCE, REGS_EXEC, .unless = IS_VALU}, WRITES(IS_VALU, REGS_EXEC),
                                EXEC_READ},
    {RULE_VCMPX_EXEC_WAR,       {IS_ANY, 0, ROLE_READ, REGS_EXEC, .unless = IS_VALU}, WRITES(IS_VALU, REGS_EXEC),
                                EXEC_READ, .advisory = true},
    {RULE_LDS_BRANCH_VMEM,      {IS_DS}, {IS_VMEM & ~IS_FLAT}, ACROSS_BRANCH},
    {RULE_LDS_BRANCH_VMEM,      {IS_VMEM & ~IS_FLAT}, {IS_DS}, ACROSS_BRANCH},
    {RULE_LDS_BRANCH_VMEM,      {IS_DS}, {IS_FLAT}, ACROSS_BRANCH, .advisory = true},
    {RULE_LDS_BRANCH_VMEM,      {IS_FLAT}, {IS_DS}, ACROSS_BRANCH, .advisory = true},
    {RULE_VCMPX_PERMLANE,       ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE)), REAL_VALU, .chips = ON_10_1},
    {RULE_VCMPX_PERMLANE,       ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE)), REAL_VALU, .chips = ON_11_UP,
                                .disputed_by = ONE_OF(FORM(VECTOR_NOP))},
    {RULE_NSA_TO_VMEM,          {IS_LONG_NSA}, {HAS_ODD_OFFSET}, 1},
    {RULE_WRITELANE_NSA,        ONE_OF(FORM(WRITELANE)), {IS_NSA}, 1},
    {RULE_SALU_EXEC_NSA,        WRITES(IS_SALU, REGS_EXEC), {IS_LONG_NSA}, 1},
    {RULE_FP_ATOMIC_DENORM,     {IS_FLOAT_ATOMIC, .unless = IS_DS}, ONE_OF(FORM(DENORM_MODE)), 3,
                                .closed_by = {IS_VALU | WAITS_ON_COUNTER}},
    {RULE_COUNT},
};

#define VALUS_DONE     .closed_by = {DRAINS_VA_VDST | IS_VMEM | IS_DS | IS_EXP}
#define ALU_READS_IT   READS(IS_SALU | IS_SOPP | IS_VALU, REGS_SAME)
#define AS_MASK(regs)  {IS_VALU, 0, ROLE_MASK, regs}
#define MASK_REWRITTEN(unit) .trigger = WRITES(unit, REGS_SAME), .wave64_only = true,                      \
                             .latent_disputed_by = {READS_SGPR}, .first_write_only = true

static const Window gfx11_windows[] = {
    {RULE_TRANS_USE,          {0, FORM(TRANS), ROLE_WRITE, REGS_VECTOR}, READS(IS_VALU, REGS_SAME), 6, UNIT_VALUS,
                              VALUS_DONE, .closed_by_trans = 2, .remedy = WAIT("va_vdst")},
    {RULE_MASK_WRITE,         AS_MASK(REGS_SGPR_OR_VCC), ALU_READS_IT, MASK_REWRITTEN(IS_SALU),
                              .closed_by = {DRAINS_SA_SDST}, .remedy = WAIT("sa_sdst")},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_SGPR), ALU_READS_IT, MASK_REWRITTEN(IS_VALU),
                              .closed_by = {DRAINS_VA_SDST}, .remedy = WAIT("va_sdst")},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_VCC), ALU_READS_IT, MASK_REWRITTEN(IS_VALU),
                              .closed_by = {DRAINS_VA_VCC}, .remedy = WAIT("va_vcc")},
    {RULE_LDSDIR_VALU,        {IS_VALU, 0, ROLE_READ | ROLE_WRITE, REGS_VECTOR}, WRITES(IS_LDSDIR, REGS_SAME),
                              15, UNIT_VALUS, VALUS_DONE, .spares = waits_for_valu,
                              .remedy = "give the load `wait_vdst:0`, which is `wait_va_vdst:0` on gfx12"},
    {RULE_LDSDIR_VMEM,        {IS_VMEM | IS_DS, 0, ROLE_READ | ROLE_WRITE, REGS_VECTOR}, WRITES(IS_LDSDIR, REGS_SAME),
                              .closed_by = {IS_VALU | IS_EXP | DRAINS_VM_VSRC | DRAINS_ALL},
                              .own_counter = OWN_COUNTER_CLOSES, .spares = waits_for_sources, .remedy = WAIT("vm_vsrc")},
    {RULE_DEALLOC_VGPRS_NOP,  {IS_ANY, .unless_forms = FORM(NOP)}, ONE_OF(FORM(DEALLOC)), 1,
                              .open_at = OPEN_AT_ENTRY_POINT | OPEN_AFTER_CALL, .remedy = "put `s_nop 0` before the message"},
    {RULE_DEALLOC_VGPRS_LAST, ONE_OF(FORM(DEALLOC)), {IS_ANY, FORM(EPILOG), .unless_forms = FORM(END)}, 1,
                              .remedy = "send the message right before s_endpgm"},
    {RULE_EXPORT_PRIORITY,    ONE_OF(FORM(PRIORITY_LOW)), {IS_EXP}, .closed_by = ONE_OF(FORM(PRIORITY_HIGH)),
                              .open_at = OPEN_AT_ENTRY_POINT, .remedy = "put `s_setprio 2` before the export"},
    {RULE_COUNT},
};

#define REWRITTEN(unit, drain, field) .trigger = WRITES(unit, REGS_SAME), .whole_pairs = true,             \
    .open_at = OPEN_AT_CALLEE_ENTRY | OPEN_AFTER_CALL, .closed_by = {drain | IS_SMEM | IS_BUFFER | IS_IMAGE}, \
    .disputed_by = {IS_FLAT | IS_GLOBAL | IS_SCRATCH}, .remedy = "put `s_wait_alu depctr_" field "(0)` between them"

static const Window gfx12_windows[] = {
    {RULE_SGPR_READ_SALU_WRITE, READS(IS_VALU, REGS_SGPR_OR_VCC), READS(IS_SALU | IS_SOPP, REGS_SAME),
                                REWRITTEN(IS_SALU, DRAINS_SA_SDST, "sa_sdst"), .unit = UNIT_SALUS, .disputed_at = 10},
    {RULE_SGPR_READ_SALU_WRITE, READS(IS_VALU, REGS_SGPR_OR_VCC), READS(IS_VALU, REGS_SAME),
                                REWRITTEN(IS_SALU, DRAINS_SA_SDST, "sa_sdst"), .unit = UNIT_SALUS, .disputed_at = 11},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_SGPR), READS(IS_VALU, REGS_SAME),
                                REWRITTEN(IS_VALU, DRAINS_VA_SDST | SALU_READS_SHARED, "va_sdst")},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_VCC), READS(IS_VALU, REGS_SAME),
                                REWRITTEN(IS_VALU, DRAINS_VA_VCC | SALU_READS_VCC, "va_vcc")},
    {RULE_COUNT},
};
// clang-format on

void check_hazards(Checker *checker) {
    static const Window *const tables[] = {m0_windows,    gfx6_to_gfx9_windows, cdna_windows,
                                           gfx10_windows, gfx11_windows,        gfx12_windows};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const Window *window = tables[i]; window->rule != RULE_COUNT; window++)
            check_window(checker, window);
}
