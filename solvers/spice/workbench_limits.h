/* The limits of the searches that build on a fit, each with its reason. Those on work are for the
 * default deadline of 10 s. */
#pragma once

/* The estimated work of the fits that `discover` tries, in microseconds of a busy core. */
#define LIMIT_SPICE_DISCOVERY_WORK 6000000
/* Costs tried for repairs, times the steps of about 10 ns that each takes. */
#define LIMIT_SPICE_REPAIR_WORK 500000000
/* Costs that a design may choose among. */
#define LIMIT_SPICE_DESIGN_COSTS 1000000
/* Designs in one answer: more than any deck has use for. */
#define LIMIT_SPICE_DESIGNS 1000
/* The K of "bulk:K", which is exact as a JSON number anywhere. */
#define LIMIT_SPICE_BULK 1000000000000000
