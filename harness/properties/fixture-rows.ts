// The rows that the fixtures of properties about writes share.
export const GATE = { id: 'T-1', title: 'Fix the gate', status: 'open', rank: 2 };
export const FENCE = { id: 'T-2', title: 'Paint the fence', status: 'open', rank: 3 };
