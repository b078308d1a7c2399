/* Remembers which recent requests ran long. Finding that out costs a slice of CPU time and often a
 * worker, and clients that are told `busy` send the same request again. It holds no answers, and a
 * wrong entry only sends a request to the other queue. */
#pragma once

#include "server/pool/job.h"

uint64_t known_long_fingerprint(const job_t *job);
/* Equal for requests that differ only in digits and capitals: in their seeds or patterns, say. */
uint64_t known_long_shape(const job_t *job);
bool known_long_holds(uint64_t fingerprint);
void known_long_set(uint64_t fingerprint, bool is_long);
