; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgcn-- -mcpu=gfx1010 %s | llc -mtriple=amdgcn-- -mcpu=gfx1010 -O2 -o -

; An amdgcn.icmp that is always true becomes read_register of "exec". In wave32 the result is i32, for which
; the name must be "exec_lo", so llc stops with "invalid type for register".
; pass: instcombine
; releases: bad 9-22; good 23-24
; found by: wavefuzz
; shows: fatal-error

define amdgpu_cs float @main() "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %icmp = call i32 @llvm.amdgcn.icmp.i32.i32(i32 0, i32 1, i32 40)
  %bitcast = bitcast i32 %icmp to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.icmp.i32.i32(i32, i32, i32)
