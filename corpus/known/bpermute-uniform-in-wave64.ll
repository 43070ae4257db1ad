; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1010 -mattr=+wavefrontsize64 -O3 %s -o -
; entry: @main
; input: exec=0x1080000000 memory=0x9ad
;   %s0 = 0x202392f0c0

; On gfx10 in wave64, lanes 0-31 read lane 31 and the others lane 63, which is off and gives 0. The result is
; taken for uniform, so s_cbranch_vccnz takes the branch for the whole wave.
; pass: amdgpu-annotate-uniform
; releases: bad 12-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  %ds.bpermute = call i32 @llvm.amdgcn.ds.bpermute(i32 -1, i32 1)
  switch i32 %ds.bpermute, label %bb1 [
    i32 0, label %bb2
  ]

bb1:
  store i32 0, ptr addrspace(1) %s0, align 4
  br label %bb2

bb2:
  ret void
}

declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
