; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-- -mcpu=gfx950 -O2 -global-isel %s -o -

; A loaded ptr addrspace(8) is merged from the four words of a <4 x i32>. The combiner folds the unmerge and the
; merge to a G_BITCAST, which may not make a pointer from a vector.
; pass: amdgpu-postlegalizer-combiner
; releases: bad 22-24; good none
; says: bitcast cannot convert between pointers and other types: G_BITCAST [AMDGPUPostLegalizerCombiner]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, ptr addrspace(8) inreg %s2) {
entry:
  %icmp = icmp ne i32 %s0, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %load = load ptr addrspace(8), ptr addrspace(4) %s1, align 16
  br label %bb2

bb2:
  %phi = phi ptr addrspace(8) [ %s2, %entry ], [ %load, %bb1 ]
  call void @llvm.amdgcn.raw.ptr.buffer.store.i32(i32 0, ptr addrspace(8) %phi, i32 0, i32 0, i32 0)
  ret void
}
