; xnack-clause on gfx900, bad
; Point of the pair: The second load destroys the address that a replay of the first would need.
main:
  s_load_dword s4, s[0:1], 0x0
  s_load_dwordx2 s[0:1], s[2:3], 0x0  ; <-- advisory
  s_endpgm
