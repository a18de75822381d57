const adopted = new WeakMap<Node, Set<string>>();

/**
 * Gives the rules to the document or shadow root of an element, once. A constructed sheet passes
 * a strict Content Security Policy, but comes after the page's own. So each selector gets the
 * weight of two tag names: it beats a reset, and loses to any rule that names a class.
 */
export function adoptStyles(element: Element, css: string): void {
  const page = element.ownerDocument;
  const root = element.isConnected ? (element.getRootNode() as Document | ShadowRoot) : page;
  const known = adopted.get(root) ?? new Set();
  if (known.has(css)) return;
  adopted.set(root, known.add(css));
  const sheet = new page.defaultView!.CSSStyleSheet();
  const selector = /(?<=[{},]\s*|^\s*)(\.[a-z][^{},]*?)(::[\w-]+)?(?=\s*[,{])/g;
  sheet.replaceSync(css.replace(selector, ':where($1):not(x x)$2'));
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
