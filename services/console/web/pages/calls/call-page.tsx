import type { VNode } from 'preact';
import type { Consent } from '#libs/contracts/compliance.ts';
import type { CallDetail } from '#libs/contracts/crm.ts';
import type { Wire } from '../../lib/api.ts';
import { dollars, duration, words } from '../../lib/format.ts';
import { statusOf, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { CustomerLink, PhoneLink } from '../../ui/links.tsx';
import { Empty, Loaded } from '../../ui/loaded.tsx';
import { Badge, Card, Facts, Page, type Tone } from '../../ui/page.tsx';
import { CallerBlock } from './blocked.tsx';
import { callerOf, OutcomeBadges } from './call-row.tsx';
import { Conversation } from './conversation.tsx';

const DISCLOSURES: Record<Consent['disclosure'], [Tone, string]> = {
  given: ['good', 'Given'],
  cut_short: ['warn', 'Cut short'],
  none: ['plain', 'No assistant answered'],
  unknown: ['warn', 'Not known'],
};

const COSTS: Record<string, string> = {
  stt: 'Transcription',
  llm: 'Model',
  tts: 'Voice',
  transport: 'Phone line',
};

function ConsentCard({ id }: { id: string }): VNode {
  const { clock } = useSite();
  const consents = useRead('GET consents', { vapi_call_id: id });
  return (
    <Card title="Consent">
      <Loaded of={consents}>
        {({ items: [consent] }) => {
          if (!consent) return <Empty title="Not logged yet" />;
          const [tone, label] = DISCLOSURES[consent.disclosure];
          return (
            <Facts
              of={[
                ['Disclosure', <Badge tone={tone}>{label}</Badge>],
                ['Wording', consent.disclosure_text && <q>{consent.disclosure_text}</q>],
                ['Objected', consent.recording_declined_at && clock.dateTime(consent.recording_declined_at)],
                ['Logged', clock.dateTime(consent.logged_at)],
              ]}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}

function CostCard({ call }: { call: Wire<CallDetail> }): VNode {
  const parts = Object.entries(call.cost_breakdown).filter(([name, cost]) => name !== 'total' && cost > 0);
  return (
    <Card title="Cost">
      <Facts
        of={[
          ...parts.map(([name, cost]): [string, string] => [COSTS[name] ?? words(name), dollars(cost, 3)]),
          ['Total', call.cost === null ? 'Not reported' : <strong>{dollars(call.cost, 3)}</strong>],
        ]}
      />
    </Card>
  );
}

function Details({ call }: { call: Wire<CallDetail> }): VNode {
  const { customer_id, phone, seconds, ended_reason, category, sentiment } = call;
  return (
    <Card title="Details">
      <Facts
        of={[
          ['Outcome', <OutcomeBadges call={call} />],
          ['Customer', customer_id && <CustomerLink id={customer_id} name={call.customer_name} />],
          ['Number', phone && <PhoneLink phone={phone} />],
          ['Length', seconds !== null && duration(seconds)],
          ['Ended', ended_reason && words(ended_reason)],
          ['Topic', category && words(category)],
          ['Mood', sentiment && words(sentiment)],
          ['Call id', <code>{call.vapi_call_id}</code>],
        ]}
      />
    </Card>
  );
}

export function CallPage({ id }: { id: string }): VNode {
  const { clock, href } = useSite();
  const loaded = useRead('GET calls/:id', { id });
  const missing = statusOf(loaded.error) === 404;
  const call = missing ? undefined : loaded.data;
  return (
    <Page
      title={call ? callerOf(call) : 'Call'}
      subtitle={call && clock.dateTime(call.started_at)}
      back={['Calls', href('calls')]}
      actions={
        call?.phone && call.line === 'reception' && <CallerBlock phone={call.phone} customer={call.customer_name} />
      }
    >
      {missing ? (
        <Empty title="This call is not here">A call appears once it has ended. An erased one is gone for good.</Empty>
      ) : (
        <Loaded of={loaded}>
          {(call) => (
            <div class="with-aside">
              <div class="stack">
                {call.summary && (
                  <Card title="Summary">
                    <p class="card-text">{call.summary}</p>
                  </Card>
                )}
                <Conversation call={call} />
              </div>
              <div class="stack">
                <Details call={call} />
                <CostCard call={call} />
                <ConsentCard id={id} />
              </div>
            </div>
          )}
        </Loaded>
      )}
    </Page>
  );
}
