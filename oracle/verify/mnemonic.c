// Mnemonics are classified by pattern, not listed, so that the verifier understands instructions that the
// emulator lacks. Every row that matches adds its traits, and the first that has a form gives the form.
#include "oracle/verify/mnemonic.h"

#include <string.h>

typedef struct {
    const char *patterns; // separated by spaces; `*` is any text. The prefix up to the first `_` is left out.
    Form form;
    Traits traits;
} Row;

// clang-format off
static const Row scalar_rows[] = {
    {"nop",                                     FORM_NOP},
    {"waitcnt* wait_*cnt wait_alu wait_idle",   FORM_WAIT},
    {"branch",                                  FORM_JUMP,         IS_BRANCH},
    {"cbranch_vcc*",                            FORM_BRANCH_VCCZ},
    {"cbranch_exec*",                           FORM_BRANCH_EXECZ},
    {"cbranch_*_fork cbranch_join",             FORM_FORK},
    {"cbranch_*",                               FORM_OTHER,        IS_BRANCH},
    {"swappc_b64 call_b64",                     FORM_CALL},
    {"setpc_b64",                               FORM_SETPC},
    {"endpgm* code_end",                        FORM_END},
    {"trap",                                    FORM_TRAP},
    {"rfe*",                                    FORM_RFE},
    {"sendmsg_rtn*",                            FORM_MESSAGE_RETURN},
    {"sendmsg sendmsghalt",                     FORM_MESSAGE},
    {"ttracedata",                              FORM_TRACE,        READS_M0},
    {"barrier",                                 FORM_BARRIER},
    {"barrier_wait",                            FORM_BARRIER_WAIT},
    {"barrier_signal_isfirst",                  FORM_BARRIER_QUERY, WRITES_SCC},
    {"get_barrier_state",                       FORM_BARRIER_QUERY},
    {"setprio",                                 FORM_PRIORITY_HIGH},
    {"denorm_mode",                             FORM_DENORM_MODE},
    {"setreg*",                                 FORM_SETREG},
    {"getreg*",                                 FORM_GETREG},
    {"setvskip",                                FORM_SETVSKIP},
    {"version",                                 FORM_VERSION},
    {"*_saveexec_* *_wrexec_*",                 FORM_SAVEEXEC},
    {"set_gpr_idx_on set_gpr_idx_idx",          FORM_SET_INDEX},
    {"movrel*",                                 FORM_MOVREL,       READS_M0},
    {"cmov* addk_* mulk_* bitset* fmac_*",      FORM_OTHER,        READS_DESTINATION},
    {"cbranch_scc* cselect_* cmov* addc_* subb_* *_co_ci_*", FORM_OTHER, READS_SCC},
    {"cmp* bitcmp* add*_i32 add*_u32 sub*_i32 sub*_u32 min_*i32 min_u32 max_*i32 max_u32 abs* and* or* xor* "
     "nand* nor* xnor* not_* lsh* ashr* bfe_* bcnt* wqm_* quadmask_*", FORM_OTHER, WRITES_SCC},
    {0},
};

static const Row vector_rows[] = {
    {"nop",                                     FORM_VECTOR_NOP},
    {"exp_* log_* rcp_* rsq_* sqrt_* sin_* cos_* s_exp_* s_log_* s_rcp_* s_rsq_* s_sqrt_*", FORM_TRANS},
    {"interp_p1_f32 interp_p2_f32 interp_mov_f32", FORM_INTERP},
    {"interp_*",                                FORM_INTERP_F16},
    {"cmpx_* cmpsx_*",                          FORM_CMPX},
    {"cmp_* cmps_*",                            FORM_CMP},
    {"readlane_* readfirstlane_*",              FORM_READLANE},
    {"writelane_*",                             FORM_WRITELANE,    READS_DESTINATION},
    {"permlane*_swap*",                         FORM_PERMLANE_SWAP},
    {"permlane*",                               FORM_PERMLANE},
    {"swap*",                                   FORM_SWAP},
    {"movrel* swaprel*",                        FORM_OTHER,        READS_M0},
    {"div_fmas_*",                              FORM_DIV_FMAS},
    {"madak_* fmaak_* dual_fmaak_*",            FORM_MADAK},
    {"madmk_* fmamk_* dual_fmamk_*",            FORM_MADMK},
    {"lshl*_b64 lshr*_b64 ashr*_i64",           FORM_SHIFT64,      IS_VOP3_ONLY},
    {"dot* dual_dot*",                          FORM_DOT},
    {"mfma_* smfmac_* wmma_* swmmac_*",         FORM_MATRIX},
    {"accvgpr_*",                               FORM_AGPR_MOVE,    IS_VOP3_ONLY},
    {"cndmask_* dual_cndmask_* addc_* subb_* subbrev_* *_co_ci_*", FORM_OTHER, HAS_MASK},
    {"mac_* fmac_* pk_fmac_* dual_fmac_* dot*c_*", FORM_OTHER,     READS_DESTINATION},
    {"pk_* mad_mix* fma_mix*",                  FORM_OTHER,        IS_PACKED},
    {"mul_lo_*32 mul_hi_u32 mul_hi_i32 add_f64 mul_f64 min_f64 max_f64 ldexp_f64 trig_preop_* pack_* "
     "add_i16 sub_i16 cvt_scale* cvt_sr_*",                         FORM_OTHER,        IS_VOP3_ONLY},
    {"ldexp_f32 bfm_* bcnt_* mbcnt_* cvt_pk*_*_f32 cvt_pk*_*_f16 cvt_pk_*16_*32 add_i32 sub_i32 writelane_*",
                                                FORM_OTHER,        IS_VOP3_FROM_GFX8},
    {0},
};

static const Row ds_rows[] = {
    {"*_addtid_*",                              FORM_ADDTID,       READS_M0},
    {"gws_* ordered_count",                     FORM_ORDERED_GDS,  IS_GDS},
    {"swizzle_* permute_* bpermute_* nop *_gs_reg_rtn", FORM_NO_ADDRESS},
    {"bvh_stack*",                              FORM_BVH_STACK},
    {"append consume",                          FORM_OTHER,        READS_M0},
    {"*_d16*",                                  FORM_OTHER,        IS_D16},
    {0},
};

static const Row memory_rows[] = {
    {"buffer_load_*",                           FORM_SCALAR_BUFFER_LOAD},
    {"wbinvl1* gl0_inv gl1_inv",                FORM_INVALIDATE},
    {"inv invl2",                               FORM_INVALIDATE_OTHER},
    {"wbl2 wb wbinv",                           FORM_WRITE_BACK},
    {"bvh*",                                    FORM_BVH},
    {"sample sample_l sample_lz",               FORM_POINT_SAMPLE},
    {"*_addtid*",                               FORM_ADDTID},
    {"sample* gather* get_lod msaa_load",       FORM_OTHER,        IS_SAMPLER},
    {"*store*",                                 FORM_OTHER,        IS_STORE},
    {"*atomic_*",                               FORM_OTHER,        IS_ATOMIC},
    {"atomic_f* atomic_*_f* atomic_*_bf16",     FORM_OTHER,        IS_FP_ATOMIC},
    {"*_lds_*",                                 FORM_OTHER,        IS_LDS_DMA},
    {"load*_d16*",                              FORM_OTHER,        IS_D16},
    {0},
};

static const struct {
    Traits traits;
    const Row *rows;
} families[] = {
    [FAMILY_UNKNOWN] = {IS_UNKNOWN},
    [FAMILY_INVALID] = {IS_UNKNOWN},
    [FAMILY_SALU]    = {IS_SALU,    scalar_rows},
    [FAMILY_SOPP]    = {IS_SOPP,    scalar_rows},
    [FAMILY_SMEM]    = {IS_SMEM,    memory_rows},
    [FAMILY_VALU]    = {IS_VALU,    vector_rows},
    [FAMILY_DS]      = {IS_LDS,     ds_rows},
    [FAMILY_LDSDIR]  = {IS_LDSDIR | READS_M0},
    [FAMILY_BUFFER]  = {IS_BUFFER,  memory_rows},
    [FAMILY_IMAGE]   = {IS_IMAGE,   memory_rows},
    [FAMILY_FLAT]    = {IS_FLAT,    memory_rows},
    [FAMILY_GLOBAL]  = {IS_GLOBAL,  memory_rows},
    [FAMILY_SCRATCH] = {IS_SCRATCH, memory_rows},
    [FAMILY_EXP]     = {IS_EXP},
};
// clang-format on

// Whether `name` matches the pattern that runs up to the next space.
static bool matches_pattern(const char *pattern, const char *name) {
    const char *after_star = NULL, *resume = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            resume = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++resume;
        } else {
            return false;
        }
    }
    pattern += *pattern == '*';
    return *pattern == ' ' || *pattern == '\0';
}

static bool matches_any(const char *patterns, const char *name) {
    while (!matches_pattern(patterns, name)) {
        patterns = strchr(patterns, ' ');
        if (!patterns)
            return false;
        patterns++;
    }
    return true;
}

Meaning mnemonic_meaning(const Inst *inst) {
    Meaning meaning = {families[inst->family].traits, FORM_OTHER};
    const Row *row = families[inst->family].rows;
    const char *underscore = row ? strchr(inst->mnemonic, '_') : NULL;
    for (; underscore && row->patterns; row++) {
        if (!matches_any(row->patterns, underscore + 1))
            continue;
        meaning.traits |= row->traits;
        if (meaning.form == FORM_OTHER)
            meaning.form = row->form;
    }
    // s_waitcnt_vscnt and its kin are encoded as SALU instructions, but do none of their work.
    if (meaning.form == FORM_WAIT)
        meaning.traits = IS_SOPP;
    if (meaning.form == FORM_INVALIDATE_OTHER && inst->family == FAMILY_GLOBAL)
        meaning.form = FORM_GLOBAL_INV;
    return meaning;
}
