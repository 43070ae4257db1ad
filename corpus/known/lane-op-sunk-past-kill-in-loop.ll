; wavefuzz case 1
; RUN: opt '-passes=default<O2>' -mtriple=amdgpu11.50-- -mcpu=gfx1150 %s | llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O0 -o -
; entry: @main
; input: exec=0x80001 memory=0x0
;   %s0 = 0
;   %v0 = 0x20033606c0
;   %v1 = 0*19, 1
; The permlanex16 is sunk from before the loop to its exit, past the kill, and reads a dead lane. This is arguable:
; the IR does not forbid the move, and crossed-kill would excuse it if no branch stood between the two.
; pass: indvars
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0, i32 %v1) denormal_fpenv(float: preservesign) {
entry:
  %permlanex16 = call i32 @llvm.amdgcn.permlanex16(i32 0, i32 1, i32 0, i32 0, i1 false, i1 false)
  br label %bb1

bb1:
  %icmp = icmp ne i32 %v1, 0
  call void @llvm.amdgcn.kill(i1 %icmp)
  %icmp.1 = icmp ne i32 %s0, 0
  br i1 %icmp.1, label %bb1, label %bb2

bb2:
  store i32 %permlanex16, ptr addrspace(1) %v0, align 8
  ret void
}

declare i32 @llvm.amdgcn.permlanex16(i32, i32, i32, i32, i1, i1)
declare void @llvm.amdgcn.kill(i1)
