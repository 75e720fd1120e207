import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { memoize } from '#libs/cache/memoize.ts';
import type { ServiceArea } from '#libs/config/sections/service-area.ts';
import { defineProblem } from '#libs/contracts/problems.ts';
import type { Context } from '#libs/service/context.ts';
import { DAY_MS } from '#libs/time/zone.ts';
import type { Point } from './distance.ts';

const noDistance = defineProblem(
  'no_driving_distance',
  "Google gave no driving distance, so a caller's address was judged by a straight line. If this lasts, check the Routes API key.",
);

// The caller is waiting, and the straight line is a fair answer.
const DEADLINE_MS = 800;
const METRES_PER_MILE = 1609.344;

const matrix = z.tuple([
  z.object({
    status: z.object({ code: z.literal(0).optional() }).optional(),
    condition: z.literal('ROUTE_EXISTS'),
    // Google leaves out a zero.
    distanceMeters: z.number().default(0),
  }),
]);

// Google bills each answer, and book_event asks what verify_address has just asked.
const knownMiles = memoize((_area: ServiceArea) => new LRUCache<string, number>({ max: 1000, ttl: DAY_MS }));

async function ask(area: ServiceArea, key: string, from: Point, to: Point, signal: AbortSignal): Promise<number> {
  const waypoints = ({ latitude, longitude }: Point): object[] => [
    { waypoint: { location: { latLng: { latitude, longitude } } } },
  ];
  const response = await fetch(new URL('/distanceMatrix/v2:computeRouteMatrix', area.routes_api_url), {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'x-goog-api-key': key,
      // Without `status` in the mask, a failure looks like a route.
      'x-goog-fieldmask': 'originIndex,destinationIndex,status,condition,distanceMeters',
    },
    body: JSON.stringify({ origins: waypoints(from), destinations: waypoints(to), travelMode: 'DRIVE' }),
    signal,
  });
  if (!response.ok) throw new Error(`It answered ${response.status}.`);
  const route = matrix.safeParse(await response.json());
  if (!route.success) throw new Error('It found no route.');
  return route.data[0].distanceMeters / METRES_PER_MILE;
}

/** Miles by road, or nothing when there is no key or no answer in time. Google sees centres of ZIP codes, never an address. */
export async function drivingMiles(
  context: Context,
  area: ServiceArea,
  from: Point,
  to: Point,
): Promise<number | undefined> {
  if (!area.routes_api_key) return undefined;
  const cache = knownMiles(area);
  const place = `${to.latitude},${to.longitude}`;
  try {
    const miles =
      cache.get(place) ?? (await ask(area, area.routes_api_key.reveal(), from, to, context.within(DEADLINE_MS).signal));
    if (!cache.has(place)) context.resolve(noDistance);
    cache.set(place, miles, { noUpdateTTL: true });
    return miles;
  } catch (error) {
    context.raise(noDistance, { cause: error });
    return undefined;
  }
}
