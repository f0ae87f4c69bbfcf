/** A browser takes "." and ".." out of a path, however they are encoded, so such an id goes in the query. */
export function customerAddress(slug: string, id: string): string {
  return `/admin/${slug}/customers/${/^\.\.?$/.test(id) ? `-?id=${id}` : encodeURIComponent(id)}`;
}
