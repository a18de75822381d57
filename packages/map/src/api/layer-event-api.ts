import type { MapGeoJSONFeature } from '../query/found-feature.ts';
import type { EventOf, Listener, Subscription } from './evented.ts';
import type { MapEventDetails, PointerEvents } from './map-events.ts';
import { SunlightApi } from './sunlight-api.ts';

type Layers = string | readonly string[];

/** What the events of a layer carry. Those of leaving it have no features. */
export type LayerEventDetails = {
  [Type in keyof PointerEvents]: PointerEvents[Type] & { features?: MapGeoJSONFeature[] };
};

type Of<Target, Type extends keyof MapEventDetails> = EventOf<Target, MapEventDetails, Type>;
type OfLayer<Target, Type extends keyof PointerEvents> = EventOf<Target, LayerEventDetails, Type>;
type AnyListener = Listener<never>;

interface Scoped extends Subscription {
  key: string;
  listener: AnyListener;
}

const keyOf = (type: string, layers: Layers): string =>
  JSON.stringify([type, [layers].flat().sort()]);
const isLayers = (value: unknown): value is Layers =>
  typeof value === 'string' || Array.isArray(value);

/** The part of `Map` that scopes pointer events to the features of layers. */
export abstract class LayerEventApi extends SunlightApi {
  readonly #scoped = new Set<Scoped>();

  override on<Type extends keyof PointerEvents>(
    type: Type,
    layers: Layers,
    listener: Listener<OfLayer<this, Type>>,
  ): Subscription;
  override on<Type extends keyof MapEventDetails>(
    type: Type,
    listener: Listener<Of<this, Type>>,
  ): Subscription;
  override on(type: 'click', layers: Layers | AnyListener, listener?: AnyListener): Subscription {
    return isLayers(layers)
      ? this.#scope(type, layers, listener!, false)
      : super.on(type, layers as () => void);
  }

  override once<Type extends keyof PointerEvents>(
    type: Type,
    layers: Layers,
  ): Promise<OfLayer<this, Type>>;
  override once<Type extends keyof PointerEvents>(
    type: Type,
    layers: Layers,
    listener: Listener<OfLayer<this, Type>>,
  ): this;
  override once<Type extends keyof MapEventDetails>(type: Type): Promise<Of<this, Type>>;
  override once<Type extends keyof MapEventDetails>(
    type: Type,
    listener: Listener<Of<this, Type>>,
  ): this;
  override once(
    type: 'click',
    layers?: Layers | AnyListener,
    listener?: AnyListener,
  ): this | Promise<unknown> {
    if (!isLayers(layers)) return super.once(type, layers as () => void);
    if (!listener) return new Promise((resolve) => this.#scope(type, layers, resolve, true));
    this.#scope(type, layers, listener, true);
    return this;
  }

  override off<Type extends keyof PointerEvents>(
    type: Type,
    layers: Layers,
    listener: Listener<OfLayer<this, Type>>,
  ): this;
  override off<Type extends keyof MapEventDetails>(
    type: Type,
    listener: Listener<Of<this, Type>>,
  ): this;
  override off(type: 'click', layers: Layers | AnyListener, listener?: AnyListener): this {
    if (!isLayers(layers)) return super.off(type, layers as () => void);
    const key = keyOf(type, layers);
    for (const each of this.#scoped)
      if (each.key === key && each.listener === listener) each.unsubscribe();
    return this;
  }

  #scope(
    type: keyof PointerEvents,
    layers: Layers,
    listener: AnyListener,
    once: boolean,
  ): Subscription {
    const isEnter = type === 'mouseenter' || type === 'mouseover';
    const isLeave = type === 'mouseleave' || type === 'mouseout';
    let wasOver = false;
    const handle = (event: LayerEventDetails[keyof PointerEvents]): void => {
      const present = [layers].flat().filter((id) => this.getLayer(id));
      const isOnMap = event.type !== 'mouseout' && present.length > 0;
      const features = isOnMap ? this.queryRenderedFeatures(event.point, { layers: present }) : [];
      const isOver = features.length > 0;
      const applies = isLeave ? wasOver && !isOver : isOver && !(isEnter && wasOver);
      wasOver = isOver;
      if (!applies) return;
      if (once) scoped.unsubscribe();
      // A copy, which the listener may keep.
      const own = Object.assign(
        Object.create(Object.getPrototypeOf(event)),
        event,
        { type },
        isOver && { features },
      );
      listener.call(this, own as never);
      if (own.defaultPrevented) event.preventDefault();
    };
    const sources = isEnter || isLeave ? (['mousemove', 'mouseout'] as const) : [type];
    const subscriptions = sources.map((source) => super.on(source, handle));
    const scoped: Scoped = {
      key: keyOf(type, layers),
      listener,
      unsubscribe: () => {
        this.#scoped.delete(scoped);
        for (const subscription of subscriptions) subscription.unsubscribe();
      },
    };
    this.#scoped.add(scoped);
    return scoped;
  }
}
