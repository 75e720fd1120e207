/** A site's page in the console, such as `calls/<id>`. */
export function consoleLink(publicUrl: string, site: string, page: string): string {
  return `${publicUrl}/#/sites/${site}/${page}`;
}
