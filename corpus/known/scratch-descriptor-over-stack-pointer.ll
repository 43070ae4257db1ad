; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 256
;   %s1 = 28
;   %s2 = 0x500b12c760
;   %s3 = 0x500b12c745
;   %s4 = 15
;   %s5 = 0
;   %s6 = 0x1000b7ee90
;   %v0 = 0
;   %v1 = 0
;   %v2 = 1

; With "amdgpu-num-sgpr"="40", a shader that makes a call gets its scratch descriptor in s[32:35]. s_mov_b32
; s32, SCRATCH_RSRC_DWORD0 overwrites the stack pointer that was just set.
; pass: prologepilog
; releases: bad 15-24; good 12-14
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, ptr addrspace(1) inreg %s3, i32 inreg %s4, i32 inreg %s5, ptr addrspace(1) inreg %s6, i32 %v0, i16 %v1, i32 %v2) "amdgpu-num-sgpr"="40" {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  store <4 x i32> zeroinitializer, ptr addrspace(5) %alloca, align 16
  %load = load <8 x i32>, ptr addrspace(1) %s6, align 4
  %icmp = icmp ne i32 %v2, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %call = call amdgpu_gfx i16 @callee1(i32 inreg %s1) convergent
  %address = getelementptr i8, ptr addrspace(5) %alloca, i32 %s4
  %load.1 = load i8, ptr addrspace(5) %address, align 1
  store i8 %load.1, ptr addrspace(1) %s3, align 1
  br label %bb2

bb2:
  store <8 x i32> %load, ptr addrspace(1) %s2, align 16
  ret float 0.0
}

define internal amdgpu_gfx i16 @callee1(i32 inreg %s0) convergent {
entry:
  %call = call amdgpu_gfx i16 @callee2() convergent
  ret i16 0
}

define internal amdgpu_gfx i16 @callee2() convergent {
entry:
  ret i16 0
}
