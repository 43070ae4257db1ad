; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O0 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x90150ef280
;   %v0 = 0xc0fffffff0

; A chain function keeps its scratch descriptor in s[48:51], which an amdgpu_gfx callee need not save, and does not
; save it itself. After the call it reloads v10 through what the callee left there.
; releases: bad 23-24; good none; other 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs_chain void @main(ptr inreg %s0, ptr addrspace(1) %v0) {
entry:
  %call = call amdgpu_gfx i32 @callee1(ptr addrspace(1) %v0) convergent
  call void (ptr, i64, i32, { i32, i32 }, i32, ...) @llvm.amdgcn.cs.chain.p0.i64.i32.sl_i32i32s(ptr %s0, i64 0, i32 inreg 0, { i32, i32 } zeroinitializer, i32 0)
  unreachable
}

define internal amdgpu_gfx i32 @callee1(ptr addrspace(1) %v0) convergent {
entry:
  store <4 x double> <double 0x40267847FB0815CD, double 0x405D3BF34F698816, double 0xC0327D89AE807A27, double 0xC0798C274342E1DA>, ptr addrspace(1) %v0, align 16
  ret i32 0
}

declare void @llvm.amdgcn.cs.chain.p0.i64.i32.sl_i32i32s(ptr, i64, i32, { i32, i32 }, i32, ...)
