; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.50-amd-amdhsa -mcpu=gfx950 -O0 %s -o -

; At -O0 the allocator runs out of registers among conversions of 32 elements, in a function with no limit of its own.
; pass: regallocfast
; releases: bad 22-24; good none
; says: ran out of registers during register allocation
; found by: wavefuzz
; shows: compiler-error

define void @main(ptr addrspace(1) %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3, i32 %v4, ptr addrspace(1) %v5, <2 x bfloat> %v6, i32 %v7, half %v8, float %v9) {
entry:
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 64
  %load = load i32, ptr addrspace(1) %address, align 4
  %add = add i32 %v4, 1
  %cvt.scalef32.pk32.bf16.fp6 = call <32 x bfloat> @llvm.amdgcn.cvt.scalef32.pk32.bf16.fp6(<6 x i32> zeroinitializer, float 0.0)
  %extractelement = extractelement <32 x bfloat> %cvt.scalef32.pk32.bf16.fp6, i32 0
  %cvt.scalef32.sr.pk32.bf6.f32 = call <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.bf6.f32(<32 x float> zeroinitializer, i32 %v4, float 0.0)
  %extractelement.1 = extractelement <6 x i32> %cvt.scalef32.sr.pk32.bf6.f32, i32 0
  %address.1 = getelementptr i32, ptr addrspace(1) %v3, i32 %v4
  %load.1 = load float, ptr addrspace(1) %address.1, align 4
  %address.2 = getelementptr <6 x i32>, ptr addrspace(1) %v2, i32 %v4
  %load.2 = load <6 x i32>, ptr addrspace(1) %address.2, align 16
  %cvt.scalef32.pk32.f16.fp6 = call <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.fp6(<6 x i32> %load.2, float 0.0)
  store <32 x half> %cvt.scalef32.pk32.f16.fp6, ptr addrspace(1) %v1, align 16
  %bitcast = bitcast i32 %load to <2 x bfloat>
  %address.3 = getelementptr i32, ptr addrspace(1) %v0, i32 64
  %address.4 = getelementptr i32, ptr addrspace(1) %address.3, i32 %v4
  %load.3 = load i32, ptr addrspace(1) %address.4, align 4
  %cvt.sr.bf16.f32 = call <2 x bfloat> @llvm.amdgcn.cvt.sr.bf16.f32(<2 x bfloat> %bitcast, float %v9, i32 %v7, i1 true)
  %load.4 = load i32, ptr addrspace(1) %v0, align 4
  %cvt.sr.bf16.f32.1 = call <2 x bfloat> @llvm.amdgcn.cvt.sr.bf16.f32(<2 x bfloat> %v6, float %load.1, i32 %load.4, i1 true)
  store bfloat %extractelement, ptr addrspace(1) %v1, align 2
  store i32 %v4, ptr addrspace(1) %v1, align 4
  store half %v8, ptr addrspace(1) %v1, align 2
  store i32 %extractelement.1, ptr addrspace(1) %v1, align 4
  store i32 %add, ptr addrspace(1) %v1, align 4
  store i32 %load.3, ptr addrspace(1) %v5, align 4
  store <2 x bfloat> %cvt.sr.bf16.f32, ptr addrspace(1) %v1, align 4
  store <2 x bfloat> %cvt.sr.bf16.f32.1, ptr addrspace(1) %v1, align 4
  ret void
}

declare <32 x bfloat> @llvm.amdgcn.cvt.scalef32.pk32.bf16.fp6(<6 x i32>, float)
declare <6 x i32> @llvm.amdgcn.cvt.scalef32.sr.pk32.bf6.f32(<32 x float>, i32, float)
declare <32 x half> @llvm.amdgcn.cvt.scalef32.pk32.f16.fp6(<6 x i32>, float)
declare <2 x bfloat> @llvm.amdgcn.cvt.sr.bf16.f32(<2 x bfloat>, float, i32, i1)
