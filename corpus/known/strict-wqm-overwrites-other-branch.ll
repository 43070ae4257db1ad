; wavefuzz case 1
; RUN: llc -mtriple=amdgpu8.03-- -mcpu=gfx803 -O3 %s -o -
; entry: @main
; input: exec=0x30 memory=0x0
;   %v0 = 0x8000017f
;   %v1 = 1*5, 0
;   %v2 = 0x6004e26e50
;   %v3 = 0x60000010

; %v0 is taken for dead after its last use in one side of a branch, as the lanes of the other side are off there.
; Under strict.wqm they are on: v_bfe_i32 reuses v6, and overwrites the value that the other side then stores.
; pass: si-opt-vgpr-liverange
; releases: bad 22-24; good none
; found by: wavefuzz
; shows: miscompile

define amdgpu_ps void @main(i32 %v0, i32 %v1, ptr addrspace(1) %v2, ptr addrspace(1) %v3) "InitialPSInputAddr"="65535" {
entry:
  %icmp = icmp ne i32 %v1, 0
  br i1 %icmp, label %bb1, label %bb2

bb1:
  store i32 %v0, ptr addrspace(1) %v2, align 4
  br label %bb3

bb2:
  %trunc = trunc i32 %v0 to i16
  %sext = sext i16 %trunc to i32
  %strict.wqm = call i32 @llvm.amdgcn.strict.wqm.i32(i32 %sext)
  store i32 %strict.wqm, ptr addrspace(1) %v3, align 4
  br label %bb3

bb3:
  ret void
}

declare i32 @llvm.amdgcn.strict.wqm.i32(i32)
