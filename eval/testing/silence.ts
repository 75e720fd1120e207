/** A silent WAV file, of one byte for each sample. */
export function silence(seconds: number): Buffer {
  const wav = Buffer.alloc(44 + 8000 * seconds, 128);
  wav.write('RIFF....WAVEfmt ');
  const format = [16, 0x10001, 8000, 8000, 0x80001];
  for (const [at, value] of format.entries()) wav.writeUInt32LE(value, 16 + 4 * at);
  wav.write('data', 36);
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav;
}
