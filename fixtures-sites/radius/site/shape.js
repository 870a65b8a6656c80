const STORAGE_KEY = 'radius:shape';

/** A corner that is left out copies another, as in the CSS shorthand. */
export function allCorners({ topLeft, topRight = topLeft, bottomRight = topLeft, bottomLeft = topRight }) {
  return { topLeft, topRight, bottomRight, bottomLeft };
}

export function shorthand({ topLeft, topRight, bottomRight, bottomLeft }) {
  const radii = [topLeft, topRight, bottomRight, bottomLeft];
  if (bottomLeft === topRight) radii.pop();
  if (radii.length === 3 && bottomRight === topLeft) radii.pop();
  if (radii.length === 2 && topRight === topLeft) radii.pop();
  return radii.map((radius) => `${radius}px`).join(' ');
}

export function loadShape() {
  return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? allCorners({ topLeft: 12 });
}

export function saveShape(corners) {
  localStorage.setItem(STORAGE_KEY, JSON.stringify(corners));
}
