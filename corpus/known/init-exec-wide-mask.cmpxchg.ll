; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx906 -O3 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x7027aa9144+1048576*5, 0x7027aa9144*3, 0x70282a9144, 0x70283a9144, 0x70284a9144, 0x7027aa9144,
;     0x70286a9144, 0x7027aa9144*4, 0x7028ba9144, 0x7028ca9144, 0x7028da9144, 0x7027aa9144, 0x7028fa9144,
;     0x70290a9144, 0x7027aa9144*2, 0x70293a9144, 0x7027aa9144, 0x70295a9144+1048576*5, 0x7027aa9144*2,
;     0x7029ca9144, 0x7029da9144, 0x7029ea9144, 0x7027aa9144*3, 0x702a2a9144, 0x7027aa9144*2, 0x702a5a9144,
;     0x7027aa9144*3, 0x702a9a9144, 0x7027aa9144*3, 0x702ada9144, 0x7027aa9144, 0x702afa9144, 0x7027aa9144,
;     0x702b1a9144, 0x702b2a9144, 0x702b3a9144, 0x7027aa9144*2, 0x702b6a9144, 0x702b7a9144, 0x7027aa9144,
;     0x702b9a9144

; Seen in a cmpxchg.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" {
entry:
  call void @llvm.amdgcn.init.exec(i64 -5500996187279452385)
  %cmpxchg = cmpxchg ptr addrspace(1) %v0, i32 0, i32 1 syncscope("agent") monotonic monotonic
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
