; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-amd-amdpal -mcpu=gfx1100 -mattr=+wavefrontsize64 -O2 %s -o -

; interp.p2.rtz.f16 of constants, into the high half, faults.
; pass: si-fix-sgpr-copies
; releases: bad 24; good none
; says: fault [SI Fix SGPR copies]
; found by: wavefuzz
; shows: signal

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %interp.p2.rtz.f16 = call half @llvm.amdgcn.interp.p2.rtz.f16(float 1.0, float 0.0, float 0.0, i1 true)
  store half %interp.p2.rtz.f16, ptr addrspace(1) %v0, align 2
  ret void
}

declare half @llvm.amdgcn.interp.p2.rtz.f16(float, float, float, i1)
