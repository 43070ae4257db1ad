; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx1200 -O3 %s -o -
; entry: @main
; input: exec=0x8000 memory=0x0
;   %s0 = 0
;   %v0 = 0x701d51ab40

; The or is that of a select on lane masks, whose condition is known only after instruction selection.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs void @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %ballot = call i32 @llvm.amdgcn.ballot.i32(i1 false)
  %icmp = icmp ne i32 %ballot, 1
  %icmp.1 = icmp ne i32 %s0, 0
  %select = select i1 %icmp, i1 true, i1 %icmp.1
  br i1 %icmp, label %bb1, label %bb2

bb1:
  %zext = zext i1 %select to i32
  store i32 %zext, ptr addrspace(1) %v0, align 4
  ret void

bb2:
  store i32 0, ptr addrspace(1) %v0, align 4
  br label %bb1
}

declare i32 @llvm.amdgcn.ballot.i32(i1)
