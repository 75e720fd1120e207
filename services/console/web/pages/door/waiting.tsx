import { Check, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Approval } from '#libs/contracts/door.ts';
import type { Wire } from '../../lib/api.ts';
import { now } from '../../lib/clock.ts';
import { dotted } from '../../lib/format.ts';
import { statusOf, useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { Problem } from '../../ui/loaded.tsx';
import { Badge, Card, Row } from '../../ui/page.tsx';
import { toast } from '../../ui/toast.tsx';
import '../../styles/door.css';

const POLL_MS = 2000;
const SETTLE_MS = 800;

const TOO_LATE = {
  already_decided: 'Somebody else decided first.',
  expired: 'Too late: the visitor was put through to the office.',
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

function Visitor({ approval, place, rings }: { approval: Wire<Approval>; place: number; rings: boolean }): VNode {
  const { id, name, reason, host, expires_at } = approval;
  const { send } = useSite();
  const [time, setTime] = useState(now);
  useEffect(() => {
    if (rings) chime();
    const ticking = setInterval(() => setTime(now()), 1000);
    return () => clearInterval(ticking);
  }, []);

  const [isBlocked, setBlocked] = useState(false);

  // A row that has just appeared, moved or changed may be under a finger that meant something else.
  const [settledAt, setSettledAt] = useState<string>();
  const position = `${place}/${isBlocked}`;
  useEffect(() => {
    const settling = setTimeout(() => setSettledAt(position), SETTLE_MS);
    return () => clearTimeout(settling);
  }, [position]);

  async function answer(decision: 'approve' | 'deny'): Promise<void> {
    const { result, approval: decided } = await send('POST approvals/:id/decide', {
      id,
      decision,
      despite_block: isBlocked,
    });
    if (result === 'blocked') return setBlocked(true);
    if (result !== 'decided') throw new Error(TOO_LATE[result]);
    if (decided.opened === false) throw new Error(`The door did not open. Let ${name} in by hand.`);
    toast(decision === 'approve' ? 'Approved. The door was released.' : 'Denied.');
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
        <fieldset disabled={settledAt !== position} aria-label="Your answer">
          <Action label="Deny" about={name} icon={X} look="danger" run={() => answer('deny')} />
          <Action
            label={isBlocked ? 'Let in anyway' : 'Approve'}
            about={name}
            icon={Check}
            look="primary"
            run={() => answer('approve')}
          />
        </fieldset>
      }
    >
      <p dir="auto">{dotted(reason, host && `To see ${host}`)}</p>
      <p class="meta">This is what the visitor said. Nobody has checked it.</p>
      {isBlocked && <Problem error={new Error('This name is on the block list, so the door stayed shut.')} />}
    </Row>
  );
}

/**
 * Asking who waits tells the door that somebody can answer, so only what shows the buttons may ask. A dialog has a
 * copy of the card, and only the page's `rings`.
 */
export function WaitingVisitors({
  whileHidden = false,
  rings = false,
}: {
  whileHidden?: boolean;
  rings?: boolean;
}): VNode {
  const options = { refetchInterval: POLL_MS, refetchIntervalInBackground: whileHidden };
  const { data, error } = useRead('GET approvals', {}, options);
  const waiting = error ? [] : (data?.items ?? []);
  const anyone = waiting.length > 0;
  useEffect(() => {
    if (!anyone || !rings) return;
    const prefix = 'Visitor waiting · ';
    document.title = prefix + document.title;
    return () => {
      document.title = document.title.replace(prefix, '');
    };
  }, [anyone, rings]);

  return (
    <div class="waiting" aria-live="assertive">
      {error && rings && statusOf(error) !== 0 && (
        <Problem error={new Error(`Waiting visitors cannot be shown. ${error.message}`)} />
      )}
      {anyone && (
        <Card title="Waiting at the door" tone="good">
          <ul class="rows">
            {waiting.map((approval, place) => (
              <Visitor key={approval.id} approval={approval} place={place} rings={rings} />
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}
