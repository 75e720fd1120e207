import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { ignoreDoubleTaps } from './lib/double-tap.ts';
import { queries } from './lib/queries.ts';
import { App } from './shell/app.tsx';
import './styles/base.css';
import './styles/shell.css';
import './styles/controls.css';
import './styles/lists.css';
import './styles/pages.css';
import './styles/schedule.css';

ignoreDoubleTaps();
render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
  document.body,
);
