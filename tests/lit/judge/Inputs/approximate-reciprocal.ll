; wavefuzz case 1
; entry: @main
; input: exec=0x1 memory=0x0
;   %x = 0x1
;   %p = 0x800c304500
define amdgpu_ps void @main(double %x, ptr addrspace(1) %p) "InitialPSInputAddr"="65535" {
  %r = fdiv contract afn double 1.0, %x
  store double %r, ptr addrspace(1) %p
  ret void
}
