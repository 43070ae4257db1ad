; wavefuzz case 1
; RUN: llc -mtriple=amdgpu10.30-amd-amdpal -mcpu=gfx1030 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0
;   %v1 = 0xb0fffffcc0
;   %v2 = 0xc0fffffff0
;   %v3 = 0
;   %v4[0] = 0x3f6e0a40
;   %v4[1] = 0x803600
;   %v4[2] = 0x7fffffff
;   %v4[3] = 0x11016fac
;   %v5 = 0

; A spill is put there.
; releases: bad 24; good 22; unchecked 23
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, i32 %v3, <4 x i32> %v4, i32 %v5) "InitialPSInputAddr"="65535" "amdgpu-num-vgpr"="32" {
entry:
  %struct.tbuffer.load = call <3 x i32> @llvm.amdgcn.struct.tbuffer.load.v3i32(<4 x i32> %v4, i32 0, i32 0, i32 0, i32 73, i32 0)
  %insertelement = insertelement <16 x i32> zeroinitializer, i32 %v3, i32 7
  %insertelement.1 = insertelement <16 x i32> %insertelement, i32 %v0, i32 0
  %bitcast = bitcast <16 x i32> %insertelement.1 to <4 x i128>
  %sitofp = sitofp <4 x i128> %bitcast to <4 x float>
  store <4 x float> %sitofp, ptr addrspace(1) %v1, align 16
  call void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32> %struct.tbuffer.load, <4 x i32> <i32 506713856, i32 1088, i32 2147483647, i32 822177708>, i32 %v5, i32 0, i32 0)
  store <4 x i128> %bitcast, ptr addrspace(1) %v2, align 16
  ret void
}

declare <3 x i32> @llvm.amdgcn.struct.tbuffer.load.v3i32(<4 x i32>, i32, i32, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32>, <4 x i32>, i32, i32, i32)
