import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useRead } from '../../lib/queries.ts';
import { useSite } from '../../lib/site.ts';
import { SearchBox, Select } from '../../ui/controls.tsx';
import { Empty, Loaded } from '../../ui/loaded.tsx';
import { Card, Facts, Row } from '../../ui/page.tsx';
import type { TopicProps } from './details.ts';

const DAYS_SHOWN = 4;
const TIMES_SHOWN = 8;

/** The next free times, by the rules that the phone uses. */
export function Offered({ details }: TopicProps): VNode {
  const { clock } = useSite();
  const names = details.understood.reception.services.map(({ name }) => name);
  const [chosen, setChosen] = useState('');
  const service = names.includes(chosen) ? chosen : (names[0] as string);
  const slots = useRead('GET slots', { service, limit: 200 });
  const options = Object.fromEntries(names.map((name) => [name, name]));

  function byDay(starts: string[]): [day: string, times: string][] {
    return [...new Set(starts.map((start) => clock.date(start)))].slice(0, DAYS_SHOWN).map((day) => {
      const times = starts.filter((start) => clock.date(start) === day).map((start) => clock.time(start));
      const shown = times.length > TIMES_SHOWN ? [...times.slice(0, TIMES_SHOWN - 2), '…', times.at(-1)] : times;
      return [day, shown.join(', ')];
    });
  }

  return (
    <Card
      title="What a caller would be offered"
      actions={names.length > 1 && <Select label="Service" value={service} options={options} onChange={setChosen} />}
    >
      <Loaded of={slots}>
        {({ items }) =>
          items.length > 0 ? (
            <Facts of={byDay(items.map(({ start_time }) => start_time))} />
          ) : (
            <Empty title={`No time is free for ${service}`}>
              Check its length against your hours and your staff's.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

export function Told(): VNode {
  return (
    <Card title="What the assistant is told">
      <Loaded of={useRead('GET assistant')}>
        {({ greeting, prompt }) => (
          <>
            <Facts of={[['It says', greeting]]} />
            <details class="card-text">
              <summary>Its instructions</summary>
              {prompt}
            </details>
          </>
        )}
      </Loaded>
    </Card>
  );
}

export function TryQuestion(): VNode {
  const [query, setQuery] = useState('');
  const found = useRead('GET knowledge', { query }, { enabled: !!query });
  return (
    <Card title="Try a question">
      <div class="facts">
        <SearchBox label="Ask as a caller would" onSearch={setQuery} />
      </div>
      {query && (
        <Loaded of={found}>
          {({ passages }) => (
            <ul class="rows">
              {passages.map(({ title, text }) => (
                <Row key={title + text} title={title}>
                  <p dir="auto">{text}</p>
                </Row>
              ))}
              {passages.length === 0 && <Row title="Nothing here matches those words." />}
            </ul>
          )}
        </Loaded>
      )}
    </Card>
  );
}
