export const elements = {
  close: document.querySelector('.dismiss'),
  css: document.querySelector('.snippet'),
  open: document.querySelector('.launch'),
  panel: document.querySelector('.studio'),
  preview: document.querySelector('.swatch'),
  sliders: [...document.querySelector('.dials').elements],
};
