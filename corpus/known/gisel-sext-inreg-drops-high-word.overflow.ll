; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-- -mcpu=gfx600 -O2 -global-isel %s -o -
; entry: @main
; input: exec=0x800 memory=0x0
;   %s0 = 0
;   %v0 = 0x6000000b

; The sign extension is that of an i48 add with overflow.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_ps void @main(i64 inreg %s0, ptr addrspace(1) %v0) "InitialPSInputAddr"="65535" "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  %trunc = trunc i64 %s0 to i48
  %sadd.with.overflow = call { i48, i1 } @llvm.sadd.with.overflow.i48(i48 1, i48 %trunc)
  %extractvalue = extractvalue { i48, i1 } %sadd.with.overflow, 1
  store i1 %extractvalue, ptr addrspace(1) %v0, align 1
  ret void
}

declare { i48, i1 } @llvm.sadd.with.overflow.i48(i48, i48)
