/** `unknown` is the designed third answer, and also a reply that a killed gateway never sent. */
export type Heard = 'confirmed' | 'failed' | 'unknown';

export interface Span {
  from: number;
  until: number;
}

export interface Fault extends Span {
  /** A replica such as `calendar 2`, a server or a vendor. */
  target: string;
  kind: string;
}

/** One request that a caller waited for. */
export interface Exchange extends Span {
  call: string;
  gateway: string;
  /** A tool's name, or `answer`. */
  route: string;
  limitMs: number;
  reply?: {
    status?: unknown;
    instruction?: unknown;
    said?: unknown;
    assistant?: unknown;
    destination?: { number: string };
  };
  error?: string;
}

/** A booking, a move or a cancellation. Those of one appointment are made one after another. */
export interface Change {
  /** Sent as the booking's notes, by which it is found in Postgres and in Google even if its reply was lost. */
  tag: string;
  /** The start that was asked for, or null to cancel. */
  start: number | null;
  heard: Heard;
}

interface Report {
  call: string;
  accepted: boolean;
  /** The SHA-256 of its recording, if it has one. */
  audio?: string;
}

export interface Visit {
  call: string;
  /** The single-use PIN that the visitor gave, if the owner had issued it. */
  pass?: string;
  /** Somebody clicked Approve. */
  approved?: boolean;
  heardGranted?: boolean;
}

/** What the callers did and heard. */
export interface Calls {
  exchanges: Exchange[];
  changes: Change[];
  /** Standing visits that were asked for. Every visit of one carries its tag. */
  series: Change[];
  /** The names that the owner gave the assistant, in order. */
  edits: { name: string; heard: Heard }[];
  reports: Report[];
  visits: Visit[];
}

export interface Booking {
  tag: string;
  crew: string;
  start: number;
  freeAt: number;
}

/** What Postgres, the disk and the vendors hold once all is quiet. A call's id stands once for each row or command. */
export interface Remains {
  bookings: Booking[];
  /** The visits of standing bookings that a closed day or other work made Foyer skip, by their tag. */
  skipped: string[];
  /** The assistant's name in the saved settings, and in greetings through each gateway. */
  assistantNames: string[];
  /** The owner's emails, each with the tag of the booking that it tells of, if any. */
  emails: { id: string; tag?: string }[];
  /** How many emails Foyer says were cut off as they were sent. It does not send those again. */
  emailsCutOff: number;
  /** The tags of the bookings that were pushed to the owner's phone. */
  pushes: string[];
  googleEvents: Omit<Booking, 'freeAt'>[];
  calls: string[];
  consents: string[];
  recordings: { call: string; audio: string }[];
  grants: string[];
  openings: string[];
}

export interface History extends Calls, Remains {
  faults: Fault[];
  /** Processes that exited by themselves, and work that was parked or never finished. */
  mishaps: string[];
}
