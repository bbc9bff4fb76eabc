/** FNV-1a, in 64 bits. */
export function fingerprintOf(text: string): string {
  let state = 0xcbf29ce484222325n;
  for (const letter of text) {
    state = BigInt.asUintN(64, (state ^ BigInt(letter.codePointAt(0) ?? 0)) * 0x100000001b3n);
  }
  return state.toString(36);
}
