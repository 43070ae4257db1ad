; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1250 -O0 -global-isel %s -o -

; The same for bf8.
; releases: bad 23-24; good 22
; shows: does-not-assemble

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0) {
entry:
  %cvt.pk.f32.bf8 = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 0, i1 false)
  store <2 x float> %cvt.pk.f32.bf8, ptr addrspace(1) %s0, align 8
  ret void
}

declare <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32, i1)
