// The windows of gfx10 to gfx12.0.
#include "oracle/verify/hazards.h"

enum { VALUS_IN_FLIGHT = 4 }; // as far back as s_delay_alu can name one

// A transcendental runs beside other VALUs, so after one only a wait for all of them proves anything.
static bool waits_for_valu(const Step *producer, const Step *consumer, const Fact *fact) {
    bool in_order = producer->form != INST_TRANS && fact->kind == 0;
    return inst_modifier(consumer->inst, MOD_WAIT_VDST, 0) <= (in_order ? fact->age : 0);
}

static bool waits_for_sources(const Step *producer, const Step *consumer, const Fact *fact) {
    (void)producer, (void)fact;
    return consumer->traits & DRAINS_VM_VSRC;
}

static bool keeps_interlock(const Step *producer, const Step *consumer, const Fact *fact) {
    (void)producer;
    return !dual_shares_parity(consumer->inst, fact->reg, 1);
}

// clang-format off
#define SOURCES_READ .closed_by = {IS_VALU | DRAINS_VM_VSRC | DRAINS_ALL}, .remedy = WAIT("vm_vsrc")
#define EXEC_READ    .closed_by = {DRAINS_SA_SDST | VALU_WRITES_SCALAR}, .remedy = WAIT("sa_sdst")
// LLVM takes a load into LDS for an access to memory up to release 20, and later for one to LDS.
#define MAY_BE_EITHER (IS_FLAT | IS_LDS_DMA)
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
    {RULE_LDS_BRANCH_VMEM,      {IS_DS}, {IS_VMEM, .unless = MAY_BE_EITHER}, ACROSS_BRANCH},
    {RULE_LDS_BRANCH_VMEM,      {IS_VMEM, .unless = MAY_BE_EITHER}, {IS_DS}, ACROSS_BRANCH},
    {RULE_LDS_BRANCH_VMEM,      {IS_DS}, {MAY_BE_EITHER}, ACROSS_BRANCH, .advisory = true},
    {RULE_LDS_BRANCH_VMEM,      {MAY_BE_EITHER}, {IS_DS}, ACROSS_BRANCH, .advisory = true},
    {RULE_LDS_BRANCH_VMEM,      {IS_VMEM, .unless = IS_LDS_DMA}, {IS_LDS_DMA}, ACROSS_BRANCH, .advisory = true},
    {RULE_LDS_BRANCH_VMEM,      {IS_LDS_DMA}, {IS_VMEM, .unless = IS_LDS_DMA}, ACROSS_BRANCH, .advisory = true},
    {RULE_VCMPX_PERMLANE,       ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE)), REAL_VALU, .chips = ON_10_1},
    {RULE_VCMPX_PERMLANE,       ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE) | FORM(PERMLANE_SWAP)), REAL_VALU,
                                .chips = ON_11_UP, .disputed_by = ONE_OF(FORM(VECTOR_NOP))},
    {RULE_NSA_TO_VMEM,          {IS_LONG_NSA}, {HAS_ODD_OFFSET}, 1},
    {RULE_WRITELANE_NSA,        ONE_OF(FORM(WRITELANE)), {IS_NSA}, 1},
    {RULE_SALU_EXEC_NSA,        WRITES(IS_SALU, REGS_EXEC), {IS_LONG_NSA}, 1},
    {RULE_FP_ATOMIC_DENORM,     {IS_FLOAT_ATOMIC, .unless = IS_DS}, ONE_OF(FORM(DENORM_MODE)), 3,
                                .closed_by = {IS_VALU | WAITS_ON_COUNTER}},
    {RULE_COUNT},
};

#define VALUS_DONE     .closed_by = {DRAINS_VA_VDST | IS_VMEM | IS_DS | IS_EXP}
#define ALU_READS_IT   READS(IS_SALU | IS_SOPP | IS_VALU, REGS_SAME)
#define SALU_READS_IT  READS(IS_SALU | IS_SOPP, REGS_SAME)
#define LEAVES         ONE_OF(LEAVES_FUNCTION)
#define AS_MASK(regs)  {IS_VALU, 0, ROLE_MASK, regs}
#define MASK_REWRITTEN(unit) .trigger = WRITES(unit, REGS_SAME), .wave64_only = true,                      \
                             .latent_disputed_by = {READS_SGPR}, .first_write_only = true
#define MASK_BY_SALU MASK_REWRITTEN(IS_SALU), .closed_by = {DRAINS_SA_SDST}, .remedy = WAIT("sa_sdst")
// A SALU that reads a scalar register first waits for the VALUs that write one.
#define MASK_BY_VALU MASK_REWRITTEN(IS_VALU), .closed_by = {DRAINS_VA_SDST}, .remedy = WAIT("va_sdst"),    \
                     .disputed_by = READS(IS_SALU, REGS_SGPR)
#define VCC_MASK_BY_VALU  MASK_REWRITTEN(IS_VALU), .closed_by = {DRAINS_VA_VCC}, .remedy = WAIT("va_vcc"),      \
                     .disputed_by = {SALU_READS_VCC}

static const Window gfx11_windows[] = {
    {RULE_TRANS_USE,          {0, FORM(TRANS), ROLE_WRITE, REGS_VECTOR}, READS(IS_VALU, REGS_SAME), 6, UNIT_VALUS,
                              VALUS_DONE, .closed_by_trans = 2, .remedy = WAIT("va_vdst")},
    {RULE_MASK_WRITE,         AS_MASK(REGS_SGPR_OR_VCC), ALU_READS_IT, MASK_BY_SALU},
    {RULE_MASK_WRITE,         AS_MASK(REGS_SGPR_OR_VCC), LEAVES, MASK_BY_SALU},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_SGPR), READS(IS_VALU, REGS_SAME), MASK_BY_VALU},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_SGPR), LEAVES, MASK_BY_VALU},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_SGPR), SALU_READS_IT, MASK_BY_VALU, .advisory = true},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_VCC), READS(IS_VALU, REGS_SAME), VCC_MASK_BY_VALU},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_VCC), LEAVES, VCC_MASK_BY_VALU},
    {RULE_MASK_WRITE_VALU,    AS_MASK(REGS_VCC), SALU_READS_IT, VCC_MASK_BY_VALU, .advisory = true},
    {RULE_VOPD_PARITY,        WRITES(IS_VALU, REGS_VECTOR), READS(IS_DUAL, REGS_SAME), .unit = UNIT_VALUS,
                              .needs = VALUS_IN_FLIGHT, VALUS_DONE, .spares = keeps_interlock,
                              .remedy = "issue the halves apart, or put `s_waitcnt_depctr depctr_va_vdst(0)` before them"},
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
    .open_at = OPEN_AT_CALLEE_ENTRY | OPEN_AFTER_CALL, .never_open_with = FORGETS_FOR_CALL,                \
    .latent_closed_by = {FORGETS_SGPR_READS}, .closed_by = {drain | IS_SMEM | IS_BUFFER | IS_IMAGE},       \
    .disputed_by = {IS_FLAT | IS_GLOBAL | IS_SCRATCH}, .remedy = WAIT_ALU(field)
#define BY_SALU(salus) REWRITTEN(IS_SALU, DRAINS_SA_SDST, "sa_sdst"), .unit = UNIT_SALUS, .disputed_at = salus
#define SGPR_BY_VALU   REWRITTEN(IS_VALU, DRAINS_VA_SDST | SALU_READS_SHARED, "va_sdst")
#define VCC_BY_VALU  REWRITTEN(IS_VALU, DRAINS_VA_VCC | SALU_READS_VCC, "va_vcc")

// A function assumes that no write is pending at its entry or after a call, so none may be when it leaves.
static const Window gfx12_windows[] = {
    {RULE_SGPR_READ_SALU_WRITE, READS(IS_VALU, REGS_SGPR_OR_VCC), SALU_READS_IT,             BY_SALU(10)},
    {RULE_SGPR_READ_SALU_WRITE, READS(IS_VALU, REGS_SGPR_OR_VCC), READS(IS_VALU, REGS_SAME), BY_SALU(11)},
    {RULE_SGPR_READ_SALU_WRITE, READS(IS_VALU, REGS_SGPR_OR_VCC), LEAVES,                    BY_SALU(11)},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_SGPR),        READS(IS_VALU, REGS_SAME), SGPR_BY_VALU},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_SGPR),        LEAVES,                    SGPR_BY_VALU},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_VCC),         READS(IS_VALU, REGS_SAME), VCC_BY_VALU},
    {RULE_SGPR_READ_VALU_WRITE, READS(IS_VALU, REGS_VCC),         LEAVES,                    VCC_BY_VALU},
    {RULE_COUNT},
};
// clang-format on

void check_rdna_hazards(Checker *checker) {
    check_windows(checker, gfx10_windows);
    check_windows(checker, gfx11_windows);
    check_windows(checker, gfx12_windows);
}
