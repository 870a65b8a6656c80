export const elements = {
  close: document.getElementById('close'),
  css: document.getElementById('css'),
  open: document.getElementById('open'),
  panel: document.getElementById('panel'),
  preview: document.getElementById('preview'),
  sliders: [...document.querySelectorAll('input[type="range"]')],
};
