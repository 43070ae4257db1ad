; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx908 -O2 %s -o -

; With s_sendmsghalt.
; releases: bad 22-24; good none
; shows: m0-sendmsg

define amdgpu_ps void @main() "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %asm = call i32 asm sideeffect "s_mov_b32 m0, $1", "={m0},s"(i32 0)
  call void @llvm.amdgcn.s.sendmsghalt(i32 1, i32 %asm)
  ret void
}

declare void @llvm.amdgcn.s.sendmsghalt(i32, i32)
