; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1010 -mattr=+wavefrontsize64 -O0 %s -o -

; wave.shuffle in a wave64 uses v_permlane64_b32, which gfx10 lacks. llc faults in branch relaxation, likely when it
; asks for the size of the instruction.
; pass: amdgpu-isel
; releases: bad 22-24; good none
; says: fault [Branch relaxation pass]
; upstream: https://github.com/llvm/llvm-project/issues/185303
; found by: wavefuzz
; shows: signal

define amdgpu_gs float @main(i32 %v0, i32 %v1) {
entry:
  %wave.shuffle = call i32 @llvm.amdgcn.wave.shuffle.i32(i32 %v0, i32 %v1)
  %bitcast = bitcast i32 %wave.shuffle to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.wave.shuffle.i32(i32, i32)
