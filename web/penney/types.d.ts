// What the page reads of the three /penney routes. openapi.yaml has the whole of them.
import type { Exact } from "../core/api.js";

export interface Game {
  kind: "coin" | "die" | "deck" | "roulette";
  faces?: string;
  red?: number;
  black?: number;
}

export interface Player {
  pattern: string;
  wins: Exact;
  waiting_time?: Exact | null;
  mean_score?: Exact;
  timeline?: number[];
}

export interface Simulation {
  games: number;
  games_won: number[];
  games_drawn: number;
  sample: {
    symbols: string;
    length: number;
    winner: string | null;
    hits: { toss: number; player: number; points: number }[];
    scores?: number[];
  };
}

export interface Race {
  game: Game;
  score: "first" | "tricks" | "cards" | "occurrences";
  tosses?: number | null;
  players: Player[];
  best_reply?: { pattern: string; equally_good: string[] };
  draw: Exact;
  odds?: string | null;
  duration?: { mean: Exact };
}

export interface Played extends Race {
  simulation: Simulation;
}

export interface Reply {
  pattern: string;
  reply: string;
  reply_wins: Exact;
  reply_odds: string | null;
}

export interface Table {
  patterns: string[];
  matrix: (Exact | null)[][];
  replies: Reply[];
  cycle: string[];
  equilibrium: { pattern: string; share: number }[];
  equilibrium_rounded: boolean;
}

export interface Opening {
  opening: string;
  reply: string;
  reply_wins: Exact;
  all_openings?: string[];
}
