import { alphaOf } from './visibility.js';

const COLOUR = [
  'background-color',
  'background-image',
  'border-top-color',
  'box-shadow',
  'filter',
  'opacity',
  'color',
  'fill',
  'stroke',
];
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map(
  (corner) => `border-${corner}-radius`,
);
const SHAPE = [
  ...CORNERS,
  'transform',
  'scale',
  'rotate',
  'translate',
  'clip-path',
  'font-size',
  'font-weight',
  'font-family',
  'text-decoration-line',
  'border-top-width',
];
/** Read as written, not as laid out, so that a box which only makes room for text has not changed. */
const PLACE = ['width', 'height', 'left', 'top', 'padding-top'];
const MEDIA = new Set([
  'img',
  'svg',
  'canvas',
  'video',
  'progress',
  'meter',
  'path',
  'rect',
  'circle',
  'polygon',
  'polyline',
  'line',
]);
const CONTROL = 'button, a, input, select, textarea, label, summary, [role=button], [role=tab]';

export const PROPERTIES = { colour: COLOUR, shape: [...SHAPE, ...PLACE] };

/** How one visible element looks. */
export interface Box {
  style: Record<string, string>;
  /** What it pictures: an image's source, a path, a tick. */
  picture: string;
  motion: string;
  width: number;
  height: number;
  /** It draws something of its own, apart from text. */
  painted: boolean;
  hasText: boolean;
  control: boolean;
  fixed: boolean;
}

/** An animation that is held just short of its end is a hair off its final values. */
function rounded(value: string): string {
  const text = value.replace(/-?\d+\.\d+(e-?\d+)?|-?\de-\d+/g, (number) =>
    String(Math.round(Number(number) * 100) / 100 + 0),
  );
  return text === 'matrix(1, 0, 0, 1, 0, 0)' ? 'none' : text;
}

function pictureOf(element: Element): string {
  const { src, checked, value } = element as Partial<HTMLInputElement>;
  if (element.localName === 'input') return String(checked);
  if (element.localName === 'progress' || element.localName === 'meter') return String(value);
  return src ?? element.getAttribute('d') ?? element.getAttribute('points') ?? '';
}

export function describeBox(
  element: Element,
  computed: CSSStyleDeclaration,
  rect: DOMRect,
  fixed: boolean,
): Box {
  const style: Record<string, string> = {};
  for (const property of [...COLOUR, ...SHAPE])
    style[property] = rounded(computed.getPropertyValue(property));
  // Firefox lacks the typed style map.
  const written = 'computedStyleMap' in element ? element.computedStyleMap() : undefined;
  for (const property of PLACE) style[property] = rounded(written?.get(property)?.toString() ?? '');

  // A full turn ends where it began, and is seen only as motion.
  const turns =
    computed.transitionDuration === '0s'
      ? ''
      : (/rotate\(\d+/.exec(written?.get('transform')?.toString() ?? '')?.[0] ?? '');
  return {
    style,
    picture: pictureOf(element),
    motion: computed.animationName + turns,
    width: rect.width,
    height: rect.height,
    painted:
      MEDIA.has(element.localName) ||
      alphaOf(computed.backgroundColor) > 0 ||
      computed.backgroundImage !== 'none' ||
      computed.borderTopWidth !== '0px',
    hasText: false,
    control: Element.prototype.closest.call(element, CONTROL) !== null,
    fixed,
  };
}
