import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';

interface Message {
  text: string;
  failed: boolean;
  undo?: () => unknown;
}

type Place = (message: Message | undefined) => void;

// A dialog covers the page and makes it inert, so each has a place for messages, and the newest place is used.
const places: Place[] = [];
let current: Message | undefined;
let fading: number | undefined;

function show(message: Message | undefined): void {
  current = message;
  for (const place of places) place(place === places.at(-1) ? message : undefined);
}

export function toast(news: string | Error, undo?: () => unknown): void {
  const failed = news instanceof Error;
  show({ text: failed ? news.message : news, failed, undo });
  clearTimeout(fading);
  fading = window.setTimeout(() => show(undefined), failed || undo ? 10_000 : 5000);
}

export function Toasts(): VNode {
  const [message, setMessage] = useState<Message>();
  useLayoutEffect(() => {
    places.push(setMessage);
    show(undefined);
    return () => {
      places.splice(places.indexOf(setMessage), 1);
      show(current);
    };
  }, []);
  return (
    <div class="toasts" role="status">
      {message && (
        <p data-failed={message.failed}>
          {message.text}
          {message.undo && (
            <button
              type="button"
              onClick={() => {
                show(undefined);
                message.undo?.();
              }}
            >
              Undo
            </button>
          )}
        </p>
      )}
    </div>
  );
}
