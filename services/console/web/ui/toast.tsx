import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

interface Message {
  text: string;
  failed: boolean;
  undo?: () => unknown;
}

let show: (message: Message) => void = () => {};

export function toast(news: string | Error, undo?: () => unknown): void {
  show(news instanceof Error ? { text: news.message, failed: true } : { text: news, failed: false, undo });
}

export function Toasts(): VNode {
  const [message, setMessage] = useState<Message>();
  show = setMessage;
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), message?.failed || message?.undo ? 10_000 : 5000);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="toasts" role="status">
      {message && (
        <p data-failed={message.failed}>
          {message.text}
          {message.undo && (
            <button
              type="button"
              onClick={() => {
                setMessage(undefined);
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
