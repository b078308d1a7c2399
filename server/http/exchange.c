#include "server/http/exchange.h"

#include "server/core/budget.h"
#include "server/core/loop.h"
#include "server/http/head.h"
#include "server/telemetry/log.h"
#include "server/telemetry/metrics.h"

void client_enter(client_t *client, phase_t phase) {
    client->phase = phase;
    client->phase_began_at = loop_now();
}

void exchange_drop_body(exchange_t *exchange) {
    buffer_free(&exchange->body);
    budget_release(&exchange->body_claim);
}

void exchange_take_body(exchange_t *exchange, const char *bytes, size_t size,
                        const settings_t *settings) {
    exchange->bytes_in += size;
    if (exchange->bytes_in > (size_t)settings->body_bytes) {
        problem_free(&exchange->problem);
        head_refuse_size(&exchange->problem, settings);
    } else if (exchange->problem.code != PROBLEM_NONE || !head_asks_solve(&exchange->head)) {
        return;
    } else if (budget_claim(&exchange->body_claim, exchange->bytes_in)) {
        buffer_add(&exchange->body, bytes, size);
        return;
    }
    problem_set(&exchange->problem, PROBLEM_BUSY, NULL,
                "Other transfers leave no room for this one. Try again shortly.");
    exchange_drop_body(exchange);
}

bool exchange_tag_question(exchange_t *exchange) {
    head_t *head = &exchange->head;
    if (head_has_method(head, "POST") || exchange->bytes_in)
        return false;
    head->etag = etag_of_question(head->route->path, head->query, head->format);
    return head->if_none_match.size &&
           etag_is_listed(buffer_text(&head->if_none_match), head->etag.text);
}

void exchange_take_answer(exchange_t *exchange) {
    job_t *job = &exchange->job;
    exchange_drop_body(exchange);
    if (job->failure.code != PROBLEM_NONE) {
        exchange->problem = job->failure;
        job->failure = (problem_t){0};
        return;
    }
    exchange->content.bytes = job->answer;
    job->answer = (buffer_t){0};
    exchange->content.media_type =
        response_media_type(job->handled.format, job->handled.code != PROBLEM_NONE);
}

static void report(const client_t *client, bool client_left) {
    const exchange_t *exchange = &client->exchange;
    const content_t *content = &exchange->content;
    /* Without a status, either the client left or libmicrohttpd refused the request by itself. */
    unsigned unanswered = client_left ? STATUS_CLIENT_LEFT : MHD_HTTP_BAD_REQUEST;
    record_t record = {
        .id = exchange->head.id,
        .client = *exchange->head.client ? exchange->head.client : client->peer_text,
        .method = exchange->head.method,
        .route = exchange->head.route ? exchange->head.route->path : "unmatched",
        .status = exchange->status ? exchange->status : unanswered,
        .duration = loop_now() - exchange->began_at,
        .bytes_in = exchange->bytes_in,
    };
    if (exchange->status)
        record.code = exchange->problem.code ? exchange->problem.code : exchange->job.handled.code;
    if (exchange->status != MHD_HTTP_NOT_MODIFIED && !head_has_method(&exchange->head, "HEAD"))
        record.bytes_out = content->file ? content->file->size : content->bytes.size;
    log_request(&record);
    metrics_count_request(&record);
}

void client_end_exchange(client_t *client, bool client_left) {
    exchange_t *exchange = &client->exchange;
    if (!exchange->began_at)
        return;
    report(client, client_left);
    exchange_drop_body(exchange);
    budget_release(&exchange->job.answer_claim);
    buffer_free(&exchange->job.answer);
    problem_free(&exchange->job.failure);
    problem_free(&exchange->problem);
    buffer_free(&exchange->content.bytes);
    head_free(&exchange->head);
    *exchange = (exchange_t){0};
}
