import type { VNode } from 'preact';
import type { CallItem, CallResult } from '#libs/contracts/crm.ts';
import type { Wire } from '../../lib/api.ts';
import { duration, phoneLabel } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Badge, Row, type Tone } from '../../ui/page.tsx';

export const OUTCOMES: Record<CallResult, { label: string; tone: Tone; line?: 'reception' | 'door' }> = {
  booked: { label: 'Booked', tone: 'good', line: 'reception' },
  rescheduled: { label: 'Moved', tone: 'info', line: 'reception' },
  cancelled: { label: 'Cancelled', tone: 'bad', line: 'reception' },
  callback_promised: { label: 'Callback', tone: 'warn', line: 'reception' },
  message: { label: 'Message', tone: 'info', line: 'reception' },
  lead: { label: 'Lead', tone: 'warn', line: 'reception' },
  granted: { label: 'Let in', tone: 'good', line: 'door' },
  denied: { label: 'Refused', tone: 'bad', line: 'door' },
  transferred: { label: 'Transferred', tone: 'info' },
  blocked: { label: 'Blocked', tone: 'bad', line: 'reception' },
  no_action: { label: 'No action', tone: 'plain' },
};

export function OutcomeBadges({ call: { outcome, besides } }: { call: Wire<CallItem> }): VNode {
  const results = outcome === 'no_action' && besides.length > 0 ? besides : [outcome, ...besides];
  return (
    <>
      {results.map((result) => (
        <Badge key={result} tone={OUTCOMES[result].tone}>
          {OUTCOMES[result].label}
        </Badge>
      ))}
    </>
  );
}

export function callerOf({ line, customer_name, phone, channel }: Wire<CallItem>): string {
  if (line === 'door') return 'Visitor at the door';
  if (customer_name) return customer_name;
  if (phone) return phoneLabel(phone);
  return channel === 'web' ? 'Web call' : 'Unknown caller';
}

export function CallRow({ call }: { call: Wire<CallItem> }): VNode {
  const { clock, href } = useSite();
  return (
    <Row
      title={callerOf(call)}
      href={href(`calls/${call.vapi_call_id}`)}
      badges={<OutcomeBadges call={call} />}
      detail={call.summary}
      aside={
        <>
          {clock.dayOf(call.started_at) !== clock.today && <span>{clock.date(call.started_at)}</span>}
          <span>{clock.time(call.started_at)}</span>
          {call.seconds !== null && <span>{duration(call.seconds)}</span>}
        </>
      }
    />
  );
}
