/**
 * A URL as `psql` would read it. By itself `pg` checks the certificate and the host under every `sslmode`, where
 * `require` means only to encrypt, unless `sslrootcert` names an authority.
 */
export function asPsqlReads(url: string): string {
  return /[?&]sslmode=(prefer|require|verify-ca)\b/.test(url) ? `${url}&uselibpqcompat=true` : url;
}
