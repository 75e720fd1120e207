import { Power, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import type { DoorStatus } from '#libs/contracts/door.ts';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { Action } from '../../ui/controls.tsx';
import { FormDialog, Opener } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Page, type Tone } from '../../ui/page.tsx';
import { Blocks } from './blocks.tsx';
import { DoorLog } from './log.tsx';
import { Passes } from './passes.tsx';

const STATES: Record<DoorStatus['state'], [Tone, title: string, note: string]> = {
  answering: ['good', 'Answering', 'The assistant answers the callbox.'],
  after_hours_passes: ['warn', 'After hours', 'Only after-hours passes work.'],
  after_hours: ['warn', 'After hours', 'The office phone rings.'],
  off: ['plain', 'Off', 'The office phone rings.'],
};

function Switch({ door }: { door: DoorStatus }): VNode {
  const { send } = useSite();
  const [tone, title, note] = STATES[door.state];
  return (
    <div class="figure card">
      <span>The door</span>
      <strong class="key" data-tone={tone}>
        {title}
      </strong>
      <small>{door.enabled_in_site_file ? note : 'The site file keeps it off.'}</small>
      <small>Hours: {door.hours ?? 'always'}</small>
      {door.enabled_in_site_file && (
        <Action
          label={door.enabled ? 'Turn off' : 'Turn on'}
          icon={Power}
          done={door.enabled ? 'The door is off.' : 'The door is on.'}
          run={() => send('PUT door', { enabled: !door.enabled })}
          undo={() => send('PUT door', { enabled: door.enabled })}
        />
      )}
    </div>
  );
}

function Word({ door }: { door: DoorStatus }): VNode {
  const { send } = useSite();
  return (
    <div class="figure card">
      <span>Today's word</span>
      <strong>{door.word}</strong>
      <small>
        {door.locked_out.includes('word') ? 'It is locked out for now.' : 'Whoever says it today is let in.'}
      </small>
      <Opener label="Replace" about="today's word" icon={RefreshCw}>
        {(close) => (
          <FormDialog
            title="Replace today's word?"
            submit="Replace"
            onClose={close}
            onSubmit={() => send('POST door/word')}
          >
            <p>The present word stops working at once, also for visitors who were given it.</p>
          </FormDialog>
        )}
      </Opener>
    </div>
  );
}

const PLURALS = { name: 'names', word: 'words', pin: 'PINs' };

function Lockout({ door }: { door: DoorStatus }): VNode {
  const { send } = useSite();
  const kinds = new Intl.ListFormat('en').format(door.locked_out.map((kind) => PLURALS[kind]));
  return (
    <div class="notice" data-tone="bad" role="alert">
      <p>After too many wrong tries, {kinds} open nothing for up to an hour. Visitors can still ask you.</p>
      <Action label="Lift the lockout" done="Every pass works again." run={() => send('DELETE door/lockout')} />
    </div>
  );
}

function Controls(): VNode {
  return (
    <Loaded of={useRead('GET door')}>
      {(door) => (
        <>
          {door.passes_paused && <Lockout door={door} />}
          <div class="columns">
            <Switch door={door} />
            <Word door={door} />
          </div>
        </>
      )}
    </Loaded>
  );
}

export function DoorPage(): VNode {
  const { isOwner } = useSite();
  return (
    <Page
      title="Door"
      subtitle={
        isOwner &&
        'Visitors without a pass wait for your answer while the console is open, or while the door may ring your phone.'
      }
    >
      {isOwner && <Controls />}
      <div class="columns">
        <div class="stack">
          {isOwner && <Passes />}
          <Blocks />
        </div>
        <DoorLog />
      </div>
    </Page>
  );
}
