import { alphaOf, type Region, type Surroundings } from './visibility.js';

const names = (list: string) => list.split(/\s+/);

const COLOUR = names(`background-color background-image border-top-color border-left-color box-shadow filter
  opacity color fill stroke`);
const SHAPE = names(`border-top-left-radius border-top-right-radius border-bottom-right-radius
  border-bottom-left-radius transform scale rotate translate zoom clip-path font-size font-weight font-family
  text-decoration-line border-top-width background-position stroke-dashoffset`);
/** Read as written, not as laid out, so that a box which only makes room for text has not changed. */
const PLACE = names('width height left top right bottom padding-top max-width min-height flex-basis');
const MEDIA = new Set(names('img svg canvas video progress meter path rect circle polygon polyline line'));
const CONTROL = 'button, a, input, select, textarea, label, summary, [role=button], [role=tab]';

export const PROPERTIES = {
  colour: [...COLOUR, 'generated-colour'],
  shape: [...SHAPE, ...PLACE, 'generated-shape'],
};

/** How one visible element looks. */
export interface Box {
  style: Record<string, string>;
  /** What it pictures: an image's source, a path, a tick. */
  picture: string;
  motion: string;
  /** The text of its `::before` and `::after`. */
  generatedText: string;
  width: number;
  height: number;
  region: Region;
  /** It is opaque and placed, so it may lie over other things. */
  covers: boolean;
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
  return text === 'matrix(1, 0, 0, 1, 0, 0)' ? 'none' : text.replace(/rgba\(([^()]*), 1\)/g, 'rgb($1)');
}

function pictureOf(element: Element): string {
  const { src, checked, value } = element as Partial<HTMLInputElement>;
  if (element.localName === 'input') return String(checked);
  if (element.localName === 'progress' || element.localName === 'meter') return String(value);
  return src ?? element.getAttribute('d') ?? element.getAttribute('points') ?? '';
}

function backgroundAlpha({ backgroundColor, backgroundImage, backgroundSize }: CSSStyleDeclaration): number {
  const isGradient = /^(linear|radial)-gradient\(/.test(backgroundImage) && backgroundSize === 'auto';
  const stops = isGradient ? (backgroundImage.match(/\w+\([^()]*\)/g) ?? []).map(alphaOf) : [];
  return Math.max(alphaOf(backgroundColor), stops.length > 0 ? Math.min(...stops) : 0);
}

function generatedParts(element: Element): CSSStyleDeclaration[] {
  const parts = ['::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo));
  return parts.filter((part) => part.content !== 'none' && part.display !== 'none' && part.opacity !== '0');
}

export function describeBox(
  element: Element,
  computed: CSSStyleDeclaration,
  rect: DOMRect,
  { fixed, opacity }: Surroundings,
): Box {
  const style: Record<string, string> = {};
  for (const property of [...COLOUR, ...SHAPE])
    style[property] = rounded(computed.getPropertyValue(property));
  // Firefox lacks the typed style map.
  const written = 'computedStyleMap' in element ? element.computedStyleMap() : undefined;
  for (const property of PLACE) style[property] = rounded(written?.get(property)?.toString() ?? '');
  // Pages also draw with `::before` and `::after`.
  const generated = generatedParts(element);
  style['generated-colour'] = generated
    .map((part) => part.backgroundColor + part.backgroundImage + rounded(part.opacity))
    .join();
  style['generated-shape'] = generated.map((part) => rounded(part.transform + part.borderRadius)).join();

  // A full turn ends where it began, and is seen only as motion.
  const turns =
    computed.transitionDuration === '0s'
      ? ''
      : (/rotate\(\d+/.exec(written?.get('transform')?.toString() ?? '')?.[0] ?? '');
  return {
    style,
    picture: pictureOf(element),
    generatedText: generated.map(({ content }) => /^"(.*)"$/.exec(content)?.[1] ?? '').join(' '),
    motion: computed.animationName + turns,
    width: rect.width,
    height: rect.height,
    region: rect,
    covers: computed.position !== 'static' && opacity * backgroundAlpha(computed) > 0.95,
    painted:
      MEDIA.has(element.localName) ||
      alphaOf(computed.backgroundColor) > 0 ||
      computed.backgroundImage !== 'none' ||
      generated.length > 0 ||
      computed.borderTopWidth !== '0px',
    hasText: false,
    control: Element.prototype.closest.call(element, CONTROL) !== null,
    fixed,
  };
}
