// Short names for the schemas of /pirates.
import type { Schemas } from "../core/types.js";

export type Split = Schemas["PiratesAnswer"];
export type Vote = Schemas["PiratesVote"];
export type Round = Schemas["PiratesRound"];
export type Ballot = Schemas["PiratesBallot"];
