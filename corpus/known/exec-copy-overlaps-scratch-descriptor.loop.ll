; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx900 -O0 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x1281
;   %s0 = 0xe0000ff
;   %s1 = 0
;   %s2[0] = 16
;   %s2[1] = 0x9ee1acbc
;   %s3[0] = 16
;   %s3[1] = 0x9ee1acbc
;   %s3[2] = 0xc4a0aaa5
;   %s3[3] = 0x12e217cd
;   %s3[4] = 0xffffff
;   %s3[5] = 0x5404486f
;   %s3[6] = -1
;   %s3[7] = 0x73952c12
;   %v0 = 0x901fdb1e80+1048576*64
;   %v1 = 0

; Across a divergent loop.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs { float, float, float, float, float, float } @main(i32 inreg %s0, i32 inreg %s1, <2 x i32> inreg %s2, <8 x i32> inreg %s3, ptr addrspace(1) %v0, i32 %v1) "amdgpu-num-sgpr"="40" "denormal-fp-math-f32"="ieee,ieee" {
entry:
  %icmp = icmp ne i32 0, 0
  %icmp.1 = icmp ne i32 0, 0
  %icmp.2 = icmp ne i32 1, 0
  %icmp.3 = icmp ne i32 0, 0
  %icmp.4 = icmp ne i32 1, 0
  %icmp.5 = icmp ne i32 1, 0
  %icmp.6 = icmp ne i32 1, 0
  br label %bb1

bb1:
  %icmp.7 = icmp ne i32 %v1, 0
  br i1 %icmp.7, label %bb1, label %bb2

bb2:
  %address = getelementptr i32, ptr addrspace(1) %v0, i32 3076
  store <2 x i32> %s2, ptr addrspace(1) %address, align 8
  store <8 x i32> %s3, ptr addrspace(1) %v0, align 16
  %zext = zext i1 %icmp to i32
  %bitcast = bitcast i32 %zext to float
  %zext.1 = zext i1 %icmp.1 to i32
  %bitcast.1 = bitcast i32 %zext.1 to float
  %zext.2 = zext i1 %icmp.3 to i32
  %bitcast.2 = bitcast i32 %zext.2 to float
  %zext.3 = zext i1 %icmp.5 to i32
  %bitcast.3 = bitcast i32 %zext.3 to float
  %zext.4 = zext i1 %icmp.6 to i32
  %bitcast.4 = bitcast i32 %zext.4 to float
  %insertvalue = insertvalue { float, float, float, float, float, float } undef, float %bitcast, 1
  %insertvalue.1 = insertvalue { float, float, float, float, float, float } %insertvalue, float %bitcast.1, 2
  %insertvalue.2 = insertvalue { float, float, float, float, float, float } %insertvalue.1, float %bitcast.2, 3
  %insertvalue.3 = insertvalue { float, float, float, float, float, float } %insertvalue.2, float %bitcast.3, 4
  %insertvalue.4 = insertvalue { float, float, float, float, float, float } %insertvalue.3, float %bitcast.4, 5
  store i32 %s0, ptr addrspace(1) %v0, align 4
  store i32 %s1, ptr addrspace(1) %v0, align 4
  %zext.5 = zext i1 %icmp.2 to i32
  store i32 %zext.5, ptr addrspace(1) %v0, align 4
  %sext = sext i1 %icmp.4 to i32
  store i32 %sext, ptr addrspace(1) %v0, align 4
  %sext.1 = sext i1 %icmp.7 to i32
  store i32 %sext.1, ptr addrspace(1) %v0, align 4
  ret { float, float, float, float, float, float } %insertvalue.4
}
