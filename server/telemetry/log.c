#include "server/telemetry/log.h"

#include <err.h>
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/limits.h"

enum {
    /* Lines gather for this long between writes, so a busy service makes few of them. */
    GATHER_MS = 5,
    CLOSE_SECONDS = 1,
};

static struct {
    bool is_open;
    pthread_t thread;
    buffer_t line;
    size_t dropped;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    buffer_t backlog;
    bool closing;
} logger = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};

static void write_all(const buffer_t *lines) {
    for (size_t done = 0; done < lines->size;) {
        ssize_t written = write(STDOUT_FILENO, lines->data + done, lines->size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, -1);
        else
            return; /* nobody is reading, and there is nobody to tell */
    }
}

static void *write_lines(void *unused) {
    buffer_t lines = {0};
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&logger.lock);
        while (!logger.backlog.size && !logger.closing)
            pthread_cond_wait(&logger.changed, &logger.lock);
        buffer_t full = logger.backlog;
        logger.backlog = lines;
        lines = full;
        closing = logger.closing;
        pthread_mutex_unlock(&logger.lock);
        write_all(&lines);
        lines.size = 0;
        poll(NULL, 0, GATHER_MS);
    }
    buffer_free(&lines);
    return unused;
}

void log_open(void) {
    if (pthread_create(&logger.thread, NULL, write_lines, NULL) != 0)
        errx(EXIT_FAILURE, "cannot start the log's thread");
    logger.is_open = true;
}

void log_close(void) {
    if (!logger.is_open)
        return;
    pthread_mutex_lock(&logger.lock);
    logger.closing = true;
    pthread_cond_signal(&logger.changed);
    pthread_mutex_unlock(&logger.lock);
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += CLOSE_SECONDS;
    pthread_timedjoin_np(logger.thread, NULL, &until);
}

/* ".042" */
static void add_thousandths(buffer_t *out, int64_t thousandths) {
    buffer_add_integer(out, 1000 + thousandths);
    out->data[out->size - 4] = '.';
}

static void write_time(buffer_t *out) {
    static time_t last_second;
    static char second_text[40];
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (now.tv_sec != last_second) {
        last_second = now.tv_sec;
        struct tm parts;
        strftime(second_text, sizeof second_text, "{\"time\":\"%FT%T",
                 gmtime_r(&last_second, &parts));
    }

    buffer_add_text(out, second_text);
    add_thousandths(out, now.tv_nsec / 1000000);
    buffer_add_text(out, "Z\"");
}

static void add_word(buffer_t *out, const char *key, const char *word) {
    buffer_add_text(out, key);
    buffer_add_char(out, '"');
    buffer_add_text(out, word);
    buffer_add_char(out, '"');
}

static void add_number(buffer_t *out, const char *key, int64_t number) {
    buffer_add_text(out, key);
    buffer_add_integer(out, number);
}

/* Nothing in a record needs escaping, and the front cannot spare a tree for each request. */
static void write_record(const record_t *record, buffer_t *out) {
    write_time(out);
    add_word(out, ",\"id\":", record->id);
    add_word(out, ",\"client\":", record->client);
    add_word(out, ",\"method\":", record->method);
    add_word(out, ",\"route\":", record->route);
    add_number(out, ",\"status\":", record->status);
    if (record->code != PROBLEM_NONE)
        add_word(out, ",\"code\":", problem_name(record->code));
    add_number(out, ",\"duration_ms\":", record->duration / 1000);
    add_thousandths(out, record->duration % 1000);
    add_number(out, ",\"bytes_in\":", (int64_t)record->bytes_in);
    add_number(out, ",\"bytes_out\":", (int64_t)record->bytes_out);
    buffer_add_text(out, "}\n");
}

void log_request(const record_t *record) {
    if (!logger.is_open)
        return;
    logger.line.size = 0;
    write_record(record, &logger.line);
    pthread_mutex_lock(&logger.lock);
    if (!logger.backlog.size)
        pthread_cond_signal(&logger.changed);
    if (logger.backlog.size + logger.line.size < LIMIT_LOG_BACKLOG_BYTES)
        buffer_add(&logger.backlog, logger.line.data, logger.line.size);
    else
        logger.dropped++;
    pthread_mutex_unlock(&logger.lock);
}

size_t log_dropped(void) {
    return logger.dropped;
}
