export default [
  // Breaks that show in declarations.
  {
    name: 'list defaults to open todos',
    label: 'breaking',
    why: 'A call without a status no longer returns finished todos.',
    edits: [
      { file: 'tools.js', find: "default: 'all'", replace: "default: 'open'" },
      { file: 'tools.js', find: "status = 'all'", replace: "status = 'open'" },
    ],
  },

  // Breaks that show in results.
  {
    name: 'title renamed in the store',
    label: 'breaking',
    why: 'The page is right, but results have "text" where they had "title".',
    edits: [
      { file: 'store.js', find: 'title:', replace: 'text:' },
      { file: 'store.js', find: 'randomUUID(), title,', replace: 'randomUUID(), text: title,' },
      { file: 'todo-list.jsx', find: 'todo.title', replace: 'todo.text' },
    ],
  },
  {
    name: 'list read from a stale closure',
    label: 'breaking',
    why: 'listTodos keeps answering with the todos that the page loaded with.',
    edits: [
      { file: 'tools.js', find: 'const PRIORITIES', replace: 'const loaded = getTodos();\nconst PRIORITIES' },
      { file: 'tools.js', find: 'getTodos().filter', replace: 'loaded.filter' },
    ],
  },

  // Breaks that show only in effects.
  {
    name: 'list changed in place',
    label: 'breaking',
    why: 'The memoised list gets the same array, so a new todo is not drawn.',
    edits: [
      { file: 'store.js', find: 'commit([...todos, todo]);', replace: 'todos.push(todo);\ncommit(todos);' },
      {
        file: 'main.jsx',
        find: 'function App() {',
        replace: `import { memo } from 'react';
const List = memo(TodoList);
function App() {`,
      },
      { file: 'main.jsx', find: '<TodoList todos', replace: '<List todos' },
    ],
  },
  {
    name: 'finished todos look open',
    label: 'breaking',
    why: 'Neither the tick, the line nor the count follows completeTodo.',
    edits: [
      { file: 'todo-list.jsx', find: "todo.done ? 'done'", replace: "todo.completed ? 'done'" },
      { file: 'todo-list.jsx', find: 'checked={todo.done}', replace: 'checked={Boolean(todo.completed)}' },
      { file: 'todo-list.jsx', find: '=> !todo.done).length', replace: '=> !todo.completed).length' },
    ],
  },
  {
    name: 'todos no longer saved',
    label: 'breaking',
    why: 'Everything works until the page is loaded again.',
    edits: [
      { file: 'store.js', find: 'localStorage.setItem(STORAGE_KEY, JSON.stringify(todos));', replace: '' },
    ],
  },
  {
    name: 'listing writes over the todos',
    label: 'breaking',
    why: 'A tool marked read-only now stores its list, in another order, in the place of the data.',
    edits: [
      {
        file: 'tools.js',
        find: 'return { todos:',
        replace:
          "localStorage.setItem('daybook.todos', JSON.stringify(getTodos().toReversed()));\nreturn { todos:",
      },
    ],
  },

  // Harmless redesigns.
  {
    name: 'listing saves the filter',
    label: 'harmless',
    why: 'A tool marked read-only keeps a new key in storage, which nothing reads.',
    edits: [
      {
        file: 'tools.js',
        find: 'return { todos:',
        replace: "localStorage.setItem('daybook.filter', status);\nreturn { todos:",
      },
    ],
  },
  {
    name: 'newest todo first',
    label: 'harmless',
    why: 'Only the order on screen changes.',
    edits: [{ file: 'todo-list.jsx', find: 'todos.map(', replace: 'todos.toReversed().map(' }],
  },
  {
    name: 'generated class names and wrappers',
    label: 'harmless',
    why: 'The page looks the same.',
    edits: [
      { file: 'todo-list.jsx', find: "'done' : 'open'", replace: "'css-1x9f2k' : 'css-8hq0zt'" },
      { file: 'style.css', find: '.done', replace: '.css-1x9f2k' },
      { file: 'todo-list.jsx', find: '{todo.title}', replace: '<span><span>{todo.title}</span></span>' },
    ],
  },
  {
    name: 'priorities in capitals',
    label: 'harmless',
    why: 'The same word, as a tag.',
    edits: [{ file: 'todo-list.jsx', find: '{todo.priority}', replace: '{todo.priority.toUpperCase()}' }],
  },
  {
    name: 'saving debounced',
    label: 'harmless',
    why: 'The write still happens, 200 ms later.',
    edits: [
      {
        file: 'store.js',
        find: 'localStorage.setItem(STORAGE_KEY, JSON.stringify(todos));',
        replace: 'setTimeout(() => localStorage.setItem(STORAGE_KEY, JSON.stringify(todos)), 200);',
      },
    ],
  },
  {
    name: 'todos gain a timestamp',
    label: 'harmless',
    why: 'A result field is added, with a fresh value on each run.',
    edits: [
      {
        file: 'store.js',
        find: 'priority, done: false };',
        replace: 'priority, done: false, createdAt: new Date().toISOString() };',
      },
    ],
  },
  {
    name: 'urgent priority added',
    label: 'harmless',
    why: 'The old options all remain.',
    edits: [{ file: 'tools.js', find: "'normal', 'high']", replace: "'normal', 'high', 'urgent']" }],
  },
  {
    name: 'app mounted in a shadow root',
    label: 'harmless',
    why: 'The same list, as a widget.',
    edits: [
      {
        file: 'main.jsx',
        find: "createRoot(document.getElementById('root')).render(<App />);",
        replace: `const shadow = document.getElementById('root').attachShadow({ mode: 'open' });
createRoot(shadow).render(<><link rel="stylesheet" href="style.css" /><App /></>);`,
      },
    ],
  },
];
