import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

// Those in which Excel saves plain CSV and "Unicode text".
const ENCODINGS = {
  'windows-1252': 'Western European',
  macintosh: 'Excel for Mac',
  'windows-1250': 'Central European',
  'windows-1251': 'Cyrillic',
  'utf-16le': 'Unicode text',
};

const LOOKED_AT_BYTES = 2 ** 20;
const AROUND = 24;

/** The text around the first byte that is not plain English, which is where encodings differ. */
function excerpt(bytes: Uint8Array, charset: string): string {
  const odd = bytes.findIndex((byte) => byte > 127);
  // An even start keeps the pairs of UTF-16 whole.
  const from = Math.max(0, odd - AROUND) & ~1;
  return new TextDecoder(charset).decode(bytes.subarray(from, from + 2 * AROUND)).replace(/[\s\p{Cc}]+/gu, ' ');
}

export function Encodings(props: { file: Blob; chosen?: string; onChoose: (charset: string) => void }): VNode {
  const { file, chosen, onChoose } = props;
  const [bytes, setBytes] = useState(new Uint8Array());
  useEffect(() => {
    file
      .slice(0, LOOKED_AT_BYTES)
      .arrayBuffer()
      .then((start) => setBytes(new Uint8Array(start)));
  }, [file]);
  return (
    <fieldset class="stack">
      <legend>Which of these looks right?</legend>
      {Object.entries(ENCODINGS).map(([charset, name]) => (
        <label key={charset} class="check">
          <input type="radio" name="charset" checked={charset === chosen} onChange={() => onChoose(charset)} />
          <span>
            {name}: <samp>{excerpt(bytes, charset)}</samp>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
