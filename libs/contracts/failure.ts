/** Each way a request can fail, with the HTTP status that says so. */
export const FAILURE_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  too_many: 429,
  /** The work was certainly not done. */
  unavailable: 503,
  /** The work may have been done. */
  unknown: 504,
} as const;

export type FailureCode = keyof typeof FAILURE_STATUS;

/** An expected failure. Its message crosses the bus and is fit for whoever asked: the model, or the owner. */
export class Failure extends Error {
  override name = 'Failure';
  readonly code: FailureCode;
  /** What a program needs to put it right. The owner API gives these beside the message. */
  readonly details: object | undefined;

  constructor(code: FailureCode, message: string, options?: ErrorOptions & { details?: object }) {
    super(message, options);
    this.code = code;
    this.details = options?.details;
  }
}

/** What was looked for, or else a `not_found` failure that names it. */
export function existing<Value>(value: Value | undefined, what: string): Value {
  if (value === undefined) throw new Failure('not_found', `There is no such ${what}.`);
  return value;
}
