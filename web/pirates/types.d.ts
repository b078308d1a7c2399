// What the page reads of POST /pirates. openapi.yaml has the whole of it.

export interface Vote {
  rank: number;
  offer: number;
  fallback: number | null;
  price: number;
  vote: boolean;
}

export interface Round {
  crew: number;
  allocation: (number | null)[];
}

export interface Split {
  pirates: number;
  coins: number;
  rules: { proposer_votes: boolean };
  deaths: number;
  proposer: number;
  proposer_coins: number;
  votes_needed: number;
  unique: boolean;
  ranks: { from: number; to: number };
  allocation: (number | null)[];
  payouts: { coins: number; pirates: number }[];
  votes?: Vote[];
}

export interface Ballot {
  passes: boolean;
  yes: number;
  votes_needed: number;
  votes: Vote[];
}
