import { elements } from './elements.js';
import { shorthand } from './shape.js';

// The fault: the radius moved to a custom property, and no style rule reads it.
export function showShape(corners) {
  const radius = shorthand(corners);
  for (const slider of elements.sliders) slider.value = corners[slider.name];
  elements.panel.style.setProperty('--radius', radius);
  elements.css.textContent = `border-radius: ${radius};`;
}
