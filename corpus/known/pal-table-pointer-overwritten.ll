; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1010 -mattr=+wavefrontsize64 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0 = 0x1021dfd480
;   %s1 = 0x5036f2ec80
;   %v0 = 0
;   %v1 = 0

; In a merged gs for amdpal that spills, s_mov_b32 s8, s5 overwrites the table pointer in s8 before s_mov_b32
; s4, s8 reads it, so the scratch descriptor is loaded from a wrong address.
; pass: prologepilog
; releases: bad 9-10; good 12-24
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i8 addrspace(1)* inreg %s0, i8 addrspace(1)* inreg %s1, i32 %v0, i32 %v1) "amdgpu-num-vgpr"="28" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %add = add i32 %v1, 16
  %cast = bitcast i8 addrspace(1)* %s1 to i32 addrspace(1)*
  %address = getelementptr i32, i32 addrspace(1)* %cast, i32 %add
  %cast.1 = bitcast i8 addrspace(1)* %s0 to <2 x i32> addrspace(1)*
  %load = load <2 x i32>, <2 x i32> addrspace(1)* %cast.1, align 4
  %cast.2 = bitcast i8 addrspace(1)* %s0 to <2 x i32> addrspace(1)*
  %load.1 = load volatile <2 x i32>, <2 x i32> addrspace(1)* %cast.2, align 4
  %cast.3 = bitcast i8 addrspace(1)* %s0 to i32 addrspace(1)*
  %address.1 = getelementptr i32, i32 addrspace(1)* %cast.3, i32 %v1
  %cast.4 = bitcast i32 addrspace(1)* %address.1 to <8 x i32> addrspace(1)*
  %load.2 = load <8 x i32>, <8 x i32> addrspace(1)* %cast.4, align 4
  %cast.5 = bitcast i8 addrspace(1)* %s0 to <4 x i32> addrspace(1)*
  %load.3 = load volatile <4 x i32>, <4 x i32> addrspace(1)* %cast.5, align 4
  %address.2 = getelementptr i32, i32 addrspace(1)* %address, i32 1032
  %cast.6 = bitcast i32 addrspace(1)* %address.2 to <2 x i32> addrspace(1)*
  store <2 x i32> zeroinitializer, <2 x i32> addrspace(1)* %cast.6, align 8
  %address.3 = getelementptr i32, i32 addrspace(1)* %address, i32 1034
  %cast.7 = bitcast i32 addrspace(1)* %address.3 to <2 x i32> addrspace(1)*
  store <2 x i32> zeroinitializer, <2 x i32> addrspace(1)* %cast.7, align 8
  %address.4 = getelementptr i32, i32 addrspace(1)* %address, i32 1036
  %cast.8 = bitcast i32 addrspace(1)* %address.4 to <2 x i32> addrspace(1)*
  store <2 x i32> %load, <2 x i32> addrspace(1)* %cast.8, align 8
  %address.5 = getelementptr i32, i32 addrspace(1)* %address, i32 1038
  %cast.9 = bitcast i32 addrspace(1)* %address.5 to <2 x i32> addrspace(1)*
  store <2 x i32> %load.1, <2 x i32> addrspace(1)* %cast.9, align 8
  %address.6 = getelementptr i32, i32 addrspace(1)* %address, i32 2048
  %cast.10 = bitcast i32 addrspace(1)* %address.6 to <4 x i32> addrspace(1)*
  store <4 x i32> <i32 14, i32 32, i32 -79578362, i32 -1251868860>, <4 x i32> addrspace(1)* %cast.10, align 16
  %cast.11 = bitcast i32 addrspace(1)* %address to <8 x i32> addrspace(1)*
  store <8 x i32> %load.2, <8 x i32> addrspace(1)* %cast.11, align 16
  %icmp = icmp ne i32 %v0, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  ret void
}

declare void @llvm.amdgcn.kill(i1)
