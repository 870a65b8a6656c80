export function readCard(row) {
  const { value: id, disabled } = row.querySelector('button');
  const name = row.querySelector('.row__title').textContent;
  return { id, name, price: Number(row.querySelector('data').value), inStock: !disabled };
}
