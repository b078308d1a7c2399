// What the page reads of POST /spice. openapi.yaml has the whole of it.
import type { Exact } from "../core/api.js";

export type Cost = Record<string, number>;

export interface Spanned extends Exact {
  min: Exact | null;
  max: Exact | null;
  at_bound?: boolean;
}

export interface Card {
  name?: string;
  line?: number;
  cost: Cost;
  points: number;
  worth: number;
  surplus: number;
}

export interface Warning {
  code: string;
  detail: string;
}

export interface Fit {
  objective: "sum" | "max";
  unique: boolean;
  resources: string[];
  warnings: Warning[];
  values: Record<string, Spanned>;
  bonuses?: Record<string, Spanned>;
  total_error: Exact;
  max_error: Exact;
  card_count: number;
  exact_cards: number;
  cards: Card[];
  guess?: { total_error: Exact; max_error: Exact; optimal: boolean };
}

export interface Quotes {
  resources: string[];
  quotes: { cost: Cost; fair_points: Spanned }[];
}

export interface Trades {
  resources: string[];
  trades: { give: Cost; get: Cost; gain: Spanned }[];
}

export interface Preview {
  read: {
    columns: string[];
    roles: string[];
    encoding: string | null;
    separator: string | null;
    header_line: number | null;
    decimal: string | null;
  };
  warnings: Warning[];
  rows: { line: number; cells: string[] }[];
}
