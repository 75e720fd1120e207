// The owner API's routes as types, taken from the contracts. None of this reaches a browser or slows a command.
import type { z } from 'zod';
import type { GATEWAY_ROUTES } from '#libs/contracts/gateway.ts';
import type { DeclaredApi } from '#libs/contracts/registry.ts';

/** A value as JSON carries it. */
export type Wire<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Wire<Value[Key]> }
    : Value;

type SiteApis = { [Api in DeclaredApi as `${Api['method']} ${Api['path']}`]: Api };
type Apis = SiteApis & typeof GATEWAY_ROUTES;

/** A method and a path as they are declared, such as `GET customers/:id`. */
export type Route = keyof Apis;
/** One that is under `/api/sites/<site>/`. */
export type SiteRoute = keyof SiteApis;
export type GatewayRoute = keyof typeof GATEWAY_ROUTES;
export type ReadRoute = SiteRoute & `GET ${string}`;

type ParametersOf<Path> = Path extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParametersOf<Rest>
  : Path extends `${string}:${infer Name}`
    ? Name
    : never;

/** The path's parameters, and the query's or the body's fields. The server judges values, which forms give as text. */
export type Fields<Of extends Route> = { [Name in ParametersOf<Of>]: string | number } & {
  [Name in keyof z.input<Apis[Of]['request']>]?: unknown;
};

/** Fields may be left out only where the path has no parameter. */
export type FieldsAnd<Of extends Route, Options> = [ParametersOf<Of>] extends [never]
  ? [fields?: Fields<Of>, options?: Options]
  : [fields: Fields<Of>, options?: Options];

export type Reply<Of extends Route> = Wire<z.output<Apis[Of]['reply']>>;
export type Item<Of extends Route> = Reply<Of> extends { items: (infer Each)[] } ? Each : never;
