import { addTodo } from './store.js';

function addOnEnter({ key, target }) {
  if (key !== 'Enter' || !target.value) return;
  addTodo(target.value);
  target.value = '';
}

export function NewTodo({ hint }) {
  return <input type="text" aria-label="New todo" placeholder={hint} onKeyDown={addOnEnter} />;
}
