; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-amd-amdpal -mcpu=gfx803 -O3 -global-isel %s -o -

; The saved EXEC of a loop over a divergent descriptor is spilled, and its reload is put behind a terminator.
; pass: greedy
; releases: bad 22-24; good none
; says: Non-terminator instruction after the first terminator: SI_SPILL_S64_RESTORE [Greedy Register Allocator]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_ps { float, float, float, float, float } @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, <4 x i32> inreg %s2, ptr addrspace(1) inreg %s3, ptr addrspace(4) inreg %s4, ptr addrspace(1) %v0, <8 x i32> %v1) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="56" {
entry:
  %address = getelementptr i32, ptr addrspace(1) %s3, i32 1
  %load = load <8 x i32>, ptr addrspace(4) %s1, align 4
  %load.1 = load <8 x i32>, ptr addrspace(4) %s4, align 4
  %image.sample = call <4 x float> @llvm.amdgcn.image.sample.b.cube.v4f32.f32.f32(i32 15, float 0.0, float 0.0, float 0.0, float 0.0, <8 x i32> %v1, <4 x i32> <i32 1, i32 1, i32 1, i32 1>, i1 false, i32 0, i32 0)
  %extractelement = extractelement <4 x float> %image.sample, i32 0
  store <8 x i32> %load, ptr addrspace(1) %v0, align 16
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> zeroinitializer, <4 x i32> %s2, i32 0, i32 0, i32 0)
  store <8 x i32> %load.1, ptr addrspace(1) %address, align 16
  %insertvalue = insertvalue { float, float, float, float, float } zeroinitializer, float %extractelement, 0
  ret { float, float, float, float, float } %insertvalue
}

declare <4 x float> @llvm.amdgcn.image.sample.b.cube.v4f32.f32.f32(i32, float, float, float, float, <8 x i32>, <4 x i32>, i1, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
