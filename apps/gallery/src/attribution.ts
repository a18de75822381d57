import { byId, create } from './dom.ts';

/** A credit is HTML from a server, so only its text and its web links are kept. */
export function showAttribution(credits: string[]): void {
  const { body } = new DOMParser().parseFromString(credits.join(' · '), 'text/html');
  const parts = [...body.childNodes].map((node) => {
    const textContent = node.textContent ?? '';
    if (!(node instanceof HTMLAnchorElement && /^https?:/.test(node.href))) return textContent;
    return create('a', { href: node.href, target: '_blank', textContent });
  });
  byId('attribution').replaceChildren(...parts);
}
