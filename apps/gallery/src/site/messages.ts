import { byId, create } from './dom.ts';

const MOST_SHOWN = 3;

/** Shows the latest few distinct messages, as text. */
export function showMessage(text: string): void {
  const list = byId('message-list');
  if ([...list.children].some((item) => item.textContent === text)) return;
  list.append(create('li', { textContent: text }));
  if (list.children.length > MOST_SHOWN) list.firstElementChild!.remove();
  byId('messages').hidden = false;
}

export function clearMessages(): void {
  byId('message-list').replaceChildren();
  byId('messages').hidden = true;
}

export function showError(error: unknown): void {
  // Leaving a page aborts what it was waiting for.
  if ((error as Error).name !== 'AbortError') showMessage((error as Error).message);
}
