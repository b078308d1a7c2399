#include "solvers/spice/batch.h"

#include <math.h>

#include "base/allowance.h"

enum {
    SAMPLE_WORK = 100000, /* so that all the samples of a question take well under a second */
    LEAST_SAMPLE = 3,
};

void spice_batch_run_next(spice_batch_t *batch) {
    double work = batch->run(batch->context, batch->done++);
    batch->worked += work > 0;
    batch->spent += work;
    batch->dearest = fmax(batch->dearest, work);
}

void spice_batch_sample(spice_batch_t *batch) {
    while (batch->done < batch->count &&
           (batch->spent < (double)allowance_work(SAMPLE_WORK) || batch->worked < LEAST_SAMPLE))
        spice_batch_run_next(batch);
}

bool spice_batch_finish(spice_batch_t *batch, double work) {
    double most = batch->spent + work;
    while (batch->done < batch->count && batch->spent <= most)
        spice_batch_run_next(batch);
    return batch->done == batch->count;
}

/* The dearest is left out, since a job now and then takes many times as long as the others. */
double spice_batch_each(const spice_batch_t *batch) {
    if (batch->worked < LEAST_SAMPLE)
        return batch->dearest;
    return (batch->spent - batch->dearest) / (double)(batch->worked - 1);
}

double spice_batch_left(const spice_batch_t *batch) {
    return spice_batch_each(batch) * (double)(batch->count - batch->done);
}

/* Jobs vary by about as much as they take, so the mean of n is good to one part in root n. */
double spice_batch_doubt(const spice_batch_t *batch) {
    return batch->worked ? spice_batch_left(batch) / sqrt((double)batch->worked) : 0;
}
