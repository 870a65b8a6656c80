/** Search results are read from the page, so that an agent and a person get the same ones. */
export function readCard(card) {
  return {
    id: card.querySelector('button').value,
    name: card.querySelector('h3').textContent,
    price: Number(card.querySelector('.price').textContent.replace('$', '')),
    inStock: !card.querySelector('button').disabled,
  };
}
