import { elements } from './elements.js';
import { allCorners, saveShape } from './shape.js';
import { showShape } from './view.js';

const LARGEST = 100;
const radius = (description) => ({ type: 'number', minimum: 0, maximum: LARGEST, description });
const isRadius = (value) => typeof value === 'number' && value >= 0 && value <= LARGEST;

export const setBorderRadius = {
  name: 'setBorderRadius',
  description: 'Round the corners of the preview. Returns the CSS declaration.',
  inputSchema: {
    type: 'object',
    properties: {
      topLeft: radius('The top left radius, in pixels.'),
      topRight: radius('The top right radius, in pixels. Follows the top left if left out.'),
      bottomRight: radius('The bottom right radius, in pixels. Follows the top left if left out.'),
      bottomLeft: radius('The bottom left radius, in pixels. Follows the top right if left out.'),
    },
    required: ['topLeft'],
  },
  execute(input) {
    const corners = allCorners(input);
    const wrong = Object.keys(corners).find((corner) => !isRadius(corners[corner]));
    if (wrong) return { error: `${wrong} must be a number from 0 to ${LARGEST}.` };
    showShape(corners);
    saveShape(corners);
    return elements.css.textContent;
  },
};
