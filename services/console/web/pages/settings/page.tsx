import type { VNode } from 'preact';
import { useRead } from '../../lib/queries.ts';
import type { PageProps } from '../../lib/route.ts';
import { useSite } from '../../lib/site.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Page, Row } from '../../ui/page.tsx';
import { Conflicts } from './conflicts.tsx';
import type { Details, TopicProps } from './details.ts';
import { Door } from './topics/door.tsx';
import { Greeting } from './topics/greeting.tsx';
import { History } from './topics/history.tsx';
import { Hours } from './topics/hours.tsx';
import { Knowledge } from './topics/knowledge.tsx';
import { Notices } from './topics/notices.tsx';
import { People } from './topics/people.tsx';
import { Services } from './topics/services.tsx';
import { Staff } from './topics/staff.tsx';
import { Teams } from './topics/teams.tsx';
import './settings.css';

type Topic = [
  path: string,
  title: string,
  about: string,
  page: (props: TopicProps) => VNode,
  line?: 'reception' | 'door',
];

const TOPICS: Topic[] = [
  ['hours', 'Hours and holidays', 'When appointments take place', Hours, 'reception'],
  ['services', 'Services', 'What callers can book, with prices and terms', Services, 'reception'],
  ['staff', 'Staff', 'Who does the work, and when', Staff, 'reception'],
  ['teams', 'Teams and on call', 'Who takes transfers and callbacks', Teams, 'reception'],
  ['greeting', 'Greeting and languages', 'What callers hear first', Greeting, 'reception'],
  ['knowledge', 'Knowledge', 'What the assistant answers from', Knowledge, 'reception'],
  ['door', 'The door', 'Its hours, its greeting and its hosts', Door, 'door'],
  ['notices', 'Notices', 'What you are told, and where', Notices],
  ['people', 'People', 'Who can sign in', People],
  ['history', 'History', 'Who changed what, with undo', History],
];

export function SettingsPage({ id }: PageProps): VNode {
  const site = useSite();
  const details = useRead('GET settings/details');
  const topics = TOPICS.filter(([, , , , line]) => !line || site[line]);
  const [, title, about, Current] = topics.find(([path]) => path === id) ?? [];
  const menu = (
    <ul class="rows card">
      {topics.map(([path, name, detail]) => (
        <Row key={path} title={name} href={site.href(`settings/${path}`)} detail={detail} />
      ))}
    </ul>
  );
  return (
    <Page
      title={title ?? 'Settings'}
      subtitle={about ?? 'A change reaches the next call.'}
      back={Current && ['Settings', site.href('settings')]}
    >
      <div class="stack settings">
        <Loaded of={details}>
          {(data) => (
            <>
              {data.conflicts.length > 0 && <Conflicts details={data as Details} />}
              {Current ? <Current details={data as Details} /> : menu}
            </>
          )}
        </Loaded>
      </div>
    </Page>
  );
}
