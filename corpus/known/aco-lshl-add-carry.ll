; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.00-- -mcpu=gfx1100 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %s0[0] = 0xcc562b0
;   %s0[1] = 0x86bb7d1c
;   %v0 = 0x70316e1940

; A shift and a sum become s_lshl1_add_u32, though the carry of the sum is used. Its SCC also counts the bit
; that is shifted out.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(<2 x i32> inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  %umul.with.overflow = call { <2 x i32>, <2 x i1> } @llvm.umul.with.overflow.v2i32(<2 x i32> %s0, <2 x i32> <i32 1, i32 2>)
  %extractvalue = extractvalue { <2 x i32>, <2 x i1> } %umul.with.overflow, 0
  %uadd.with.overflow = call { <2 x i32>, <2 x i1> } @llvm.uadd.with.overflow.v2i32(<2 x i32> zeroinitializer, <2 x i32> %extractvalue)
  %extractvalue.1 = extractvalue { <2 x i32>, <2 x i1> } %uadd.with.overflow, 1
  %select = select <2 x i1> %extractvalue.1, <2 x i32> zeroinitializer, <2 x i32> <i32 1, i32 1>
  store <2 x i32> %select, ptr addrspace(1) %v0, align 8
  ret void
}

declare { <2 x i32>, <2 x i1> } @llvm.umul.with.overflow.v2i32(<2 x i32>, <2 x i32>)
declare { <2 x i32>, <2 x i1> } @llvm.uadd.with.overflow.v2i32(<2 x i32>, <2 x i32>)
