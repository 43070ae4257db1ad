; wavefuzz case 1
; RUN: llc -mtriple=amdgpu6.00-amd-amdhsa -mcpu=gfx600 -O0 %s -o -

; On gfx6 and gfx7 an access through a divergent descriptor becomes one with a 64-bit address, which typed accesses
; have no form for. That cause is inferred.
; pass: si-fix-sgpr-copies
; releases: bad 22-24; good none
; says: fault [SI Fix SGPR copies]
; found by: wavefuzz
; shows: signal

define void @main(ptr addrspace(1) %v0, <4 x i32> %v1) {
entry:
  %raw.tbuffer.load = call <4 x float> @llvm.amdgcn.raw.tbuffer.load.v4f32(<4 x i32> %v1, i32 0, i32 0, i32 126, i32 0)
  store <4 x float> %raw.tbuffer.load, ptr addrspace(1) %v0, align 16
  ret void
}

declare <4 x float> @llvm.amdgcn.raw.tbuffer.load.v4f32(<4 x i32>, i32, i32, i32, i32)
