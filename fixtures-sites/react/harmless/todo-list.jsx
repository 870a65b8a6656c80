import { NewTodo } from './new-todo.jsx';
import { setDone } from './store.js';

function Lane({ heading, cards }) {
  return (
    <section className="lane">
      <h2>
        {heading} · {cards.length}
      </h2>
      {cards.map(({ id, title, priority, done }) => (
        <article key={id} className="note">
          <b>{title}</b>
          <span className="tag">{priority}</span>
          <button onClick={() => setDone(id, !done)}>{done ? 'Reopen' : 'Finish'}</button>
        </article>
      ))}
    </section>
  );
}

export function TodoList({ todos }) {
  return (
    <div className="board">
      <h1>Daybook Board</h1>
      <NewTodo hint="Write a card and press Enter" />
      <Lane heading="Up next" cards={todos.filter((todo) => !todo.done)} />
      <Lane heading="Finished" cards={todos.filter((todo) => todo.done)} />
    </div>
  );
}
