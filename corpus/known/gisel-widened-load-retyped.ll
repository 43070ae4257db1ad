; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu8.03-- -mcpu=gfx803 %s | llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O2 -global-isel -o -
; A scalar load of <3 x float> is widened, and split into untyped s32 words. The combiner folds an unmerge of
; its bitcast to <3 x i32> to those words and makes them i32, so G_BUILD_VECTOR builds a <3 x f32> from
; integers. The code that comes out is right.
; pass: amdgpu-regbank-combiner
; releases: bad 24; good 22; unchecked 23
; says: G_BUILD_VECTOR result element type must match source type: G_BUILD_VECTOR [AMDGPURegBankCombiner]
; found by: wavefuzz
; shows: machine-verifier

define amdgpu_vs void @main(ptr addrspace(4) inreg %s0, ptr addrspace(8) inreg %s1, ptr addrspace(1) %v0) {
entry:
  %load = load <3 x float>, ptr addrspace(4) %s0, align 16
  call void @llvm.amdgcn.raw.ptr.buffer.store.format.v3f32(<3 x float> %load, ptr addrspace(8) %s1, i32 0, i32 0, i32 0)
  %load.1 = load half, ptr addrspace(4) %s0, align 2
  store half %load.1, ptr addrspace(1) %v0, align 2
  ret void
}

declare void @llvm.amdgcn.raw.ptr.buffer.store.format.v3f32(<3 x float>, ptr addrspace(8), i32, i32, i32)
