import { NewTodo } from './new-todo.jsx';
import { setDone } from './store.js';

function Todo({ todo }) {
  return (
    <li className={todo.done ? 'done' : 'open'}>
      <label>
        <input type="checkbox" checked={todo.done} onChange={() => setDone(todo.id, !todo.done)} />
        {todo.title}
      </label>
      <small>{todo.priority}</small>
    </li>
  );
}

export function TodoList({ todos }) {
  return (
    <main>
      <h1>Daybook</h1>
      <NewTodo hint="What needs doing?" />
      <ul>
        {todos.map((todo) => (
          <Todo key={todo.id} todo={todo} />
        ))}
      </ul>
      <footer>{todos.filter((todo) => !todo.done).length} left to do</footer>
    </main>
  );
}
