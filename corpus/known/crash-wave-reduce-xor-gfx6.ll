; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O3 -global-isel %s -o -

; wave.reduce.xor of a divergent value on gfx6 faults in branch relaxation, where instructions are first
; sized.
; shows: signal

define amdgpu_ps float @main(i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  %wave.reduce.xor = call i32 @llvm.amdgcn.wave.reduce.xor.i32(i32 %v0, i32 1)
  %bitcast = bitcast i32 %wave.reduce.xor to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.reduce.xor.i32(i32, i32)
