import { parse, render } from 'sugar-high/core';
import * as typescript from 'sugar-high/lang/typescript';
import type { Page } from '../page-list.ts';
import { byId } from './dom.ts';

const SOURCES = import.meta.glob<string>('../pages/*.ts', {
  eager: true,
  query: '?raw',
  import: 'default',
});

/** Shows the text of the module that the page runs. */
export function showSource({ id }: Page): void {
  byId('code').innerHTML = render(parse(SOURCES[`../pages/${id}.ts`].trimEnd(), typescript));
}
