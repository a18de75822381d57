import type { Random } from '../random.ts';

// Trees, animals, weather and trades: no name here is a person's.
const STEMS = `Lärchen Zirben Erlen Eschen Ulmen Weiden Föhren Ahorn Holler Enzian Gams Dohlen
  Luchs Murmel Reiher Otter Firn Nebel Morgen Abend Mittags Sonnen Schatten Wetter Kiesel Schiefer
  Kupfer Salz Mühl Gerber Färber Seiler Flößer Glocken Brunnen Korn`.split(/\s+/);

const ENDINGS = {
  peak: ['spitze', 'horn', 'kogel', 'wand', 'kopf', 'joch'],
  stream: ['bach'],
  street: ['gasse', 'weg', 'zeile', 'steig'],
  road: ['straße', 'allee'],
};

export const inventName = (random: Random, kind: keyof typeof ENDINGS): string =>
  random.pick(STEMS) + random.pick(ENDINGS[kind]);
