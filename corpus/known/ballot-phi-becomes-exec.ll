; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x400fc8a300

; After coalescing, the register of the phi is set both to 0 and to a copy of EXEC. Because of that copy it is
; replaced by exec_lo everywhere, and s_mov_b32 exec_lo, s0 switches all lanes off.
; pass: si-optimize-exec-masking-pre-ra
; releases: bad 17-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_kernel void @main(ptr addrspace(1) %s0) {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %ballot, %bb1 ]
  %phi.1 = phi i32 [ 130816, %entry ], [ %lshr, %bb1 ]
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %lshr = lshr i32 %phi.1, 1
  %icmp = icmp ne i32 %lshr, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  store i32 %phi, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
