// Short names for the schemas of /pirates.
import type { Schemas, With } from "../core/types.js";

export type Split = Schemas["PiratesAnswer"];
export type Vote = Schemas["PiratesVote"];
export type Round = Schemas["PiratesRound"];
export type Ballot = Schemas["PiratesBallot"];
export type Crew = Schemas["PiratesCrew"];
export type Rounds = With<Split, "rounds">;
export type Crews = With<Split, "crews">;
