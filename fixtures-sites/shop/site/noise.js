// What a real shop does whether or not a tool is called.
import { elements } from './elements.js';

const OFFERS = ['Free delivery on every order', 'The spring harvest is here', 'Returns are free for 30 days'];

function repeat(milliseconds, task) {
  task();
  setInterval(() => task(), milliseconds);
}

export function startNoise() {
  let slide = 0;
  repeat(1000, () => {
    elements.clock.textContent = new Date().toLocaleTimeString('en-GB');
  });
  repeat(1700, () => {
    elements.carousel.textContent = OFFERS[slide++ % OFFERS.length];
  });
  repeat(1300, () => {
    navigator.sendBeacon('/api/analytics', JSON.stringify({ event: 'heartbeat', at: Date.now() }));
  });
}
