/** A call's page in the console. */
export function callLink(publicUrl: string, site: string, callId: string): string {
  return `${publicUrl}/#/sites/${site}/calls/${callId}`;
}
