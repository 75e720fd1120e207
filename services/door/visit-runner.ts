import type { Call } from '#libs/contracts/call.ts';
import type { Sql } from '#libs/db/sql.ts';
import type { Context } from '#libs/service/context.ts';
import type { Service } from '#libs/service/service.ts';
import type { ToolContext } from '#libs/service/tool-context.ts';
import { controlCall } from '#libs/vapi/control.ts';
import { transferTo } from '#libs/vapi/transfer.ts';
import { announceOpening } from './arrival.ts';
import { type Change, changeVisit, overdueVisitJob, type Rule } from './change-visit.ts';
import { openDoor } from './openers/open.ts';
import { couldNotDecide, mayNotHaveOpened } from './problems.ts';
import { GRANT_MS } from './rules/limits.ts';
import { lastWords, transferWords } from './rules/replies.ts';
import { dueAt, giveUp, isOver, isOverdue, isWaiting, transfer, type Visit } from './rules/visit.ts';
import { findVisit, saveActions } from './sql/visits.ts';
import { listenForWakeUp, wakeAndCheck, wakeWaiters } from './wake.ts';

const DECISION_MS = 3000;
const CONTROL_MS = 2000;
// A tool call that is about to run out of time keeps this much for putting the visitor through.
const LAST_CALL_MS = 1500;

/** A deadline for the database that leaves time to transfer the visitor if it is missed. */
function briefly(context: Context): Context {
  return context.within(Math.min(DECISION_MS, context.deadline - Date.now()));
}

/** Whether Vapi took the transfer. */
async function putThrough(context: Context, call: Call | null, say?: string): Promise<boolean> {
  const { site, signal } = context.within(CONTROL_MS);
  const to = call && transferTo(site, call, site.office_phone);
  if (!to) return false;
  const command = { do: 'transfer', to, say } as const;
  return (await controlCall(site, call.control_url, command, signal)) === 'accepted';
}

/**
 * Carries out decisions. Whoever makes one acts on it, through the control URL kept with the visit, so a visitor is
 * let in or put through even if the replica that holds their tool call has died.
 */
export class VisitRunner {
  readonly #service: Service;

  constructor(service: Service) {
    this.#service = service;
  }

  /** Applies a rule to the visit behind a tool call, and acts on what it decides. */
  async decide(context: ToolContext, rule: Rule): Promise<Change> {
    const { call, language } = context;
    const change = await changeVisit(briefly(context), call.id, async (before, door, transaction) => {
      const visit = await rule(before, door, transaction);
      // Not every message from Vapi carries the control URL.
      const control_url = call.control_url ?? before.call?.control_url;
      return visit === before || visit.ended
        ? visit
        : { ...visit, language, call: { ...before.call, ...call, control_url } };
    });
    const visit = await this.#act(context, change);
    if (visit !== change.before) wakeWaiters(this.#service.runtime.bus, context.site.id, call.id);
    return { ...change, visit };
  }

  /** The same for a hang-up or a timer, neither of which waits for the opener. */
  async intervene(context: Context, callId: string, rule: Rule, at?: Date): Promise<Change> {
    const change = await changeVisit(context, callId, rule, at);
    if (dueAt(change.before) !== dueAt(change.visit))
      this.#service.background(
        this.#act(context.within(GRANT_MS), change).then((visit) => this.#tell(context, { ...change, visit })),
      );
    return change;
  }

  /** The same for an approver, who learns what the opener came to. */
  async interveneAndWait(context: Context, callId: string, rule: Rule): Promise<Change> {
    const change = await changeVisit(context, callId, rule);
    if (dueAt(change.before) === dueAt(change.visit)) return change;
    const acting = this.#act(context.within(GRANT_MS), change);
    this.#service.background(acting.then((visit) => this.#tell(context, { ...change, visit })));
    return { ...change, visit: await acting };
  }

  /** Waits until nobody is being asked and nobody is acting. It leaves no wait open behind the model's back. */
  async waitFor(context: ToolContext, known: Visit): Promise<Visit> {
    if (dueAt(known) === null) return known;
    const { bus, pace } = this.#service.runtime;
    const alarm = listenForWakeUp(bus, context.site.id, known.call_id);
    const lastCall = context.deadline - LAST_CALL_MS;
    try {
      while (true) {
        const step = briefly(context);
        // Giving up while the database is away would leave the request open to a click once it is back.
        const visit = (await findVisit(step.sql, context.site.id, known.call_id).catch(() => undefined)) ?? known;
        const due = dueAt(visit);
        if (due === null) return visit;
        const isLastCall = Date.now() >= lastCall;
        if (isLastCall || due <= step.now) {
          // A click may have come first.
          const isUnchanged = (latest: Visit): boolean => dueAt(latest)?.getTime() === due.getTime();
          const ended = await this.decide(context, (latest) =>
            isUnchanged(latest) ? giveUp(latest, step.now) : latest,
          );
          if (ended.visit !== ended.before) return ended.visit;
        } else {
          // The ticks make up for a wake-up that was lost.
          await alarm.sleep(Math.min(pace.tickMs, due.getTime() - step.now.getTime(), lastCall - Date.now()));
        }
      }
    } finally {
      alarm.close();
    }
  }

  async endOverdue(context: Context, callId: string): Promise<void> {
    const known = await findVisit(context.sql, context.site.id, callId);
    if (!known || !isOverdue(known, context.now)) return;
    await this.intervene(context, callId, (visit) =>
      isOverdue(visit, context.now) ? giveUp(visit, context.now) : visit,
    );
  }

  /** An error before a decision puts the visitor through. Gives whether Vapi took the transfer. */
  async failClosed(context: ToolContext, err: unknown, say?: string): Promise<boolean> {
    const { call } = context;
    context.log.error({ err }, 'The door could not decide');
    context.raise(couldNotDecide, { cause: err });
    const transferred = await putThrough(context, call, say);
    const record = changeVisit(context.within(DECISION_MS), call.id, (visit) =>
      isOver(visit) ? visit : { ...transfer(visit, 'error', context.now), acting_until: null, transferred },
    );
    // If the database is what failed, the reply must not wait for it again.
    this.#service.background(record);
    return transferred;
  }

  /** Never throws: an error after a decision does not change it. */
  async #act(context: Context, { before, visit }: Change): Promise<Visit> {
    if (!visit.acting_until || visit.acting_until === before.acting_until) return visit;
    const isNewGrant = visit.decision === 'granted' && before.decision !== 'granted';
    const opened = isNewGrant ? await openDoor(context, visit) : undefined;
    const done = { ...visit, ...opened, acting_until: null };
    const isAbandoned = before.decision === 'granted' && before.acting_until !== null;
    if ((isNewGrant || isAbandoned) && done.opening !== 'accepted') {
      context.raise(mayNotHaveOpened, { cause: `${done.opener ?? 'the opener'}: ${done.opening}` });
    } else if (isNewGrant) {
      for (const kind of [mayNotHaveOpened, couldNotDecide]) context.resolve(kind);
    }
    if (opened?.opening !== 'accepted')
      done.transferred = await putThrough(context, visit.call, transferWords(context.site, visit));
    const actions = { ...opened, transferred: done.transferred };
    const saving = context.within(CONTROL_MS);
    const save = (sql: Sql): Promise<void> => saveActions(sql, context.site.id, visit.call_id, actions);
    const isAwaited = (isNewGrant || isAbandoned) && (visit.approval_id || visit.host);
    const saved = isAwaited
      ? saving.transaction(async (transaction) => {
          transaction.include(save(transaction.sql));
          announceOpening(transaction, context.site, done);
        })
      : save(saving.sql);
    // The job that stood by finds nothing to do once this is saved, so the visitor need not wait for it to be dropped.
    this.#service.background(
      saved.then(
        () => saving.cancel(overdueVisitJob, visit.call_id),
        () => {},
      ),
    );
    await saved.catch((err) => context.log.error({ err }, 'What the door did could not be logged'));
    return done;
  }

  async #tell(context: Context, { before, visit }: Change): Promise<void> {
    const isHeard = await wakeAndCheck(this.#service.runtime.bus, context.site.id, visit.call_id);
    const content = lastWords(context.site, visit);
    if (isHeard || !content || !isWaiting(before)) return;
    // No tool call is left to carry these words.
    const command = { do: 'say_and_hang_up', say: content } as const;
    await controlCall(context.site, visit.call?.control_url, command, context.within(CONTROL_MS).signal);
  }
}
