; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-amd-amdpal -mcpu=gfx900 -O3 %s -o -
; entry: @main
; input: exec=0x3 memory=0x1083
;   %s0 = 0
;   %s1 = 0x35201e3f8ce0
;   %v0 = 0, 1
;   global[0x900ca8f780] = 0x1e3f8cc0, 0x3520
;   global[0x35201e3f8ce0] = 0x259f80c0, 0x37a0, 0x7fffffff, 0x27fac, 0x1fabf940, 0x3400

; The descriptor is uniform in the loop. Its load and the s.buffer.load are sunk behind the divergent exit, where it
; no longer is, and all lanes get the first one's descriptor.
; pass: licm
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps float @main(i32 inreg %s0, ptr addrspace(4) inreg %s1, i32 %v0) "InitialPSInputAddr"="65535" {
entry:
  br label %bb1

bb1:
  %phi = phi i32 [ 0, %entry ], [ %add, %bb1 ]
  %address = getelementptr <4 x i32>, ptr addrspace(4) %s1, i32 %phi
  %load = load <4 x i32>, ptr addrspace(4) %address, align 16
  %s.buffer.load = call i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32> %load, i32 0, i32 0)
  %add = add i32 %phi, 1
  %icmp = icmp eq i32 %add, %v0
  br i1 %icmp, label %bb1, label %bb2

bb2:
  %bitcast = bitcast i32 %s.buffer.load to float
  ret float %bitcast
}

declare i32 @llvm.amdgcn.s.buffer.load.i32(<4 x i32>, i32, i32)
