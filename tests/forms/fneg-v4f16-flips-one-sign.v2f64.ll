; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx600 -O2 %s -o -
; entry: @main
; input: exec=0x20000000000000 memory=0x0
;   %v0[0] = 0x0
;   %v0[1] = 0x0
;   %v1 = 0xb00e2919f0
;   %v2 = 0xb00e2919e0
;   %v3 = 0

; Of a <2 x double>, too, only the last element is negated.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_ps void @main(<2 x half> %v0, ptr addrspace(1) %v1, ptr addrspace(1) %v2, i32 %v3) "InitialPSInputAddr"="65535" {
entry:
  %fpext = fpext <2 x half> %v0 to <2 x double>
  %icmp = icmp ne i32 %v3, 0
  %select = select i1 %icmp, { <2 x i32>, i32 } { <2 x i32> zeroinitializer, i32 2147483646 }, { <2 x i32>, i32 } zeroinitializer
  %extractvalue = extractvalue { <2 x i32>, i32 } %select, 1
  %insertelement = insertelement <4 x i32> zeroinitializer, i32 %extractvalue, i32 3
  %bitcast = bitcast <4 x i32> %insertelement to <2 x double>
  %fneg = fneg <2 x double> %bitcast
  store <2 x double> %fpext, ptr addrspace(1) %v2, align 16
  store <2 x double> %fneg, ptr addrspace(1) %v1, align 16
  ret void
}
