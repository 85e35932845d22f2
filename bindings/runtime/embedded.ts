/** The bytes of a kernel that the build has embedded as hex. */
export function decode(hex: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(hex.length / 2).map((_, at) => Number.parseInt(hex.slice(2 * at, 2 * at + 2), 16));
}
