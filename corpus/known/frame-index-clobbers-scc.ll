; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 28
;   %s0[1] = 0x52d9d9c
;   %s0[2] = 255
;   %s0[3] = 0x7fffffff
;   %s1 = 0

; The loads of stack arguments are merged into one, from a select of their addresses. Each frame index becomes
; s_lshr_b32 and s_add_i32, which overwrite SCC between s_cmp_eq_u32 and s_cselect_b32.
; pass: prologepilog
; releases: bad 22-23; good 12-21, 24
; found by: wavefuzz
; shows: miscompile machine-verifier

define amdgpu_cs void @main(<4 x i32> inreg %s0, i32 inreg %s1) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  call amdgpu_gfx void @callee1(<16 x i32> zeroinitializer, <16 x i32> zeroinitializer, <4 x i32> %s0, i32 inreg %s1) convergent
  ret void
}

define internal amdgpu_gfx void @callee1(<16 x i32> %v0, <16 x i32> %v1, <4 x i32> %v2, i32 inreg %s0) convergent "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %add = add i32 %s0, 1
  %extractelement = extractelement <4 x i32> %v2, i32 %add
  call void @llvm.amdgcn.s.sendmsg(i32 1, i32 %extractelement) convergent
  ret void
}

declare void @llvm.amdgcn.s.sendmsg(i32, i32)
