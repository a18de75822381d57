export interface Subscription {
  unsubscribe(): void;
}

export type Listener<Event> = (event: Event) => unknown;

export type EventOf<Target, Details, Type extends keyof Details> = Details[Type] & {
  type: Type;
  target: Target;
};

/** Events by name. `Details` maps each name to what its event carries beside `type` and `target`. */
export class Evented<Details = Record<string, object>> {
  readonly #listeners = new Map<PropertyKey, Map<Listener<never>, { once: boolean }>>();

  on<Type extends keyof Details>(
    type: Type,
    listener: Listener<EventOf<this, Details, Type>>,
  ): Subscription {
    this.#add(type, listener, false);
    return { unsubscribe: () => void this.off(type, listener) };
  }

  /** With no listener, gives a promise of the next such event. */
  once<Type extends keyof Details>(type: Type): Promise<EventOf<this, Details, Type>>;
  once<Type extends keyof Details>(
    type: Type,
    listener: Listener<EventOf<this, Details, Type>>,
  ): this;
  once(type: keyof Details, listener?: Listener<never>): this | Promise<unknown> {
    if (!listener) return new Promise((resolve) => this.#add(type, resolve, true));
    this.#add(type, listener, true);
    return this;
  }

  off<Type extends keyof Details>(
    type: Type,
    listener: Listener<EventOf<this, Details, Type>>,
  ): this {
    this.#listeners.get(type)?.delete(listener);
    return this;
  }

  listens(type: keyof Details): boolean {
    return Boolean(this.#listeners.get(type)?.size);
  }

  /** Takes a name and details, or an event that has its `type`. */
  fire<Type extends keyof Details>(type: Type | { type: Type }, details?: Details[Type]): this {
    const event = typeof type === 'object' ? type : { ...details, type };
    const listeners = this.#listeners.get(event.type);
    if (!listeners?.size) {
      if (event.type === 'error' && 'error' in event) console.error(event.error);
      return this;
    }
    Object.assign(event, { target: this });
    // A copy, so that a listener added by another waits for the next event.
    for (const [listener, { once }] of Array.from(listeners)) {
      if (once) listeners.delete(listener);
      listener.call(this, event as never);
    }
    return this;
  }

  #add(type: PropertyKey, listener: Listener<never>, once: boolean): void {
    const listeners = this.#listeners.get(type) ?? new Map();
    this.#listeners.set(type, listeners.set(listener, { once }));
  }
}
