import type { VNode } from 'preact';
import type { CallItem, CallOutcome } from '#libs/contracts/crm.ts';
import type { Wire } from '../../lib/api.ts';
import { duration, phoneLabel } from '../../lib/format.ts';
import { useSite } from '../../lib/site.ts';
import { Badge, Row, type Tone } from '../../ui/page.tsx';

export const OUTCOMES: Record<CallOutcome, { label: string; tone: Tone; line?: 'reception' | 'door' }> = {
  booked: { label: 'Booked', tone: 'good', line: 'reception' },
  rescheduled: { label: 'Moved', tone: 'info', line: 'reception' },
  cancelled: { label: 'Cancelled', tone: 'bad', line: 'reception' },
  callback_promised: { label: 'Callback', tone: 'warn', line: 'reception' },
  granted: { label: 'Let in', tone: 'good', line: 'door' },
  denied: { label: 'Refused', tone: 'bad', line: 'door' },
  transferred: { label: 'Transferred', tone: 'info' },
  blocked: { label: 'Blocked', tone: 'bad', line: 'reception' },
  no_action: { label: 'No action', tone: 'plain' },
};

export function OutcomeBadge({ outcome }: { outcome: CallOutcome }): VNode {
  return <Badge tone={OUTCOMES[outcome].tone}>{OUTCOMES[outcome].label}</Badge>;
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
      badges={<OutcomeBadge outcome={call.outcome} />}
      detail={call.summary}
      aside={
        <>
          <span>{clock.brief(call.started_at)}</span>
          {call.seconds !== null && <span>{duration(call.seconds)}</span>}
        </>
      }
    />
  );
}
