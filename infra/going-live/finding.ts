/** One line of the doctor's report. The `detail` of a failure says how to mend it. */
export interface Finding {
  name: string;
  ok: boolean;
  /** Nothing is broken, but the owner should know. */
  warning?: true;
  detail: string;
}

/** Thrown by a check whose finding should not fail the doctor. */
export class Warning extends Error {}
