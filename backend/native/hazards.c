// Separates instructions that the hardware does not keep apart by itself.
//
// From each instruction that a rule exposes, a search goes back along every path until it meets the other
// end of the hazard, something that clears it, or enough wait states. The nearest meeting sets the padding.
#include "backend/native/passes.h"

typedef struct {
    Generation first, last;
    bool (*exposed)(const MirInst *inst);
    bool (*conflicts)(const MirInst *earlier, const MirInst *later);
    unsigned wait_states; // or 0 if distance does not help, and it takes `remedy`
    MirOp remedy;
    bool (*clears)(const MirInst *between); // besides the remedy; may be NULL
    bool across_branch;                     // it exists only if a branch lies between
} Hazard;

static bool is_message(const MirInst *inst) {
    return mir_is(inst, MESSAGE);
}

static bool picks_lane(const MirInst *inst) {
    return mir_is(inst, PICKS_LANE) && ref_is_register(inst->src[1]);
}

static bool is_div_fmas(const MirInst *inst) {
    return inst->op == M_V_DIV_FMAS;
}

static bool sets_mode(const MirInst *inst) {
    return inst->op == M_S_SET_DENORMALS;
}

static bool is_vmem(const MirInst *inst) {
    return mir_is(inst, VMEM);
}

static bool is_vmem_or_lds(const MirInst *inst) {
    return mir_is(inst, VMEM | LDS);
}

static bool is_valu(const MirInst *inst) {
    return mir_is(inst, VALU);
}

static bool is_salu(const MirInst *inst) {
    return mir_is(inst, SALU);
}

static bool is_scalar_write(const MirInst *inst) {
    return mir_is(inst, SALU | SMEM) && inst->dst[0].kind != REF_NONE;
}

static bool is_cmpx(const MirInst *inst) {
    return inst->op == M_V_CMPX;
}

static bool valu_writes_sgpr(const MirInst *inst) {
    return is_valu(inst) && ((inst->dst[0].kind != REF_NONE && !inst->dst[0].vector) || inst->dst[1].kind);
}

static bool salu_wrote_m0(const MirInst *earlier, const MirInst *later) {
    return mir_writes(earlier, later->m0);
}

static bool valu_wrote_lane(const MirInst *earlier, const MirInst *later) {
    return is_valu(earlier) && mir_writes(earlier, later->src[1]);
}

static bool valu_wrote_address(const MirInst *earlier, const MirInst *later) {
    return is_valu(earlier) && (mir_writes(earlier, later->src[2]) || mir_writes(earlier, later->src[3]));
}

static bool is_the_same(const MirInst *earlier, const MirInst *later) {
    return earlier->op == later->op;
}

static bool valu_wrote_flag(const MirInst *earlier, const MirInst *later) {
    return is_valu(earlier) && mir_writes(earlier, later->src[3]);
}

static bool wide_store_reads_result(const MirInst *earlier, const MirInst *later) {
    return is_vmem(earlier) && earlier->src[1].size > 2 && mir_writes(later, earlier->src[1]);
}

static bool smem_reads_result(const MirInst *earlier, const MirInst *later) {
    return mir_is(earlier, SMEM) && mir_writes(later, earlier->src[2]);
}

static bool vmem_reads_result(const MirInst *earlier, const MirInst *later) {
    return is_vmem_or_lds(earlier) && (mir_writes_exec(later) || mir_reads(earlier, later->dst[0]));
}

static bool salu_reads_exec(const MirInst *earlier, const MirInst *later) {
    (void)later;
    return is_salu(earlier) && (mir_is(earlier, SETS_EXEC) || mir_reads(earlier, ref_physical(REG_EXEC, 2)));
}

static bool other_kind_of_access(const MirInst *earlier, const MirInst *later) {
    return mir_is(earlier, is_vmem(later) ? LDS : VMEM);
}

static bool clears_smem_read(const MirInst *inst) {
    return is_salu(inst) || (inst->op == M_S_WAITCNT && inst->imm >> 8 * COUNTER_LGKM == 1);
}

// clang-format off
static const Hazard hazards[] = {
    {GFX8,    GFX9,    is_message,       salu_wrote_m0,           1},
    {GFX6,    GFX9,    picks_lane,       valu_wrote_lane,         4},
    {GFX6,    GFX9,    is_vmem,          valu_wrote_address,      5},
    {GFX6,    GFX9,    is_div_fmas,      valu_wrote_flag,         4},
    {GFX6,    GFX9,    sets_mode,        is_the_same,             2},
    {GFX7,    GFX9,    is_valu,          wide_store_reads_result, 1},
    {GFX10_1, GFX10_1, valu_writes_sgpr, smem_reads_result,       0, M_S_MOV_NULL,      clears_smem_read},
    {GFX10_1, GFX10_1, is_scalar_write,  vmem_reads_result,       0, M_S_WAIT_VM_VSRC,  is_valu},
    {GFX10_1, GFX10_1, is_cmpx,          salu_reads_exec,         0, M_S_WAIT_SA_SDST,  valu_writes_sgpr},
    {GFX10_1, GFX10_1, is_vmem_or_lds,   other_kind_of_access,    0, M_S_WAITCNT_VSCNT, NULL, true},
};
// clang-format on

// A place from which to look further back.
typedef struct {
    const MirInst *inst;
    unsigned missing; // wait states still needed
    bool branched;    // a branch lies between here and the exposed instruction
} Probe;

typedef struct {
    unsigned search; // the last one that passed the label
    unsigned missing;
} Visit;

typedef struct {
    MirFunction *mir;
    VEC(Probe) probes;
    Visit *visits; // by label
    unsigned search;
} Padder;

static unsigned wait_states(const MirFunction *mir, const MirInst *inst) {
    if (inst->op == M_S_NOP)
        return 1 + (inst->imm & (mir->generation <= GFX7 ? 7 : 15));
    return !mir_is(inst, MARK);
}

static void follow_jumps(Padder *padder, const Label *label, Probe probe) {
    Visit *visit = &padder->visits[label->id];
    if (visit->search == padder->search && visit->missing >= probe.missing)
        return;
    *visit = (Visit){padder->search, probe.missing};
    VEC_EACH (jump, &label->jumps)
        VEC_PUSH(padder->mir->arena, &padder->probes, (Probe){*jump, probe.missing, true});
}

// The wait states that are missing on the straight path back from the probe.
static unsigned look_back(Padder *padder, const Hazard *hazard, const MirInst *later, Probe probe) {
    for (const MirInst *inst = probe.inst; inst; inst = inst->previous) {
        if (hazard->conflicts(inst, later) && (probe.branched || !hazard->across_branch))
            return probe.missing;
        if (inst->op == hazard->remedy || (hazard->clears && hazard->clears(inst)))
            break;
        unsigned passed = hazard->wait_states ? wait_states(padder->mir, inst) : 0;
        if (passed >= probe.missing)
            break;
        probe.missing -= passed;
        probe.branched |= mir_is(inst, BRANCH);
        if (inst->op == M_LABEL) {
            follow_jumps(padder, inst->label, probe);
            if (inst->previous && mir_is(inst->previous, STOPS))
                break;
        }
    }
    return 0;
}

static void pad(Padder *padder, const Hazard *hazard, MirInst *inst) {
    padder->search++;
    Probe start = {inst->previous, hazard->wait_states ? hazard->wait_states : 1};
    unsigned missing = look_back(padder, hazard, inst, start);
    while (padder->probes.count) {
        unsigned here = look_back(padder, hazard, inst, padder->probes.items[--padder->probes.count]);
        missing = here > missing ? here : missing;
    }
    if (missing)
        MIR_INSERT(padder->mir, inst, hazard->wait_states ? M_S_NOP : hazard->remedy, .imm = missing - 1);
}

void mir_pad_hazards(MirFunction *mir) {
    Padder padder = {.mir = mir, .visits = ARENA_ARRAY(mir->arena, Visit, mir->labels.count + 1)};
    MIR_EACH(inst, mir)
    for (const Hazard *hazard = hazards; hazard < hazards + COUNT_OF(hazards); hazard++)
        if (hazard->first <= mir->generation && mir->generation <= hazard->last && hazard->exposed(inst))
            pad(&padder, hazard, inst);
}
