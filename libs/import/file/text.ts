import { TextDecoder } from 'node:util';
import { Failure } from '#libs/contracts/failure.ts';
import { giveWay } from '#libs/service/give-way.ts';

// Small, because calls are served on the same thread between one piece and the next.
const PIECE_BYTES = 8 * 1024;

function decoderFor(charset: string): TextDecoder {
  try {
    return new TextDecoder(charset, { fatal: true });
  } catch {
    throw new Failure('invalid', `"${charset}" is not an encoding that Foyer knows. Try utf-8 or windows-1252.`);
  }
}

function notIn(charset: string): Failure {
  const fix = 'Save it as .xlsx or "CSV UTF-8", or name its encoding: Excel\'s plain CSV is usually windows-1252.';
  return new Failure('invalid', `The file is not ${charset.toUpperCase()} text. ${fix}`, {
    details: { ask: 'charset' },
  });
}

export async function* decode(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  charset = 'utf-8',
): AsyncGenerator<string> {
  const decoder = decoderFor(charset);
  const text = (piece?: Uint8Array): string => {
    try {
      return decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      throw notIn(charset);
    }
  };
  for await (const chunk of bytes) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      yield text(chunk.subarray(at, at + PIECE_BYTES));
      await giveWay();
    }
  }
  yield text();
}
