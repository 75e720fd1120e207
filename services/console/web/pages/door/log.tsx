import { DoorOpen } from 'lucide-preact';
import type { VNode } from 'preact';
import type { LogEntry } from '#libs/contracts/door.ts';
import type { Decision } from '#libs/contracts/events/door.ts';
import type { Wire } from '../../lib/api.ts';
import { counted, dotted, words } from '../../lib/format.ts';
import { useList } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Empty, Rows } from '../../ui/loaded.tsx';
import { Badge, Card, Row, type Tone } from '../../ui/page.tsx';

const DECISIONS: Record<Decision, [Tone, string]> = {
  granted: ['good', 'Let in'],
  denied: ['bad', 'Refused'],
  transfer: ['info', 'Put through'],
};

const REASONS: Record<string, string> = { pin: 'PIN', word: 'Pass word', name: 'Expected by name' };

/** A grant is not an opening. */
function outcomeOf({ decision, opened, ended }: Wire<LogEntry>): [Tone, string] {
  if (!decision) return ['plain', ended ? 'Left' : 'At the door'];
  if (decision !== 'granted' || opened) return DECISIONS[decision];
  return opened === null ? ['plain', 'Opening'] : ['bad', 'The door did not open'];
}

function Entry({ entry }: { entry: Wire<LogEntry> }): VNode {
  const { clock, href } = useSite();
  const { reason, decided_by, host, misses, visitor, pass_label, ended } = entry;
  const [tone, label] = outcomeOf(entry);
  const why = decided_by ? `By ${decided_by}` : reason && (REASONS[reason] ?? words(reason));
  return (
    <Row
      title={visitor ?? 'Visitor'}
      href={ended ? href(`calls/${entry.vapi_call_id}`) : undefined}
      badges={<Badge tone={tone}>{label}</Badge>}
      aside={clock.brief(entry.at)}
    >
      <p class="meta">
        {dotted(
          why,
          pass_label !== visitor && pass_label,
          host && `To see ${host}`,
          entry.note,
          misses > 0 && counted(misses, 'wrong try', 'wrong tries'),
        )}
      </p>
    </Row>
  );
}

/** The whole log, or only its `latest` entries. */
export function DoorLog({ latest }: { latest?: number }): VNode {
  const log = useList('GET door-log', { limit: latest ?? 25 });
  return (
    <Card title="Door log">
      <Rows
        of={latest ? { ...log, loadMore: undefined } : log}
        empty={<Empty icon={DoorOpen} title="Nobody has rung yet" />}
      >
        {(entry) => <Entry key={entry.vapi_call_id} entry={entry} />}
      </Rows>
    </Card>
  );
}
