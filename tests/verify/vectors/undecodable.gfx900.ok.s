; undecodable on gfx900, ok
; Point of the pair: llvm-objdump lists bytes that do not decode as data.
Disassembly of section .text:

0000000000000000 <main>:
	s_nop 0                           // 000000000000: BF800000
	s_endpgm                          // 000000000004: BF810000
