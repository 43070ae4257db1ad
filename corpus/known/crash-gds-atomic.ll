; wavefuzz case 1
; RUN: llc -mtriple=amdgcn-mesa-mesa3d -mcpu=gfx1030 -O2 %s -o -

; Any atomic on GDS ends llc with a segmentation fault in branch relaxation; the cause was not traced further. RADV
; has one in each of its NGG geometry shaders.
; pass: branch-relaxation
; releases: bad 22-23; good 24
; found by: wavefuzz
; shows: signal

define amdgpu_gs void @main(i32 %count) "amdgpu-gds-size"="256" {
  %old = atomicrmw add ptr addrspace(2) null, i32 %count syncscope("workgroup-one-as") seq_cst
  ret void
}
