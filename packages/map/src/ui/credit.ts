const KEPT = /^(a|b|i|em|strong|small|span|sub|sup)$/;
const DROPPED = /^(script|style|template|noscript|iframe|object|svg|math|textarea|title)$/;

/**
 * A credit is HTML from a server. This builds new nodes from its text, its emphasis and its web
 * and mail links, so that nothing else of it, no attribute or image either, reaches the page.
 */
export function creditNodes(html: string): (Node | string)[] {
  try {
    return copyChildren(new DOMParser().parseFromString(html, 'text/html').body);
  } catch {
    // A page that requires Trusted Types refuses to parse text.
    return [html.replace(/<[^>]*>/g, '').replaceAll('&copy;', '©')];
  }
}

function copyChildren(parent: Node): (Node | string)[] {
  return Array.from(parent.childNodes).flatMap((node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || DROPPED.test(node.localName)) return [];
    const children = copyChildren(node);
    if (!KEPT.test(node.localName)) return children;
    const copy = document.createElement(node.localName);
    if (node instanceof HTMLAnchorElement) {
      if (!/^(https?|mailto):$/.test(node.protocol)) return children;
      Object.assign(copy, { href: node.href, target: '_blank', rel: 'noopener noreferrer' });
    }
    copy.append(...children);
    return copy;
  });
}
