; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -mattr=+wavefrontsize64 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0
;   %s1 = 0x2010055d40
;   %s2 = 0.0
;   %v0 = 0x9031d0f840
;   %v1 = 0x100fffffa00
;   %v2 = 0x10100000a00
;   %v3 = 0x100fffffa20
;   %v4[0] = 0x183c2a00
;   %v4[1] = 0x7ff03290
;   %v4[2] = 0x7fffffff
;   %v4[3] = 0x10216fac

; Here llc goes on, and stores the half that was never loaded.
; releases: bad 24; good 22-23
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, float inreg %s2, ptr %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3, <4 x i32> %v4) "InitialPSInputAddr"="65535" "amdgpu-num-sgpr"="48" {
entry:
  %load = load <8 x i32>, ptr addrspace(4) %s1, align 4
  call void @llvm.amdgcn.struct.buffer.store.f32(float 0.0, <4 x i32> %v4, i32 0, i32 0, i32 0, i32 64)
  %address = getelementptr i32, ptr addrspace(4) %s1, i32 32
  %load.1 = load float, ptr addrspace(4) %address, align 4
  store <8 x i32> %load, ptr addrspace(1) %v1, align 16
  store <8 x i32> <i32 -1419243645, i32 1, i32 128, i32 0, i32 65535, i32 1365861349, i32 1631927368, i32 5>, ptr addrspace(1) %v3, align 16
  store <8 x i32> <i32 1313250103, i32 61, i32 128, i32 1886192024, i32 800046314, i32 1632434161, i32 -2147483648, i32 36>, ptr addrspace(1) %v2, align 16
  call void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32> zeroinitializer, <4 x i32> <i32 679445504, i32 1152, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  %load.2 = load i32, ptr %v0, align 4
  call void @llvm.amdgcn.raw.buffer.store.i32(i32 %load.2, <4 x i32> <i32 679445504, i32 1152, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %s2, <4 x i32> <i32 679445504, i32 1152, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %load.1, <4 x i32> <i32 679445504, i32 1152, i32 2147483647, i32 805400492>, i32 0, i32 0, i32 0)
  ret float 0.0
}

declare void @llvm.amdgcn.struct.buffer.store.f32(float, <4 x i32>, i32, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v4i32(<4 x i32>, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.f32(float, <4 x i32>, i32, i32, i32)
