; wait-system-store on gfx1200, bad
; Point of the pair: A buffer store is never atomic, so it waits for all earlier accesses.
main:
  global_load_b32 v1, v0, s[4:5]
  buffer_store_b32 v2, off, s[0:3], null scope:SCOPE_SYS  ; <-- violation
  s_endpgm
