/** A site's id is its folder's name, and one word of a NATS subject. */
export const SITE_ID = /^[\w-]{1,63}$/;
