; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx906 -O0 -global-isel %s -o -
; entry: @main
; input: exec=0x80000 memory=0x0
;   %s0 = 0
;   %s1 = 0xe9169981

; v_cvt_f32_i32 drops an fabs the same way.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, float inreg %s1) "InitialPSInputAddr"="65535" {
entry:
  %fabs = call float @llvm.fabs.f32(float %s1)
  %bitcast = bitcast float %fabs to i32
  %sitofp = sitofp i32 %bitcast to float
  ret float %sitofp
}

declare float @llvm.fabs.f32(float)
