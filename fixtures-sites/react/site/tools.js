import { useWebMCP } from '@mcp-b/react-webmcp';
import { addTodo, getTodos, setDone } from './store.js';

const PRIORITIES = ['low', 'normal', 'high'];
const FILTERS = { all: () => true, open: (todo) => !todo.done, done: (todo) => todo.done };
const STATUSES = Object.keys(FILTERS);

// The hook turns a throw into an `isError` result.
function requireOneOf(allowed, value, name) {
  if (!allowed.includes(value)) throw new Error(`${name} must be one of ${allowed.join(', ')}.`);
}

export function useTodoTools() {
  useWebMCP({
    name: 'addTodo',
    description: 'Add a todo to the list. Returns it, with its id.',
    inputSchema: {
      type: 'object',
      properties: {
        title: { type: 'string', minLength: 1, description: 'What has to be done.', examples: ['Buy milk'] },
        priority: { type: 'string', enum: PRIORITIES, default: 'normal', description: 'How urgent it is.' },
      },
      required: ['title'],
    },
    execute({ title, priority = 'normal' }) {
      if (typeof title !== 'string' || title === '') throw new Error('title must be some text.');
      requireOneOf(PRIORITIES, priority, 'priority');
      return addTodo(title, priority);
    },
  });

  useWebMCP({
    name: 'listTodos',
    description: 'List the todos, oldest first.',
    inputSchema: {
      type: 'object',
      properties: {
        status: { type: 'string', enum: STATUSES, default: 'all', description: 'Which todos to list.' },
      },
    },
    annotations: { readOnlyHint: true },
    execute({ status = 'all' }) {
      requireOneOf(STATUSES, status, 'status');
      return { todos: getTodos().filter(FILTERS[status]) };
    },
  });

  useWebMCP({
    name: 'completeTodo',
    description: 'Mark a todo as done. Returns it.',
    inputSchema: {
      type: 'object',
      properties: { id: { type: 'string', description: 'The id of a todo, from addTodo or listTodos.' } },
      required: ['id'],
    },
    execute: ({ id }) => setDone(id, true),
  });
}
