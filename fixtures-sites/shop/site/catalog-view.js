import { create, money } from './dom.js';
import { elements } from './elements.js';
import { productCard } from './product-card.js';

export function showProducts(products, query) {
  const found = products.length === 1 ? '1 product' : `${products.length} products`;
  elements.search.value = query;
  elements.summary.textContent = query ? `${found} for “${query}”` : found;
  elements.products.replaceChildren(...products.map(productCard));
}

export function showDetail(product) {
  elements.detail.replaceChildren(
    create('h2', {}, product.name),
    create('p', {}, product.description),
    create('p', {}, `${money(product.price)} · ${product.stock} in stock`),
  );
  elements.detail.hidden = false;
}
