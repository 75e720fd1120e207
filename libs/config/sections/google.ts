/** At the top of the site file. */
export const googleKeys = {};
