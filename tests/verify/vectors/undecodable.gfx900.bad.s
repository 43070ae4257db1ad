; undecodable on gfx900, bad
; Point of the pair: llvm-objdump lists bytes that do not decode as data.
Disassembly of section .text:

0000000000000000 <main>:
	.long 0xffffffff                  // 000000000000: FFFFFFFF <-- violation
	s_endpgm                          // 000000000004: BF810000
