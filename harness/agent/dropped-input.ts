import type { Offer } from './thread.js';

const OLLAMA_CONTEXT = 4096;
/** A generous bound: real text has about four characters a token, but a server may shorten a schema. */
const MOST_CHARACTERS_A_TOKEN = 16;
const CHARACTERS_A_TOKEN_OF_PROSE = 5;

/** Local servers silently drop input that does not fit. Gives a warning when the token count shows that. */
export function droppedInput(
  tokens: number,
  tokensLastTurn: number,
  offers: Offer[],
  instructions: string,
): string | null {
  if (tokens === 0) return null;
  const forTools = offers.length > 0 ? JSON.stringify(offers).length / MOST_CHARACTERS_A_TOKEN : 0;
  if (forTools > 0 && tokens < forTools + instructions.length / CHARACTERS_A_TOKEN_OF_PROSE) {
    return `The server read ${tokens} tokens, too few to hold the tools. The model's chat template may not support tools.`;
  }
  const stalled = tokens <= tokensLastTurn && tokens > OLLAMA_CONTEXT / 2 && tokens < OLLAMA_CONTEXT;
  if (!stalled && tokens !== OLLAMA_CONTEXT) return null;
  return `The server read only ${tokens} tokens of a growing conversation. It may be dropping messages: raise its context length.`;
}
