// Seeded random requests from the schemas of openapi.yaml.
import { resolve } from "./spec.js";

const WORDS = [
  "",
  " ",
  "H",
  "HT",
  "THH",
  "RBG",
  "RRB",
  "123",
  "Y",
  "R",
  "B",
  "YYG",
  "2 wood",
  "#1",
  "黄",
  "\u001b",
  "1/3",
  "-1",
];
const NUMBERS = [0, 1, 2, -1, 0.5, 1e-9, 1e15, 1e19];

export class Generator {
  constructor(seed) {
    this.state = seed;
  }

  /** Park and Miller's generator. */
  below(bound) {
    this.state = (this.state * 48271) % 2147483647;
    return this.state % bound;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Mostly small, so that solves are quick, and sometimes at or past an end of the range. */
  integer({ minimum = 0, maximum = 2 ** 53 }) {
    return this.below(12) ? minimum + this.below(6) : this.pick([minimum - 1, maximum + 1, 1e15]);
  }

  object({ properties = {}, required = [], additionalProperties }) {
    const entries = Object.entries(properties).filter(
      ([name]) => required.includes(name) || this.below(4) === 0,
    );
    if (additionalProperties) entries.push([this.pick(WORDS), additionalProperties]);
    return Object.fromEntries(entries.map(([name, schema]) => [name, this.value(schema)]));
  }

  value(reference) {
    const schema = resolve(reference);
    const choices = schema.oneOf ?? schema.anyOf;
    if (choices && !schema.properties) return this.value(this.pick(choices));
    if ("const" in schema) return schema.const;
    if (schema.enum) return this.pick(schema.enum);
    if (schema.examples && this.below(2)) return this.pick(schema.examples);
    const length = (schema.minItems ?? 0) + this.below(4);
    return {
      object: () => this.object(schema),
      array: () => Array.from({ length }, () => this.value(schema.items ?? {})),
      integer: () => this.integer(schema),
      number: () => this.pick(NUMBERS),
      string: () => this.pick(WORDS),
      boolean: () => this.below(2) === 0,
      null: () => null,
    }[this.pick([schema.type ?? "string"].flat())]();
  }

  /** A known good request with one field generated afresh, which gets past the first checks. */
  variation(request, reference) {
    const { properties } = resolve(reference);
    const name = this.pick(Object.keys(properties));
    return { ...request, [name]: this.value(properties[name]) };
  }
}
