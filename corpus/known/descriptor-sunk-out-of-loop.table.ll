; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-- -mcpu=gfx1200 -O2 %s -o -
; entry: @main
; input: exec=0x410000 memory=0x4fa
;   %s0 = 0x20000a0
;   %v0 = 0x307395d1*22, 0
;   global[0x6c00020000a0] = 0x147a8c40, 0x303100, 0x7fffffff, 0x10029fac, 0x329f2640, 0x302a80, 0x7fffffff, 0x10029fac

; A load through a 32-bit pointer, which LLVM always makes scalar, is sunk likewise.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps float @main(ptr addrspace(6) inreg %s0, i32 %v0) "InitialPSInputAddr"="65535" "amdgpu-32bit-address-high-bits"="0xffff8000" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ 1, %bb1 ]
  %phi.1 = phi i32 [ %v0, %entry ], [ %lshr, %bb1 ]
  %address = getelementptr <4 x i32>, ptr addrspace(6) %s0, i32 %phi
  %load = load <4 x i32>, ptr addrspace(6) %address, align 16
  %struct.buffer.load.format = call float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32> %load, i32 0, i32 0, i32 0, i32 0)
  %lshr = lshr i32 %phi.1, 1
  %icmp = icmp ne i32 %lshr, 0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  ret float %struct.buffer.load.format
}

declare float @llvm.amdgcn.struct.buffer.load.format.f32(<4 x i32>, i32, i32, i32, i32)
