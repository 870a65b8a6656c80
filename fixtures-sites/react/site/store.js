const STORAGE_KEY = 'daybook.todos';
const FIRST_TODOS = [
  { id: 'welcome-1', title: 'Water the ferns', priority: 'normal', done: false },
  { id: 'welcome-2', title: 'Book the dentist', priority: 'high', done: true },
];

const listeners = new Set();
let todos = JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? FIRST_TODOS;

function commit(next) {
  todos = next;
  localStorage.setItem(STORAGE_KEY, JSON.stringify(todos));
  for (const listener of listeners) listener();
}

export const getTodos = () => todos;

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function addTodo(title, priority = 'normal') {
  const todo = { id: crypto.randomUUID(), title, priority, done: false };
  commit([...todos, todo]);
  return todo;
}

export function setDone(id, done) {
  if (!todos.some((todo) => todo.id === id)) throw new Error(`There is no todo with the id "${id}".`);
  commit(todos.map((todo) => (todo.id === id ? { ...todo, done } : todo)));
  return todos.find((todo) => todo.id === id);
}
