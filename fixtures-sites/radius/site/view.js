import { elements } from './elements.js';
import { shorthand } from './shape.js';

export function showShape(corners) {
  for (const slider of elements.sliders) slider.value = corners[slider.name];
  elements.preview.style.borderRadius = shorthand(corners);
  elements.css.textContent = `border-radius: ${shorthand(corners)};`;
}
