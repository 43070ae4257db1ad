; wavefuzz case 1
; RUN: llc -mtriple=amdgpu9.00-- -mcpu=gfx900 -O2 %s -o -
; entry: @main
; input: exec=0xffffffffffffffff memory=0x0

; A signed shift of a negative constant of 32 bits is also taken to stay below a bound that it exceeds. Here
; the comparison becomes false.
; pass: NIR
; releases: Mesa bad 26; good 22
; found by: wavefuzz
; shows: miscompile

define amdgpu_cs float @main() {
entry:
  %ashr = ashr i32 -1140802560, 30
  %icmp = icmp uge i32 %ashr, -557033
  %sext = sext i1 %icmp to i32
  %bitcast = bitcast i32 %sext to float
  ret float %bitcast
}
