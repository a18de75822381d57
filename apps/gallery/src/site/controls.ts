import { recall, remember } from './address.ts';
import { create } from './dom.ts';
import { clearMessages, showError } from './messages.ts';

type Apply<Value> = (value: Value) => unknown;
type Field = HTMLInputElement | HTMLTextAreaElement;

interface Range {
  min: number;
  max: number;
  step?: number;
  value: number;
  unit?: string;
}

const keyOf = (label: string): string => label.toLowerCase().replaceAll(/\W+/g, '-');

/** Shows what `work` throws or rejects with. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    showError(error);
  }
}

/**
 * A page's controls. Each starts from the address or else from its default, applies that value at
 * once, and keeps the address up to date.
 */
export class Controls {
  readonly #root: HTMLElement;

  constructor(parent: HTMLElement) {
    // A page that is slow to leave then adds to an element that has gone.
    this.#root = parent.appendChild(create('div'));
  }

  add<Child extends HTMLElement>(element: Child): Child {
    return this.#root.appendChild(element);
  }

  slider(label: string, { min, max, step, value, unit = '' }: Range, apply: Apply<number>): void {
    const limits = { min: `${min}`, max: `${max}`, step: `${step ?? (max - min) / 100}` };
    const input = create('input', { type: 'range', ...limits });
    const reading = create('span', { className: 'reading', ariaHidden: 'true' });
    this.add(create('label', { className: 'slider' }, label, input, reading));
    this.#bind(label, input, `${value}`, 'input', () => {
      reading.textContent = `${input.value}${unit}`;
      input.style.setProperty('--share', `${(input.valueAsNumber - min) / (max - min)}`);
      return apply(input.valueAsNumber);
    });
  }

  toggle(label: string, isOn: boolean, apply: Apply<boolean>): void {
    const input = create('input', { type: 'checkbox', role: 'switch' });
    const shared = recall(keyOf(label));
    input.checked = shared ? shared === 'on' : isOn;
    input.onchange = () => {
      remember(keyOf(label), input.checked ? 'on' : 'off');
      void attempt(() => apply(input.checked));
    };
    this.add(create('label', { className: 'row' }, label, input));
    void attempt(() => apply(input.checked));
  }

  /** The first option is the default. */
  choice<Value>(label: string, options: Record<string, Value>, apply: Apply<Value>): void {
    const key = keyOf(label);
    const names = Object.keys(options);
    const first = names.find((name) => keyOf(name) === recall(key)) ?? names[0];
    const segments = names.map((name) => {
      const input = create('input', { type: 'radio', name: key, checked: name === first });
      input.onchange = () => {
        remember(key, keyOf(name));
        void attempt(() => apply(options[name]));
      };
      return create('label', {}, input, name);
    });
    this.add(
      create('div', { className: 'segments', role: 'radiogroup', ariaLabel: label }, ...segments),
    );
    void attempt(() => apply(options[first]));
  }

  color(label: string, value: string, apply: Apply<string>): void {
    const input = create('input', { type: 'color' });
    this.add(create('label', { className: 'row' }, label, input));
    this.#bind(label, input, value, 'input', () => apply(input.value));
  }

  /** Applies on Enter, or on leaving the field. */
  url(label: string, placeholder: string, apply: Apply<string>): void {
    const input = create('input', { type: 'url', placeholder });
    this.add(create('label', { className: 'field' }, label, input));
    this.#bind(label, input, '', 'change', () => apply(input.value.trim()));
  }

  /** An editor that applies after a pause in the typing. */
  code(label: string, text: string, apply: Apply<string>): void {
    const editor = create('textarea', { ariaLabel: label, spellcheck: false, wrap: 'off' });
    let timer: ReturnType<typeof setTimeout>;
    editor.oninput = () => {
      clearTimeout(timer);
      timer = setTimeout(() => editor.isConnected && editor.dispatchEvent(new Event('pause')), 600);
    };
    this.add(create('details', { name: 'editor' }, create('summary', {}, label), editor));
    this.#bind(label, editor, text.trim(), 'pause', () => apply(editor.value));
  }

  /** A row of buttons. Each is off until its action has finished. */
  buttons(actions: Record<string, () => unknown>): void {
    const buttons = Object.entries(actions).map(([label, act]) => {
      const button = create('button', { type: 'button' }, label);
      button.onclick = async () => {
        if (button.ariaDisabled) return;
        button.ariaDisabled = 'true';
        await attempt(act);
        button.ariaDisabled = null;
      };
      return button;
    });
    this.add(create('div', { className: 'buttons' }, ...buttons));
  }

  /** Takes a file that is chosen here, or dropped anywhere on the page. */
  file(label: string, accept: string, apply: Apply<File>): void {
    const input = create('input', { type: 'file', accept });
    const zone = this.add(create('label', { className: 'drop' }, input, label));
    const take = (file: File | undefined): void => {
      clearMessages();
      if (file) void attempt(() => apply(file));
      input.value = '';
    };
    input.onchange = () => take(input.files![0]);
    document.body.ondragover = (event) => {
      if (zone.isConnected) event.preventDefault();
    };
    document.body.ondrop = (event) => {
      if (!zone.isConnected) return;
      event.preventDefault();
      take(event.dataTransfer?.files[0]);
    };
  }

  /** A line of text, and the function that changes it. */
  note(text = ''): (text: string) => void {
    const line = this.add(create('output', {}, text));
    return (next) => (line.textContent = next);
  }

  /** A strip of colours with marks spread beneath it, and the function that fills it. */
  legend(): (colors: string[], marks?: string[]) => void {
    const [strip, scale] = [create('div'), create('div')];
    this.add(create('div', { className: 'legend' }, strip, scale));
    return (colors, marks = []) => {
      strip.style.background = `linear-gradient(to right, ${colors.join()})`;
      scale.replaceChildren(...marks.map((mark) => create('span', {}, mark)));
    };
  }

  #bind(label: string, field: Field, value: string, event: string, apply: () => unknown): void {
    field.value = recall(keyOf(label)) ?? value;
    field.addEventListener(event, () => {
      clearMessages();
      remember(keyOf(label), field.value === value ? undefined : field.value);
      void attempt(apply);
    });
    void attempt(apply);
  }
}
