import type { Entry, Picture } from '../../records/report.js';
import type { Markup } from '../markup.js';
import { markup } from '../markup.js';

const PICTURE_URL = /^data:image\/(png|jpeg|webp|gif);base64,/;

/** Keeps an outline off the text that it marks. */
const MARGIN = 6;

function marks({ width, height, outlines }: Picture): Markup | null {
  const places = outlines.map(
    (box) =>
      markup`x="${box.x - MARGIN}" y="${box.y - MARGIN}" width="${box.width + 2 * MARGIN}" height="${box.height + 2 * MARGIN}" rx="6"`,
  );
  if (places.length === 0) return null;
  // The focus goes to the first outline when the picture is enlarged, which scrolls a small screen to it.
  const focus = markup`<rect class="focus" tabindex="-1" autofocus role="img" aria-label="The change" ${places[0]}/>`;
  return markup`<svg viewBox="0 0 ${width} ${height}">${places.map((place) => markup`<rect ${place}/>`)}${focus}</svg>`;
}

/** The picture is itself the dialog, which the style shows in place while it is closed, so its data is held once. */
function figure(id: string, caption: string, picture: Picture): Markup {
  return markup`<figure><figcaption>${caption}</figcaption><div class="picture">
<button class="enlarge" commandfor="${id}" command="show-modal" aria-label="Enlarge: ${caption}"><span>Enlarge</span></button>
<dialog id="${id}" closedby="any" aria-label="${caption}"><div class="bar">${caption}<button commandfor="${id}" command="close">Close</button></div>
<div class="pane"><div class="frame"><img src="${picture.url}" alt="${caption}">${marks(picture)}</div></div></dialog></div></figure>`;
}

/** The pictures that a file already shows. */
export type ShownPictures = Set<string>;

/**
 * The old build beside the new one, or else the new one before and after the call. `id` is unique in the file.
 * Pictures that an earlier change has too, with the same outlines, are folded away.
 */
export function picturePair(
  pictures: NonNullable<Entry['pictures']>,
  id: string,
  shown: ShownPictures,
): Markup | null {
  const { old, new: now } = pictures;
  const pair = old?.after
    ? { 'Old build, after the call': old.after, 'New build, after the call': now.after }
    : { 'New build, before the call': now.before, 'New build, after the call': now.after };
  const key = JSON.stringify(pair);
  const isRepeat = shown.has(key);
  shown.add(key);
  const figures = Object.entries(pair).flatMap(([caption, picture], index) =>
    picture && PICTURE_URL.test(picture.url) ? [figure(`${id}-picture-${index}`, caption, picture)] : [],
  );
  if (figures.length === 0) return null;
  const legend = Object.values(pair).some((picture) => picture?.outlines.length)
    ? 'The outlines mark the values that this change is about.'
    : 'No value of this change is in view.';
  const hint = !old && markup` To see the old build too, add <code>--against &lt;its URL&gt;</code>.`;
  const both = markup`<div class="pictures">${figures}</div><p class="quiet">${legend}${hint}</p>`;
  return isRepeat
    ? markup`<details><summary>Pictures, as for an earlier change</summary>${both}</details>`
    : both;
}
