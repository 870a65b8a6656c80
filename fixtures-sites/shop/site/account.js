import { elements } from './elements.js';
import { register } from './register.js';
import { HISTORY_TOOL } from './tools.js';

const isSignedIn = () => document.cookie.split('; ').includes('user=ada');
let registration;

function syncAccount() {
  elements.account.textContent = isSignedIn() ? 'Sign out' : 'Sign in';
  registration?.abort();
  registration = new AbortController();
  if (isSignedIn()) register(HISTORY_TOOL, registration.signal);
}

export function startAccount() {
  elements.account.addEventListener('click', () => {
    document.cookie = isSignedIn() ? 'user=; Path=/; Max-Age=0' : 'user=ada; Path=/';
    elements.orders.hidden = true;
    syncAccount();
  });
  syncAccount();
}
