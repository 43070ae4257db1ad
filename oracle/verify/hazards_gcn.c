// The windows on M0, and those of gfx6 to gfx9.
#include "oracle/verify/hazards.h"

// clang-format off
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
                                 .chips = CHIP(94X)},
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

#define MERGES_WITH_IT {WRITES_PART | PICKS_BYTE | KEEPS_HALF | HIGH_HALF, 0, ROLE_WRITE, REGS_SAME, \
                        .unless = IS_SDWA | IS_VMEM | IS_DS}
#define VALU_USES_IT {IS_VALU, 0, ROLE_READ | ROLE_WRITE, REGS_SAME}

static const Window cdna_windows[] = {
    {RULE_TRANS_FORWARD,       {0, FORM(TRANS), ROLE_WRITE, REGS_VECTOR},
                               {IS_VALU, 0, ROLE_READ, REGS_SAME, .unless_forms = FORM(TRANS)}, 1},
    {RULE_DST_SEL_FORWARD,     WRITES(WRITES_PART, REGS_VECTOR), READS(IS_VALU, REGS_SAME), 1},
    {RULE_DST_SEL_FORWARD,     WRITES(WRITES_PART, REGS_VECTOR), MERGES_WITH_IT, 1},
    {RULE_DST_SEL_FORWARD,     WRITES(WRITES_PART | IS_VOP3P, REGS_VECTOR), VALU_USES_IT, 1, .advisory = true},
    {RULE_VALU_SGPR_VALU,      WRITES(IS_VALU, REGS_SCALAR), NAMES(IS_VALU, REGS_SAME), 2},
    {RULE_VALU_SGPR_VALU,      WRITES(IS_VALU, REGS_SCALAR), {IS_VALU, 0, ROLE_MASK, REGS_SAME}, 2, .advisory = true},
    {RULE_VALU_EXEC_LANE,      WRITES(IS_VALU, REGS_EXEC), ONE_OF(FORM(READLANE) | FORM(WRITELANE)), 4},
    {RULE_VALU_VGPR_READLANE,  WRITES(IS_VALU, REGS_VECTOR), LANE_READS_IT, 1},
    {RULE_VCMPX_PERMLANE_SWAP, ONE_OF(FORM(CMPX)), ONE_OF(FORM(PERMLANE_SWAP)), 4},
    {RULE_VALU_VGPR_PERMLANE_SWAP, WRITES(IS_VALU, REGS_VECTOR), {0, FORM(PERMLANE_SWAP), ROLE_READ, REGS_SAME}, 2},
    {RULE_COUNT},
};

// clang-format on

void check_gcn_hazards(Checker *checker) {
    check_windows(checker, m0_windows);
    check_windows(checker, gfx6_to_gfx9_windows);
    check_windows(checker, cdna_windows);
}
