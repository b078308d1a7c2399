/* `discover`: the rules that the cards support, each as the patch that would have asked for it. The
 * question is then read again with the last of them, so the answer is just what that patch gives.
 */
#pragma once

#include "handlers/spice/request.h"
#include "solvers/spice/discover.h"

/* {0} is empty. */
typedef struct {
    spice_findings_t findings;
    size_t taken;   /* the first so many are in the fit; the rest are too much for its options */
    json_t *rules;  /* the name of each */
    json_t *sets;   /* for each, the patch that asks for it and for those before it */
    json_t *fields; /* the question's, with the patch of the last one taken */
} spice_discovered_t;

bool spice_discovered_find(spice_discovered_t *discovered, const spice_request_t *request,
                           json_t *fields, problem_t *problem);
void spice_discovered_warn(const spice_discovered_t *discovered, const spice_request_t *request,
                           warnings_t *warnings);
void spice_discovered_free(spice_discovered_t *discovered);
