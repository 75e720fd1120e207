/** From "long short, long short". A word with no short form stands alone. */
function shortForms(list: string): Map<string, string> {
  const pairs = list.split(/,\s+/).map((pair) => pair.split(' '));
  return new Map(pairs.map(([long = '', short = long]) => [long, short]));
}

const DIRECTION_FORMS = shortForms(
  'north n, south s, east e, west w, northeast ne, northwest nw, southeast se, southwest sw',
);

/** The shipped table of towns is spelled with these, so a change here means making it again. */
export const TOWN_FORMS = new Map([
  ...DIRECTION_FORMS,
  ...shortForms('saint st, sainte ste, fort ft, mount mt, beach bch, heights hts, springs spgs'),
]);

export const STREET_FORMS = shortForms(`street st, avenue ave, av ave, road rd, drive dr, boulevard blvd, lane ln,
  court ct, place pl, terrace ter, terr ter, circle cir, parkway pkwy, highway hwy, trail trl, square sq, alley aly,
  cove cv, crossing xing, way, loop, pike, plaza, path`);

/** In both their forms. */
export const STREET_KINDS = new Set([...STREET_FORMS].flat());
export const DIRECTIONS = new Set([...DIRECTION_FORMS].flat());

/** Of towns and states, each as its short words run together. */
export const NICKNAMES = shortForms(`stpete stpetersburg, stpetersburgbch stpetebch, nyc newyork, philly philadelphia,
  vegas lasvegas, sanfran sanfrancisco, jax jacksonville, okc oklahomacity, saltlake saltlakecity, fla florida,
  calif california`);

/** The code of each of the United States, by its name's short words run together. */
export const STATE_CODES = shortForms(`alabama al, alaska ak, arizona az, arkansas ar, california ca, colorado co,
  connecticut ct, delaware de, districtofcolumbia dc, florida fl, georgia ga, hawaii hi, idaho id, illinois il,
  indiana in, iowa ia, kansas ks, kentucky ky, louisiana la, maine me, maryland md,
  massachusetts ma, michigan mi, minnesota mn, mississippi ms, missouri mo, montana mt, ncarolina nc, ndakota nd,
  nebraska ne, nevada nv, newhampshire nh, newjersey nj, newmexico nm, newyork ny, ohio oh, oklahoma ok, oregon or,
  pennsylvania pa, rhodeisland ri, scarolina sc, sdakota sd, tennessee tn, texas tx, utah ut, vermont vt,
  virginia va, washington wa, wisconsin wi, wvirginia wv, wyoming wy`);
