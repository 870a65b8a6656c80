import { elements } from './elements.js';
import { loadShape, saveShape } from './shape.js';
import { setBorderRadius } from './tool.js';
import { showShape } from './view.js';

let registration;

function setPanelOpen(isOpen) {
  elements.panel.hidden = !isOpen;
  elements.open.hidden = isOpen;
  registration?.abort();
  registration = new AbortController();
  if (isOpen) void document.modelContext?.registerTool(setBorderRadius, { signal: registration.signal });
}

elements.open.addEventListener('click', () => setPanelOpen(true));
elements.close.addEventListener('click', () => setPanelOpen(false));
elements.panel.addEventListener('input', () => {
  const corners = Object.fromEntries(elements.sliders.map((slider) => [slider.name, slider.valueAsNumber]));
  showShape(corners);
  saveShape(corners);
});

showShape(loadShape());
setPanelOpen(true);
