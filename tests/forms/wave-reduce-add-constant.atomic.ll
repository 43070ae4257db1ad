; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O3 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1003122ac0

; Seen in an atomic operation.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %wave.reduce.sub = call i32 @llvm.amdgcn.wave.reduce.sub.i32(i32 1, i32 1)
  %atomicrmw = atomicrmw add ptr addrspace(1) %s0, i32 %wave.reduce.sub syncscope("workgroup") acquire
  ret void
}

declare i32 @llvm.amdgcn.wave.reduce.sub.i32(i32, i32)
