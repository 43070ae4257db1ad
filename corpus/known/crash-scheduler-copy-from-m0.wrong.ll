; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1[0] = 0
;   %s1[1] = 0
;   %s1[2] = 0
;   %s1[3] = 0
;   %v0 = 0xa0fffffff0
;   %s2 = 1

; Likely the same cause: after the copy from M0 is moved, the writes of two elements of the vector are lost.
; releases: bad 22-23; good 24
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, <4 x i32> inreg %s1, ptr addrspace(1) %v0, i32 inreg %s2) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %srem = srem <4 x i32> %s1, <i32 23, i32 23, i32 23, i32 23>
  %icmp = icmp ne i32 %s2, 0
  call void @llvm.amdgcn.wqm.demote(i1 %icmp)
  %asm = call i32 asm "s_mov_b32 m0, $1", "={m0},s"(i32 -354337346)
  %call = call amdgpu_gfx <4 x float> @callee1(<8 x i32> undef, <4 x float> zeroinitializer, ptr addrspace(1) %v0) convergent
  %insertelement = insertelement <4 x i32> %srem, i32 %asm, i32 0
  store <4 x i32> %insertelement, ptr addrspace(1) %v0, align 16
  ret void
}

define internal amdgpu_gfx <4 x float> @callee1(<8 x i32> %v0, <4 x float> %v1, ptr addrspace(1) %v2) convergent "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %maxnum = call <4 x float> @llvm.maxnum.v4f32(<4 x float> %v1, <4 x float> zeroinitializer)
  store <4 x float> %maxnum, ptr addrspace(1) %v2, align 16
  ret <4 x float> %maxnum
}

declare void @llvm.amdgcn.wqm.demote(i1)
declare <4 x float> @llvm.maxnum.v4f32(<4 x float>, <4 x float>)
