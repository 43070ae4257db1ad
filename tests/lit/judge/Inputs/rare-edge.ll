; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -
define amdgpu_ps float @main(i32 inreg %s, ptr addrspace(1) %p) {
entry:
  %c = icmp eq i32 %s, 12345
  br i1 %c, label %dead, label %go
dead:
  unreachable
go:
  %v = load float, ptr addrspace(1) %p
  %h = mul i32 %s, %s
  %h2 = mul i32 %h, %s
  %r = icmp eq i32 %h2, 1162261467
  br i1 %r, label %end, label %usual
usual:
  store i32 1, ptr addrspace(1) %p
  br label %end
end:
  ret float %v
}
