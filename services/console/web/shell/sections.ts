import {
  CalendarDays,
  CircleUser,
  DoorOpen,
  Inbox,
  LayoutDashboard,
  type LucideIcon,
  MessageCircleQuestion,
  Phone,
  Settings,
  Users,
} from 'lucide-preact';
import type { VNode } from 'preact';
import type { PageProps } from '../lib/route.ts';
import { CallsPage } from '../pages/calls/page.tsx';
import { CustomersPage } from '../pages/customers/page.tsx';
import { DoorPage } from '../pages/door/page.tsx';
import { InboxPage } from '../pages/inbox/page.tsx';
import { QuestionsPage } from '../pages/questions.tsx';
import { SchedulePage } from '../pages/schedule/page.tsx';
import { TodayPage } from '../pages/today/page.tsx';
import { lazy } from './lazy.tsx';

export interface Section {
  path: string;
  /** A path that it used to have, which links and bookmarks may still hold. */
  formerly?: string;
  label: string;
  icon: LucideIcon;
  page: (props: PageProps & { user: string }) => VNode;
  /** The line that a site must have for this section to show. */
  line?: 'reception' | 'door';
  /** The list whose open items are counted beside the label. */
  queue?: 'GET inbox' | 'GET questions';
}

export const SECTIONS: Section[] = [
  { path: 'today', label: 'Today', icon: LayoutDashboard, page: TodayPage },
  { path: 'calls', label: 'Calls', icon: Phone, page: CallsPage },
  { path: 'schedule', label: 'Schedule', icon: CalendarDays, page: SchedulePage, line: 'reception' },
  { path: 'customers', label: 'Customers', icon: Users, page: CustomersPage, line: 'reception' },
  {
    path: 'inbox',
    formerly: 'callbacks',
    label: 'Inbox',
    icon: Inbox,
    page: InboxPage,
    line: 'reception',
    queue: 'GET inbox',
  },
  {
    path: 'questions',
    label: 'Questions',
    icon: MessageCircleQuestion,
    page: QuestionsPage,
    line: 'reception',
    queue: 'GET questions',
  },
  { path: 'door', label: 'Door', icon: DoorOpen, page: DoorPage, line: 'door' },
];

export const ACCOUNT: Section = {
  path: 'account',
  label: 'Account',
  icon: CircleUser,
  page: lazy('account', async () => (await import('../pages/account/page.tsx')).AccountPage),
};

/** For owners only. */
export const SETTINGS: Section = {
  path: 'settings',
  label: 'Settings',
  icon: Settings,
  page: lazy('settings', async () => (await import('../pages/settings/page.tsx')).SettingsPage),
};
