export const elements = Object.fromEntries(
  [...document.querySelectorAll('[data-ui]')].map((element) => [element.dataset.ui, element]),
);
