; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O3 %s -o -
; Both halves of a pair of v_dual_fmamk_f32 read their addend from v6. The RDNA4 manual lets the halves share a VGPR
; in src0 and src1, but wants one src2 even and the other odd. LLVM lets them share any source on purpose: its
; change says that the hardware allows the same VGPR.
; pass: gcn-create-vopd
; releases: bad 23-24; good 22
; upstream: https://github.com/llvm/llvm-project/pull/196198
; found by: wavefuzz
; shows: vopd-registers

define amdgpu_cs void @main(i32 inreg %s0, <4 x float> inreg %s1, ptr addrspace(1) inreg %s2, <4 x float> %v0, ptr addrspace(1) %v1) denormal_fpenv(float: preservesign) {
entry:
  %fadd = fadd <4 x float> zeroinitializer, <float -13.5, float -13.5, float -13.5, float -13.5>
  %fma = call <4 x float> @llvm.fma.v4f32(<4 x float> %fadd, <4 x float> %v0, <4 x float> <float 3.0, float 3.0, float 3.0, float 3.0>)
  %fptoui.sat = call <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float> %fma)
  store <4 x i32> %fptoui.sat, ptr addrspace(1) %s2, align 16
  %fadd.1 = fadd <4 x float> %s1, <float 3.0, float 0x40778F4A40000000, float 0.0, float 0x4036B72540000000>
  store <4 x float> %fadd.1, ptr addrspace(1) %v1, align 16
  ret void
}

declare <4 x float> @llvm.fma.v4f32(<4 x float>, <4 x float>, <4 x float>)
declare <4 x i32> @llvm.fptoui.sat.v4i32.v4f32(<4 x float>)
