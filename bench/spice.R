# Times what a user of quantreg does: read the table, then fit it.
# Usage: Rscript spice.R FILE METHOD...
# Prints a line for each method: its name, the median seconds, and the total error.
suppressMessages(library(quantreg))
arguments <- commandArgs(trailingOnly = TRUE)

read_and_fit <- function(method) {
    cards <- read.delim(arguments[1])
    counts <- as.matrix(cards[names(cards) != "VP"])
    fit <- suppressWarnings(rq.fit(counts, cards$VP, tau = 0.5, method = method))
    list(counts = counts, points = cards$VP, values = fit$coefficients)
}

set.seed(1)
for (method in arguments[-1]) {
    result <- read_and_fit(method) # the warm-up
    seconds <- replicate(5, {
        start <- Sys.time()
        read_and_fit(method)
        as.numeric(Sys.time() - start, units = "secs")
    })
    error <- sum(abs(result$points - result$counts %*% result$values))
    cat(method, median(seconds), format(error, digits = 15), "\n")
}
