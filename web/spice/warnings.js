// The control that each kind of warning concerns. Any other kind stands in its panel.

/** @type {Partial<Record<import("../core/types.js").Warning["code"], string | null>>} */
export const WARNING_PLACES = {
  encoding: "/table",
  quote: "/table",
  sheet: "/sheet",
  points_column: "/columns",
  cost_column: "/columns",
  resource_column: "/columns",
  ignored_column: "/columns",
  derived_column: "/columns",
  merged_columns: "/columns",
  blank_weight: "/columns",
  header: "/header_line",
  title: "/header_line",
  skipped_rows: "/skip_bad_rows",
  decimal: "/decimal",
  notation: "/notation",
  discovery_cut_short: "/discover",
  held_by_floor: "/negative",
  untagged_quote: "/quote_tags",
  untagged_design: "/design/tags",
  upgrades_left_out: "/trades",
  unsettled: null, // the fit gives it again, as a refusal
  not_unique: null, // the table of values shows each span
};
