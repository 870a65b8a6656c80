import { fail } from '@sveltejs/kit';

const answer = () => (process.env.FAULT === 'refusal' ? fail(403, { full: true }) : { done: true });

export const load = () => ({ operation: process.env.FAULT === 'operation' ? 'remove' : 'add' });

export const actions = { add: answer, remove: answer };
