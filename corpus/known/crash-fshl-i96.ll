; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -

; fshl on i96 with a variable amount ends in "unsupported library call operation". Likely the call is for the
; remainder of the amount by 96.
; pass: amdgpu-isel
; releases: bad 10-23; good 24
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs void @main(ptr addrspace(1) %v0) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %bitcast = bitcast <3 x i32> zeroinitializer to i96
  %fshl = call i96 @llvm.fshl.i96(i96 0, i96 1, i96 %bitcast)
  store i96 %fshl, ptr addrspace(1) %v0, align 2
  ret void
}

declare i96 @llvm.fshl.i96(i96, i96, i96)
