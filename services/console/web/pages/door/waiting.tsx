import { Check, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Approval } from '#libs/contracts/door.ts';
import type { Wire } from '../../lib/api.ts';
import { now } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';
import { toast } from '../../ui/toast.tsx';

const POLL_MS = 2000;
const SETTLE_MS = 800;

const TOO_LATE = {
  already_decided: 'Somebody else decided first.',
  expired: 'Too late: the visitor was put through to the office.',
  blocked: 'That name is on the block list.',
  hung_up: 'Too late: the visitor hung up.',
};

/** Two notes, as a doorbell has. A browser stays silent until the page has been pressed once. */
function chime(): void {
  const audio = new AudioContext();
  for (const [at, frequency] of [659, 523].entries()) {
    const start = audio.currentTime + at * 0.35;
    const note = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0.2 });
    volume.gain.setTargetAtTime(0, start, 0.25);
    note.connect(volume).connect(audio.destination);
    note.start(start);
  }
  setTimeout(() => audio.close(), 2000);
}

function Visitor({ approval, place }: { approval: Wire<Approval>; place: number }): VNode {
  const { id, name, reason, host, expires_at } = approval;
  const { send } = useSite();
  const [time, setTime] = useState(now);
  useEffect(() => {
    chime();
    const ticking = setInterval(() => setTime(now()), 1000);
    return () => clearInterval(ticking);
  }, []);

  // A row that has just appeared or moved may be under a finger that meant something else.
  const [settledAt, setSettledAt] = useState<number>();
  useEffect(() => {
    const settling = setTimeout(() => setSettledAt(place), SETTLE_MS);
    return () => clearTimeout(settling);
  }, [place]);

  async function answer(decision: 'approve' | 'deny'): Promise<void> {
    const { result } = await send('POST approvals/:id/decide', { id, decision });
    if (result !== 'decided') throw new Error(TOO_LATE[result]);
    toast(decision === 'approve' ? 'Approved.' : 'Denied.');
  }

  return (
    <Row
      title={name}
      badges={
        <span role="timer" aria-live="off">
          <Badge>{Math.max(0, Math.round((Date.parse(expires_at) - time) / 1000))} s left</Badge>
        </span>
      }
      actions={
        <fieldset disabled={settledAt !== place} aria-label="Your answer">
          <Action label="Deny" about={name} icon={X} look="danger" run={() => answer('deny')} />
          <Action label="Approve" about={name} icon={Check} look="primary" run={() => answer('approve')} />
        </fieldset>
      }
    >
      <p dir="auto">{dotted(reason, host && `To see ${host}`)}</p>
      <p class="meta">This is what the visitor said. Nobody has checked it.</p>
    </Row>
  );
}

/** Asking who waits tells the door that somebody can answer, so only a page that shows the buttons may ask. */
export function WaitingVisitors({ whileHidden = false }: { whileHidden?: boolean }): VNode {
  const options = { refetchInterval: POLL_MS, refetchIntervalInBackground: whileHidden };
  const { data, error } = useRead('GET approvals', {}, options);
  const waiting = error ? [] : (data?.items ?? []);
  const anyone = waiting.length > 0;
  useEffect(() => {
    if (!anyone) return;
    const prefix = 'Visitor waiting · ';
    document.title = prefix + document.title;
    return () => {
      document.title = document.title.replace(prefix, '');
    };
  }, [anyone]);

  return (
    <div class="waiting" aria-live="assertive">
      {error && <Problem error={new Error(`Waiting visitors cannot be shown. ${error.message}`)} />}
      {anyone && (
        <Card title="Waiting at the door" tone="good">
          <ul class="rows">
            {waiting.map((approval, place) => (
              <Visitor key={approval.id} approval={approval} place={place} />
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}
