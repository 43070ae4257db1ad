; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx700 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x1c3f
;   %s0 = 256
;   %s1 = 28
;   %s2 = 0x500b12c760
;   %s3 = 0x500b12c745
;   %s4 = 15
;   %s5 = 1
;   %s6 = 0x1000b7ee90
;   %v0 = 0x10000*3, 0, 0xb1a1d69c, 0x10000*2, 0xb1a1d69c, 0, 0x10000*2, 0xb1a1d69c*2, 0x10000, 0xb1a1d69c*4,
;     0x10000*2, 0xb1a1d69c, 0x10000, 0xb1a1d69c, 0x10000*3, 0xb1a1d69c, 0x10000*4, 127, 0xb1a1d69c*5,
;     0x10000*2, 0xb1a1d69c, 0x10000*2, 0xb1a1d69c*6, 0x10000, 0xb1a1d69c, 0x10000, 0xb1a1d69c*2, 0, 0x10000*2,
;     0xb1a1d69c, 0x10000, 0xb1a1d69c, 0x10000
;   %v1 = -473, 0, 7, -534, 0x8000, 0x27bd, 0x5e16, 0x27bd, 0xa2f7, 0xe990, -473, 0x5127, 0xc535, 0x5127,
;     0xd70f, 0x17fa, 0xd70f, 7, 0xd70f, 0x8001, -473, 0xe01d*2, 0x6472, 1, 0x7f80, 7, 0x27bd, 0, 31, 0x7f80,
;     0xa2f7, 0xaaf6, 0, 0xb4ae, 0x6472, 7, 0x416b, 0x5127, 0x1400, 0x5127, 0x201c, 0x8000, 255, 0x7fff,
;     0, -1, 0x201c, 0, 0x6472, 0x27bd*2, 31, 7, -473, 0x8001, -473, 0, 0xa2f7, 0x5e16, 0xdf6d, 31, -473,
;     0
;   %v2 = 0x4fe4, 4, 0x7fff, 0x71bc, 0x681e, 0x838d, 24, 17, 57, 0x4fe4, 57, 0x7fff, 0xd828, -2, 0x39d5,
;     0x2664, 57, -257, -2, 0x681e, -257, 0x681e, 0x199e, 0x681e, 0x71bc, 0x681e, 24, 0x7fff, 255, 0x199e,
;     -257, 255, 0x7fff, -257, 0x681e, 24, 17, -2, 127, 255, 0x80ff, 255, 57, -257, 0x199e, -257, -2, 0x4000,
;     0x838d, -2, 127, -257, 127, 38, 0x199e, 4, 0x199e, -513, 0x838d, 57, 0x4fe4, 17, -257, -513
;   %v3 = 1, 0

; With "amdgpu-num-sgpr"="40", a shader that makes a call gets its scratch descriptor in s[32:35]. s_mov_b32
; s32, SCRATCH_RSRC_DWORD0 overwrites the stack pointer that was just set.
; pass: prologepilog
; releases: bad 22; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs float @main(i32 inreg %s0, i32 inreg %s1, ptr addrspace(1) inreg %s2, ptr addrspace(1) inreg %s3, i32 inreg %s4, i32 inreg %s5, ptr addrspace(1) inreg %s6, i32 %v0, i16 %v1, i16 %v2, i32 %v3) "amdgpu-num-sgpr"="40" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %alloca = alloca [8 x i32], align 16, addrspace(5)
  store <4 x i32> <i32 130816, i32 -468991349, i32 23, i32 31773>, ptr addrspace(5) %alloca, align 16
  %load = load <8 x i32>, ptr addrspace(1) %s6, align 4
  %icmp = icmp ugt i32 %v0, %s0
  %icmp.1 = icmp ne i32 %v3, 0
  %mul = mul i16 %v1, %v2
  br i1 %icmp.1, label %bb1, label %bb3

bb1:
  %call = call amdgpu_gfx i16 @callee1(i16 %mul, i32 inreg %s1) convergent
  br i1 %icmp, label %bb2, label %bb3

bb2:
  %address = getelementptr i8, ptr addrspace(5) %alloca, i32 %s4
  %load.1 = load i8, ptr addrspace(5) %address, align 1
  store i8 %load.1, ptr addrspace(1) %s3, align 1
  br label %bb3

bb3:
  store <8 x i32> %load, ptr addrspace(1) %s2, align 16
  ret float 0.0
}

define internal amdgpu_gfx i16 @callee1(i16 %v0, i32 inreg %s0) noinline convergent "amdgpu-ieee"="false" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %call = call amdgpu_gfx i16 @callee2() convergent
  %icmp = icmp ult i32 %s0, 704511832
  %and = and i1 false, %icmp
  br i1 %and, label %bb1, label %bb2

bb1:
  br label %bb2

bb2:
  %phi = phi i16 [ %call, %bb1 ], [ 36, %entry ]
  ret i16 %phi
}

define internal amdgpu_gfx i16 @callee2() noinline convergent "amdgpu-ieee"="false" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  ret i16 0
}
