; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-amd-amdpal -mcpu=gfx1250 -O2 %s -o -

; Three registers for whole-wave mode are pinned in the middle of the 24 that the shader may use, so no 16 in a row
; are left.
; pass: si-pre-allocate-wwm-regs
; releases: bad 22-24; good none
; says: no registers from class available to allocate
; found by: wavefuzz
; shows: compiler-error

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, ptr addrspace(1) inreg %s1, i32 %v0, <3 x i32> %v1, <2 x i32> %v2, ptr addrspace(1) %v3, i32 %v4, i32 %v5) "amdgpu-num-vgpr"="28" {
entry:
  %add = add i32 %v0, %v5
  %add.1 = add i32 %add, %v4
  %wwm = call i32 @llvm.amdgcn.wwm.i32(i32 %add.1)
  %cvt.scale.pk16.f32.fp6 = call <16 x float> @llvm.amdgcn.cvt.scale.pk16.f32.fp6(<3 x i32> %v1, i32 0, i32 2)
  %extractelement = extractelement <16 x float> %cvt.scale.pk16.f32.fp6, i32 0
  %cvt.scale.pk8.bf16.fp8 = call <8 x bfloat> @llvm.amdgcn.cvt.scale.pk8.bf16.fp8(<2 x i32> %v2, i32 0, i32 2)
  %extractelement.1 = extractelement <8 x bfloat> %cvt.scale.pk8.bf16.fp8, i32 0
  store bfloat %extractelement.1, ptr addrspace(1) %v3, align 2
  store i32 %wwm, ptr addrspace(1) %s1, align 4
  store float %extractelement, ptr addrspace(1) %s0, align 4
  ret void
}

declare i32 @llvm.amdgcn.wwm.i32(i32)
declare <16 x float> @llvm.amdgcn.cvt.scale.pk16.f32.fp6(<3 x i32>, i32, i32)
declare <8 x bfloat> @llvm.amdgcn.cvt.scale.pk8.bf16.fp8(<2 x i32>, i32, i32)
