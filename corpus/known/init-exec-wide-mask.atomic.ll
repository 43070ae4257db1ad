; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0x1 memory=0x0
;   %v0 = 0x2023443bc0
;   %v1 = 0*2, 32, 0*2, 80, 0, 112, 128, 0*3, 192, 208, 0*2, 256, 0*5, 352, 0, 384, 0, 416, 0, 448+16*5,
;     0*2, 560, 576, 0, 608, 624, 0, 656, 672, 0*3, 736, 0, 768, 784, 0*2, 832, 0*4, 912, 928, 0*2, 976,
;     992, 1008

; Seen in an atomic operation.
; releases: bad 22-24; good none
; shows: miscompile

define amdgpu_cs void @main(ptr addrspace(1) %v0, i32 %v1) {
entry:
  call void @llvm.amdgcn.init.exec(i64 -1868071518492085851)
  %atomicrmw = atomicrmw xor ptr addrspace(1) %v0, i32 %v1 release
  ret void
}

declare void @llvm.amdgcn.init.exec(i64)
