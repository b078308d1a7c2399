#include "handlers/pirates/pirates.h"

#include "handlers/body.h"
#include "handlers/pirates/decode.h"
#include "handlers/pirates/views.h"

bool pirates_handle(const request_t *request, buffer_t *out, problem_t *problem) {
    json_t *body = body_parse_request(request, problem);
    if (!body)
        return false;
    pirates_request_t decoded;
    bool valid = pirates_decode(body, &decoded, problem);
    json_decref(body);

    if (valid) {
        pirates_answer_t answer = pirates_answer(&decoded.question);
        (request->wants_text ? pirates_write_text : pirates_write_json)(&decoded, &answer, out);
        pirates_answer_free(&answer);
    }
    pirates_request_free(&decoded);
    return valid;
}
