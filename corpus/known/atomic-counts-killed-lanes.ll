; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.50-- -mcpu=gfx1250 -O1 %s -o -
; entry: @main
; input: exec=0x30000 memory=0x0
;   %s0 = 0x1024fb8f40
;   %v0 = 0*17, 1

; The atomic optimizer lets the first active lane add for all, and finds it with a ballot after the kill. Selection
; merges that ballot with the one before the kill, so v_mbcnt counts a dead lane, no lane is first, and nothing is added.
; pass: amdgpu-isel
; releases: bad 24; good 22-23
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(ptr addrspace(1) inreg %s0, i32 %v0) {
entry:
  %icmp = icmp ne i32 %v0, 0
  %icmp.1 = call i32 @llvm.amdgcn.icmp.i32.i32(i32 -924679, i32 -924679, i32 32)
  %icmp.2 = icmp ne i32 %icmp.1, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  %atomicrmw = atomicrmw add ptr addrspace(1) %s0, i32 1 syncscope("workgroup") monotonic
  call void @llvm.amdgcn.kill(i1 %icmp.2)
  ret void
}

declare i32 @llvm.amdgcn.icmp.i32.i32(i32, i32, i32)
declare void @llvm.amdgcn.kill(i1)
