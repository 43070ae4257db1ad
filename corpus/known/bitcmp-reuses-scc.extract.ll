; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx90a -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x2 memory=0x0
;   %s0 = 0
;   %v0 = 0xd01e2c8240

; One of the tests is the index of an extractelement.
; releases: bad 22; good 23-24
; shows: miscompile

define amdgpu_gs { float, float, float, float } @main(i32 inreg %s0, ptr addrspace(1) %v0) {
entry:
  %and = and i32 %s0, 1
  %extractelement = extractelement <2 x i8> <i8 0, i8 126>, i32 %and
  %icmp = icmp eq i32 %and, 0
  %select = select i1 %icmp, i32 0, i32 1942237368
  %zext = zext i8 %extractelement to i32
  %bitcast = bitcast i32 %zext to float
  %insertvalue = insertvalue { float, float, float, float } zeroinitializer, float %bitcast, 0
  store i32 %select, ptr addrspace(1) %v0, align 16
  ret { float, float, float, float } %insertvalue
}
