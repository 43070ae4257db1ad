; wavefuzz case 1
; RUN: llc -mtriple=amdgpu12.00-amd-amdpal -mcpu=gfx1200 -O1 -global-isel %s -o -
; Here the and of a value with itself feeds another and, and the register coalescer faults.
; releases: bad 24; good 22-23
; says: No live segment at use [SI Lower control flow pseudo instructions] | fault [Register Coalescer]
; shows: signal machine-verifier

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(8) inreg %s1, i32 %v0, ptr addrspace(1) %v1) {
entry:
  %add = add i32 %v0, 1
  %raw.ptr.buffer.atomic.smin = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smin.i32(i32 %s0, ptr addrspace(8) %s1, i32 0, i32 0, i32 0)
  %trunc = trunc i32 %s0 to i1
  %select = select i1 %trunc, i1 %trunc, i1 false
  %select.1 = select i1 %select, half 0xH0000, half 0xHF800
  %icmp = icmp uge i32 %add, 1
  %select.2 = select i1 %icmp, half 0xH0000, half %select.1
  store half %select.2, ptr addrspace(1) %v1, align 16
  ret void
}

declare i32 @llvm.amdgcn.raw.ptr.buffer.atomic.smin.i32(i32, ptr addrspace(8), i32, i32, i32)
