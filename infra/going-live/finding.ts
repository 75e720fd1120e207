/** One line of the doctor's report. The `detail` of a failure says how to mend it. */
export interface Finding {
  name: string;
  ok: boolean;
  detail: string;
}
