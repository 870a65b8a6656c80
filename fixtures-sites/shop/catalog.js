export const PRODUCTS = [
  ['kettle-1', 'Gooseneck Kettle', 'kettles', 49, 12, '🫖', 'Brushed steel, with a slow and steady pour.'],
  ['kettle-2', 'Copper Stovetop Kettle', 'kettles', 74.5, 4, '🫖', 'Hammered by hand. Whistles softly.'],
  ['mug-2', 'Stoneware Mug', 'mugs', 18, 25, '☕', 'A heavy mug with a speckled glaze.'],
  ['mug-1', 'Enamel Mug', 'mugs', 12.5, 40, '☕', 'Light enough for the trail.'],
  ['mug-3', 'Travel Mug', 'mugs', 26, 0, '🥤', 'Keeps its heat for six hours.'],
  ['tea-1', 'Sencha Green Tea', 'tea', 9.75, 60, '🍵', 'Grassy and sweet, from the spring harvest.'],
  ['tea-2', 'Smoked Black Tea', 'tea', 11, 35, '🍂', 'Dried over pine wood.'],
  ['tea-3', 'Camomile Tea', 'tea', 7.25, 50, '🌼', 'Whole flowers, and no caffeine.'],
].map(([id, name, category, price, stock, picture, description]) => {
  return { id, name, category, price, stock, picture, description };
});

const ORDERINGS = {
  'price-asc': (a, b) => a.price - b.price,
  'price-desc': (a, b) => b.price - a.price,
  name: (a, b) => a.name.localeCompare(b.name),
};

export function searchCatalog({ q = '', category, sort }) {
  const words = q.toLowerCase().split(/\s+/);
  const found = PRODUCTS.filter((product) => !category || product.category === category).filter((product) =>
    words.every((word) => `${product.name} ${product.category}`.toLowerCase().includes(word)),
  );
  return Object.hasOwn(ORDERINGS, sort) ? found.toSorted(ORDERINGS[sort]) : found;
}
