#include "core/case/harmless.h"

#include "core/support/text.h"

#include <ctype.h>
#include <string.h>

// Whole names, never a family: amdgpu-module-splitting-log-dir writes files, and so may next year's amdgpu-*.
// Each of these only changes the code that LLVM 7 to 24 generate.
static const char flags_after_amdgpu[] =
    "addr-anti-hint-window anti-hints anti-hints-for-addr anti-hints-for-va-vdst anti-hints-rules "
    "any-address-space-out-arguments asan-instrument-lds assume-dynamic-stack-object-size "
    "assume-external-call-stack-size atomic-optimizations atomic-optimizer-strategy attributor-enable "
    "barrier-signal-wait-latency block-carried-latency bypass-slow-div codegenprepare-break-large-phis "
    "codegenprepare-break-large-phis-threshold codegenprepare-disable-fdiv-expansion "
    "codegenprepare-disable-idiv-expansion codegenprepare-expand-div64 "
    "codegenprepare-force-break-large-phis codegenprepare-mul24 codegenprepare-widen-16-bit-ops "
    "codegenprepare-widen-constant-loads dce-in-ra disable-clustered-low-occupancy-reschedule "
    "disable-loop-alignment disable-power-sched disable-rewrite-mfma-form-sched-stage disable-structurizer "
    "disable-unclustered-high-rp-reschedule disable-unclustred-high-rp-reschedule dpp-combine early-ifcvt "
    "early-inline-all enable-delay-alu enable-flat-scratch enable-global-sgpr-addr enable-hipstdpar "
    "enable-image-intrinsic-optimizer enable-lds-replace-with-pointer enable-lower-exec-sync "
    "enable-lower-module-lds enable-max-ilp-scheduling-strategy enable-merge-m0 enable-object-linking "
    "enable-ocl-mangling-mismatch-workaround enable-power-sched enable-pre-ra-optimizations "
    "enable-promote-kernel-arguments enable-remove-incompatible-functions enable-rewrite-partial-reg-uses "
    "enable-single-use-vdst enable-structurizer-workarounds enable-sw-lower-lds "
    "enable-uniform-intrinsic-combine enable-vopd expert-scheduling-mode fix-16-bit-physreg-copies "
    "force-generic-version function-calls global-isel-new-legality global-isel-risky-select "
    "hard-clause-length-limit igrouplp-exact-solver igrouplp-exact-solver-cost-heur "
    "igrouplp-exact-solver-cutoff igrouplp-exact-solver-max-branches indirect-access-weight "
    "indirect-call-specialization-threshold inline-arg-alloca-cost inline-arg-alloca-cutoff inline-max-bb "
    "internalize-symbols ir-lower-kernel-arguments keep-16-bit-reg-suffixes kernarg-preload "
    "kernarg-preload-count large-stride-threshold large-stride-weight "
    "late-codegenprepare-widen-constant-loads late-structurize limit-wave-threshold link-time-closed-world "
    "lirp-instant-lower-bound lirp-reschedule lirp-threshold lirp-vgpr-reduction load-store-vectorizer "
    "long-branch-factor loop-prefetch lower-global-ctor-dtor lower-module-lds-strategy max-memory-clause "
    "max-return-arg-num-regs mem-intrinsic-expand-size membound-threshold memcpy-loop-unroll "
    "mfma-padding-ratio mfma-vgpr-form mode-register nsa-threshold num-vgprs-for-wwm-alloc "
    "opt-exec-mask-pre-ra opt-vgpr-liverange prealloc-sgpr-spill-vgprs prelink "
    "promote-alloca-to-vector-limit promote-alloca-to-vector-max-regs promote-alloca-to-vector-vgpr-ratio "
    "reassign-regs remove-redundant-endcf s-branch-bits scalar-ir-passes scalarize-global-loads "
    "sched-strategy schedule-metric-bias schedule-relaxed-occupancy scheduler-pending-queue-limit "
    "sdwa-peephole set-wave-priority set-wave-priority-valu-insts-threshold sgpr-hazard-boundary-cull "
    "sgpr-hazard-mem-wait-cull sgpr-hazard-mem-wait-cull-threshold sgpr-hazard-wait simplify-libcall "
    "skip-threshold snop-padding spill-cfi-saved-regs spill-sgpr-to-smem spill-sgpr-to-vgpr "
    "spill-vgpr-to-agpr sramecc sroa stress-agpr stress-function-calls stress-sgpr stress-vgpr "
    "super-align-lds-globals unroll-max-block-to-analyze unroll-runtime-local unroll-threshold-if "
    "unroll-threshold-local unroll-threshold-private use-aa-in-codegen use-amdgpu-trackers "
    "use-divergent-register-indexing use-legacy-divergence-analysis use-native use-ssa-machine-scheduler "
    "va-vdst-lookback-window verify-regbanks-reassign vgpr-index-mode vgpr-threshold-percent "
    "waitcnt-forcezero waitcnt-load-forcezero wmma-vnop-hoisting xnack";
static const char other_flags[] =
    "amdgcn-skip-cache-invalidations amdgpupostlegalizercombiner-disable-rule "
    "amdgpupostlegalizercombiner-only-enable-rule amdgpuprelegalizercombiner-disable-rule "
    "amdgpuprelegalizercombiner-only-enable-rule amdgpuregbankcombiner-disable-rule "
    "amdgpuregbankcombiner-only-enable-rule amdhsa-code-object-version combiner-alias-analysis "
    "combiner-disabled combiner-global-alias-analysis combiner-reduce-load-op-store-width "
    "combiner-reduce-load-op-store-width-force-narrowing-profitable "
    "combiner-shrink-load-replace-store-with-store combiner-split-load-index "
    "combiner-store-merge-dependence-limit combiner-store-merging combiner-stress-load-slicing "
    "combiner-tokenfactor-inline-limit combiner-topological-sorting combiner-use-tbaa "
    "combiner-vector-fcopysign-extend-round denormal-fp-math denormal-fp-math-f32 disable-block-placement "
    "disable-branch-fold disable-cgp disable-copyprop disable-early-taildup disable-lsr "
    "disable-machine-cse disable-machine-dce disable-machine-licm disable-machine-sink disable-peephole "
    "disable-post-ra disable-postra-machine-licm disable-postra-machine-sink disable-promote-alloca-to-lds "
    "disable-promote-alloca-to-vector disable-tail-call-elim-for-cold-calls disable-tail-calls "
    "disable-tail-duplicate early-live-intervals enable-amdgpu-aa enable-approx-func-fp-math enable-ipra "
    "enable-misched enable-new-pm enable-no-infs-fp-math enable-no-nans-fp-math "
    "enable-no-signed-zeros-fp-math enable-no-trapping-fp-math enable-post-misched enable-subreg-liveness "
    "enable-tail-merge enable-unsafe-fp-math fast-isel fp-contract frame-pointer global-isel-abort "
    "greedy-compact-slot-indexes greedy-regclass-priority-trumps-globalness "
    "greedy-reverse-local-assignment join-globalcopies join-liveintervals join-splitedges "
    "mem-intrinsic-expand-size misched misched-cluster misched-postra new-reg-bank-select opt-bisect-limit "
    "post-RA-scheduler pre-RA-sched regalloc regbankselect-fast regbankselect-greedy relocation-model "
    "sgpr-regalloc simplifycfg-branch-fold-common-dest-vector-multiplier simplifycfg-branch-fold-threshold "
    "simplifycfg-dup-ret simplifycfg-hoist-common simplifycfg-hoist-common-skip-limit "
    "simplifycfg-hoist-cond-stores simplifycfg-hoist-loads-with-cond-faulting "
    "simplifycfg-hoist-stores-with-cond-faulting simplifycfg-max-small-block-size "
    "simplifycfg-merge-compatible-invokes simplifycfg-merge-cond-stores "
    "simplifycfg-merge-cond-stores-aggressively simplifycfg-require-and-preserve-domtree "
    "simplifycfg-sink-common split-spill-mode stress-regalloc structurizecfg-relaxed-uniform-regions "
    "structurizecfg-skip-uniform-regions tail-dup-indirect-size tail-dup-limit tail-dup-placement "
    "tail-dup-placement-aggressive-threshold tail-dup-placement-penalty tail-dup-placement-threshold "
    "tail-dup-pred-size tail-dup-profile-percent-threshold tail-dup-size tail-dup-succ-size "
    "tail-dup-verify tail-merge-size tail-merge-threshold tailcallopt verify-coalescing verify-misched "
    "verify-regalloc vgpr-regalloc wwm-regalloc";

// The passes of llc's own pipelines, the other machine passes that only transform or verify, and the words
// that nest them.
static const char backend_passes[] =
    "amdgpu-always-inline amdgpu-annotate-kernel-features amdgpu-annotate-uniform "
    "amdgpu-argument-reg-usage-info amdgpu-atomic-optimizer amdgpu-attributor amdgpu-codegenprepare "
    "amdgpu-export-kernel-runtime-handles amdgpu-fix-function-bitcasts "
    "amdgpu-global-isel-divergence-lowering amdgpu-image-intrinsic-opt amdgpu-insert-delay-alu "
    "amdgpu-insert-single-use-vdst amdgpu-isel amdgpu-late-codegenprepare amdgpu-lower-buffer-fat-pointers "
    "amdgpu-lower-ctor-dtor amdgpu-lower-enqueued-block amdgpu-lower-exec-sync amdgpu-lower-intrinsics "
    "amdgpu-lower-kernel-arguments amdgpu-lower-kernel-attributes amdgpu-lower-kernel-calls "
    "amdgpu-lower-module-lds amdgpu-lower-vgpr-encoding amdgpu-mark-last-scratch-load amdgpu-nsa-reassign "
    "amdgpu-perf-hint amdgpu-postlegalizer-combiner amdgpu-pre-ra-long-branch-reg "
    "amdgpu-pre-ra-optimizations amdgpu-prelegalizer-combiner amdgpu-preload-kern-arg-prolog "
    "amdgpu-preload-kernel-arguments amdgpu-prepare-agpr-alloc amdgpu-printf-runtime-binding "
    "amdgpu-promote-alloca amdgpu-promote-alloca-to-vector amdgpu-propagate-attributes-early "
    "amdgpu-reg-bank-legalize amdgpu-reg-bank-select amdgpu-regbank-combiner amdgpu-regbanklegalize "
    "amdgpu-regbanks-reassign amdgpu-regbankselect amdgpu-remove-incompatible-functions "
    "amdgpu-reserve-wwm-regs amdgpu-resource-usage amdgpu-rewrite-agpr-copy-mfma "
    "amdgpu-rewrite-partial-reg-uses amdgpu-rewrite-undef-for-phi amdgpu-set-wave-priority "
    "amdgpu-sw-lower-lds amdgpu-uniform-intrinsic-combine amdgpu-unify-divergent-exit-nodes "
    "amdgpu-wait-sgpr-hazards gcn-create-vopd gcn-dpp-combine si-annotate-control-flow "
    "si-debugger-insert-nops si-fix-sgpr-copies si-fix-vgpr-copies si-fix-wwm-liveness "
    "si-fixup-vector-isel si-fold-operands si-form-memory-clauses si-i1-copies si-img-init "
    "si-insert-hard-clauses si-insert-skips si-insert-waitcnts si-late-branch-lowering si-load-store-opt "
    "si-lower-control-flow si-lower-sgpr-spills si-lower-wwm-copies si-memory-legalizer si-mode-register "
    "si-opt-vgpr-liverange si-optimize-exec-masking si-optimize-exec-masking-pre-ra si-peephole-sdwa "
    "si-post-ra-16bit-mov-folding si-post-ra-bundler si-pre-allocate-wwm-regs si-pre-emit-peephole "
    "si-remove-short-exec-branches si-shrink-instructions si-wqm";
static const char common_passes[] =
    "RegUsageInfoCollector always-inline atomic-expand block-placement branch-folder branch-relaxation "
    "break-false-deps callbrprepare canon-freeze cgscc codegenprepare consthoist dead-mi-elimination "
    "detect-dead-lanes early-cse early-ifcvt early-machinelicm early-tailduplication edge-bundles "
    "expand-ir-insts expand-isel-pseudos expand-large-div-rem expand-large-fp-convert expand-memcmp "
    "expand-reductions expand-variadics expandmemcmp expandvp fentry-insert finalize-isel "
    "finalize-mi-bundles finalizebundle-test fix-irreducible fixup-statepoint-caller-saved flattencfg "
    "function gc-lowering gisel-known-bits greedy gvn infer-address-spaces init-undef inline-asm-prepare "
    "instruction-select invalidate ir-translator irtranslator isel lcssa legalizer licm live-debug-values "
    "live-intervals live-vars livedebugvalues livedebugvars liveintervals liveregmatrix livestacks "
    "livevars load-store-opt load-store-vectorizer localizer localstackalloc loop-reduce loop-simplify "
    "lower-constant-intrinsics lowerinvoke lowerswitch machine-block-freq machine-branch-prob "
    "machine-combiner machine-cp machine-cse machine-cycles machine-function machine-latecleanup "
    "machine-loops machine-register-class-info machine-sanmd machine-scheduler machine-sink "
    "machine-uniformity machinedomtree machinelicm machinepostdomtree machineverifier mergeicmps "
    "mir-canonicalizer mir-namer module nary-reassociate no-op-machine-function none objc-arc-contract "
    "opt-phis partially-inline-libcalls peephole-opt phi-node-elimination pipeliner post-RA-hazard-rec "
    "post-RA-sched post-inline-ee-instrument post-ra-pseudos postmisched postra-machine-sink postrapseudos "
    "pre-isel-intrinsic-lowering process-imp-defs process-implicit-defs processimpdefs prolog-epilog "
    "prologepilog reg-bank-select reg-usage-collector reg-usage-info reg-usage-propagation regallocbasic "
    "regallocfast regbankselect register-coalescer release-vgprs remove-loads-into-fake-uses "
    "remove-redundant-debug-values removeredundantdebugvalues rename-independent-subregs "
    "replace-with-veclib require reset-machine-function rewrite-partial-reg-uses safe-stack "
    "scalarize-masked-mem-intrin separate-const-offset-from-gep shadow-stack-gc-lowering shrink-wrap "
    "simple-register-coalescing sink slot-indexes slotindexes slsr speculative-execution "
    "spill-code-placement sroa ssa-machine-scheduler stack-coloring stack-frame-layout stack-protector "
    "stack-slot-coloring structurizecfg tailduplication tlshoist two-address-instruction "
    "twoaddressinstruction uniformity unify-loop-exits unpack-mi-bundles unreachable-mbb-elimination "
    "unreachableblockelim verify virt-reg-rewriter virtregmap virtregrewriter xray-instrumentation";

static bool is_plain(const char *text) {
    for (const char *at = text; *at; at++)
        if (!isalnum((unsigned char)*at) && !strchr("-_=,+.<>()", *at))
            return false;
    return true;
}

bool is_harmless_flag(Arena *arena, const char *flag) {
    const char *start = flag + strspn(flag, "-"), *name = arena_strndup(arena, start, strcspn(start, "="));
    const char *rest = after_prefix(name, "amdgpu-");
    return start > flag && is_plain(flag) &&
           (rest ? is_listed(rest, flags_after_amdgpu) : is_listed(name, other_flags));
}

// What stands in <> are a pass's options or an analysis, and a number says which run of a pass is meant.
static bool is_harmless_pass(Arena *arena, const char *word) {
    const char *name = arena_strndup(arena, word, strcspn(word, "<"));
    return is_listed(name, backend_passes) || is_listed(name, common_passes) ||
           !word[strspn(word, "0123456789")];
}

const char *first_unknown_pass(Arena *arena, const char *passes) {
    StringList words = split(arena, passes, ",()");
    VEC_EACH (word, &words)
        if (!is_plain(*word) || !is_harmless_pass(arena, *word))
            return *word;
    return NULL;
}
