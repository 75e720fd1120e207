import { Play, Wrench } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { CallDetail, ToolUse } from '#libs/contracts/crm.ts';
import type { Reply, Wire } from '../../lib/api.ts';
import { now } from '../../lib/clock.ts';
import { minutesAndSeconds, words } from '../../lib/format.ts';
import { useChange } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Button } from '../../ui/controls.tsx';
import { Empty, Problem } from '../../ui/loaded.tsx';
import { Badge, Card, type Tone } from '../../ui/page.tsx';

const STATUS_TONES: [Tone, RegExp][] = [
  ['good', /^(booked|rescheduled|cancelled|created|updated|identified|granted|promised)$/],
  ['bad', /^(invalid|unavailable|denied)$/],
  ['warn', /^(taken|out_of_area|unidentified|unverified|not_found|none|unknown)$/],
];

// A tool call that Vapi did not report has no time, and comes last.
const UNTIMED = Number.MAX_SAFE_INTEGER;
// A player may land just short of where it was sent.
const SEEK_SLACK_SECONDS = 0.05;

function indented(json: string): string {
  try {
    return JSON.stringify(JSON.parse(json), null, 2);
  } catch {
    return json;
  }
}

function ToolCall({ tool: { name, status, ms, arguments: sent, result } }: { tool: ToolUse }): VNode {
  return (
    <li class="tool">
      <details>
        <summary>
          <Wrench />
          <code>{name}</code>
          {status && <Badge tone={STATUS_TONES.find(([, names]) => names.test(status))?.[0]}>{words(status)}</Badge>}
          {ms !== null && <span class="muted">{Math.max(1, Math.round(ms))} ms</span>}
        </summary>
        <h3>The assistant sent</h3>
        <pre>{sent === null ? 'Not kept.' : indented(sent)}</pre>
        <h3>The server answered</h3>
        <pre>{result === null ? 'Not kept.' : indented(result)}</pre>
      </details>
    </li>
  );
}

/** The player, and the turns and tool calls in the order that they happened. */
export function Conversation({ call }: { call: Wire<CallDetail> }): VNode {
  const site = useSite();
  const audio = useRef<HTMLAudioElement>(null);
  const [link, setLink] = useState<Reply<'GET calls/:id/recording'>>();
  const [position, setPosition] = useState(-1);
  const [playerError, setPlayerError] = useState<Error>();
  const lapsed = (): boolean => !link || Date.parse(link.expires_at) <= now();

  // Asking for a link is what the log counts as playing, so nothing asks before somebody presses.
  const playFrom = useChange(async (seconds: number) => {
    const player = audio.current as HTMLAudioElement;
    setPlayerError(undefined);
    if (lapsed()) {
      const fresh = await site.send('GET calls/:id/recording', { id: call.vapi_call_id });
      player.src = fresh.path;
      setLink(fresh);
    }
    player.currentTime = seconds;
    // A browser that will not start by itself still shows the controls.
    player.play().catch(() => {});
  });

  function recover(): void {
    if (lapsed()) playFrom.run(Math.max(0, position));
    else {
      // The next press asks for a new link, and so learns whether the file is gone.
      setLink(undefined);
      setPlayerError(new Error('The recording could not be played. Try it again.'));
    }
  }

  const failure = playFrom.error ?? playerError;
  const playing = call.turns.findLast((turn) => turn.seconds <= position + SEEK_SLACK_SECONDS);
  const entries = [...call.turns, ...call.tool_calls].sort((a, b) => (a.seconds ?? UNTIMED) - (b.seconds ?? UNTIMED));
  return (
    <Card title="Conversation">
      <div class="player">
        {/* biome-ignore lint/a11y/useMediaCaption: the transcript follows */}
        <audio
          ref={audio}
          controls
          hidden={!link}
          aria-label="Recording"
          onTimeUpdate={({ currentTarget }) => setPosition(currentTarget.currentTime)}
          onError={recover}
        />
        {!link && <Button label="Play recording" icon={Play} busy={playFrom.busy} onClick={() => playFrom.run(0)} />}
        {failure && <Problem error={failure} />}
        {!failure && !link && call.turns.length > 0 && <p class="muted">Or press any line to play from there.</p>}
      </div>
      {call.turns.length === 0 &&
        (call.transcript ? (
          <p class="card-text">{call.transcript}</p>
        ) : (
          <Empty title="No transcript">
            {call.line === 'door' && !site.isOwner
              ? 'Only an owner may read a door call, as it may hold a pass.'
              : 'Nothing was said, or it has passed its retention period.'}
          </Empty>
        ))}
      <ol class="transcript">
        {entries.map((entry, at) =>
          'role' in entry ? (
            <li key={at} data-role={entry.role} aria-current={entry === playing}>
              <button type="button" class="turn" onClick={() => playFrom.run(entry.seconds)}>
                <span class="turn-head">
                  <strong>{words(entry.role)}</strong> {minutesAndSeconds(entry.seconds)}
                </span>
                <span dir="auto">{entry.text}</span>
              </button>
            </li>
          ) : (
            <ToolCall key={at} tool={entry} />
          ),
        )}
      </ol>
    </Card>
  );
}
