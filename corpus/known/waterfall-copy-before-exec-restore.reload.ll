; wavefuzz case 1
; RUN: llc -mtriple=amdgpu11.50-- -mcpu=gfx1150 -O0 %s -o -
; entry: @main
; input: exec=0x80000 memory=0x0
;   %s0 = 0
;   %v0[0] = 0
;   %v0[1] = 0
;   %v0[2] = 0
;   %v0[3] = 0
;   %v0[4] = 0
;   %v0[5] = 0
;   %v0[6] = 0
;   %v0[7] = 0
;   %v1 = 0x6000004c

; At -O0, a reload.
; releases: bad 23-24; good 22
; shows: miscompile

define amdgpu_ps void @main(i32 inreg %s0, <8 x i32> %v0, ptr addrspace(1) %v1) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %icmp = icmp ne i32 %s0, 0
  %image.atomic = call i32 @llvm.amdgcn.image.atomic.sub.2darray.i32.i32(i32 0, i32 0, i32 0, i32 0, <8 x i32> %v0, i32 0, i32 0)
  %select = select i1 %icmp, i32 0, i32 1
  store i32 %select, ptr addrspace(1) %v1, align 4
  ret void
}

declare i32 @llvm.amdgcn.image.atomic.sub.2darray.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)
