; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -

; The same sum with a partly undefined value, which here crashes the driver.
; pass: ACO
; releases: Mesa bad 26
; found by: wavefuzz
; shows: signal

define amdgpu_ps void @main(<6 x i16> inreg %s0, i64 inreg %s1, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" denormal_fpenv(float: preservesign) {
entry:
  %insertelement = insertelement <2 x i32> undef, i32 0, i32 0
  %bitcast = bitcast <2 x i32> %insertelement to i64
  %add = add i64 %bitcast, 1
  %icmp = icmp eq i64 %s1, %add
  br i1 %icmp, label %bb2, label %bb1

bb1:
  store <6 x i16> %s0, ptr addrspace(1) %v0, align 16
  br label %bb2

bb2:
  ret void
}
