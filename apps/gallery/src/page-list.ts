import type { Views } from './data/scenes.ts';

export interface Page {
  /** Names its module in `pages/`, and its picture in `pictures/`. */
  id: string;
  title: string;
  summary: string;
  view: keyof Views;
  /** Mean solar time at the view's centre. */
  time: string;
  /** Whether it has the sun and navigation controls. True by default. */
  hasClock?: boolean;
  /** Whether its style must keep to what MapLibre reads. */
  isPortable?: boolean;
}

const page = (
  id: string,
  view: Page['view'],
  time: string,
  title: string,
  summary: string,
): Page => ({ id, view, time: `2027-${time}`, title, summary });

/** The first is the front page. */
export const PAGES: Page[] = [
  page(
    'valley',
    'valley',
    '10-04T16:54',
    'Any map, lit by the real sun',
    'A MapLibre style on terrain. Drag the slider through the day.',
  ),
  page(
    'day-cycle',
    'lake',
    '08-10T05:25',
    'Day cycle',
    'A curve turns the height of the sun into light. Take a built-in one, or colour your own.',
  ),
  page(
    'mountain-shadows',
    'range',
    '12-21T15:10',
    'Mountain shadows',
    'Every ridge casts, in view or not. In December the valley loses the sun hours before its peaks do.',
  ),
  {
    ...page(
      'sun-hours',
      'range',
      '12-21T12:00',
      'Sun hours',
      'The hours of direct sun that the ground gets, past mountains and buildings.',
    ),
    hasClock: false,
  },
  page(
    'sunny-spot',
    'square',
    '04-10T15:20',
    'When is this spot sunny?',
    'Click the map or drag the pin, and see that place’s sun through the year.',
  ),
  page(
    'buildings',
    'square',
    '09-24T16:00',
    'Buildings',
    'Extrusions take roofs, shade the streets and each other, and stand on the slope.',
  ),
  page(
    'bridges',
    'viaduct',
    '09-24T14:30',
    'Bridges',
    'One layout property lifts a road from the terrain, and carries it from end to end.',
  ),
  page(
    'sky',
    'lake',
    '09-17T06:00',
    'Sky and fog',
    'A scattering sky, fog that fills the valley, the moon in its phase and the day’s path of the sun.',
  ),
  page(
    'shaders',
    'range',
    '01-20T15:30',
    'Custom shaders',
    'The sky, the fog and the terrain each take a few lines of GLSL. Edit them as they run.',
  ),
  page(
    'contours',
    'slope',
    '06-21T15:30',
    'Contours',
    'Traced from the terrain’s own tiles, then drawn and labelled like any other line. They thin out below zoom 14.',
  ),
  page(
    'panorama',
    'summit',
    '10-10T07:20',
    'Peak panorama',
    'Stand on a summit and drag to look around. Peaks in sight are named on leader lines.',
  ),
  page(
    'flatten',
    'range',
    '09-24T16:30',
    '2D and 3D',
    'The terrain eases down to a plane and back. Its light and its shadows stay.',
  ),
  page(
    'globe',
    'street',
    '09-24T17:19',
    'From orbit to the street',
    'One flyTo from the whole earth, across the edge of the night, into a town at sunset.',
  ),
  page(
    'your-data',
    'range',
    '08-21T17:30',
    'Your own data',
    'Light your own style, or lay a GeoJSON file on the map. The file never leaves this browser.',
  ),
  {
    ...page(
      'compare',
      'valley',
      '09-24T16:00',
      'Beside MapLibre',
      'Both engines fly one path on your GPU, in turn, with the same style and tiles.',
    ),
    hasClock: false,
    isPortable: true,
  },
];
