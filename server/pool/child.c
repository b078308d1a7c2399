#include "server/pool/child.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/param.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/limits.h"
#include "server/core/budget.h"
#include "server/pool/failure.h"

static void send_more(child_t *child) {
    size_t head = child->outgoing.size, total = head + child->large_body_size;
    while (child->sent < total) {
        bool in_head = child->sent < head;
        const char *from =
            in_head ? child->outgoing.data + child->sent : child->large_body + (child->sent - head);
        ssize_t sent = send(child->socket.descriptor, from, (in_head ? head : total) - child->sent,
                            MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0)
            break; /* full for now; or dead, which SIGCHLD will tell */
        child->sent += (size_t)sent;
    }
    loop_watch(&child->socket, child->sent < total ? EPOLLIN | EPOLLOUT : EPOLLIN);
}

static void on_ready(void *context, uint32_t events) {
    child_t *child = context;
    if (events & EPOLLOUT)
        send_more(child);
    if (events & ~(uint32_t)EPOLLOUT)
        child_receive(child);
}

/* A fresh copy of this binary inherits no buffers or sockets. */
static int spawn(pid_t *pid, int socket, const settings_t *settings) {
    char limits[72];
    snprintf(limits, sizeof limits, WIRE_LIMITS, settings->memory_bytes, settings->deadline_ms,
             (int64_t)budget_largest_claim());
    char *arguments[] = {"puzzled", WIRE_WORKER_FLAG, limits, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, WIRE_DESCRIPTOR);
    /* Libraries print their last words on standard output, which belongs to the log. */
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    int error = posix_spawn(pid, "/proc/self/exe", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

bool child_start(child_t *child, const settings_t *settings) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    int error = spawn(&child->pid, ends[1], settings);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        errno = error;
        return false;
    }
    child->state = CHILD_STARTING;
    child->socket = (watch_t){.descriptor = ends[0], .ready = on_ready, .context = child};
    loop_watch(&child->socket, EPOLLIN);
    return true;
}

void child_close(child_t *child) {
    loop_watch(&child->socket, 0);
    close(child->socket.descriptor);
    buffer_free(&child->outgoing);
    *child = (child_t){.on_note = child->on_note};
}

void child_add_job(child_t *child, job_t *job) {
    buffer_t *out = &child->outgoing;
    if (child->batch_size == 0) {
        out->size = child->sent = child->large_body_size = 0;
        buffer_add_repeated(out, 0, sizeof(wire_batch_t));
    }
    child->batch[child->batch_size++] = job;
    job->child = child;

    const request_t *request = &job->request;
    wire_job_t head = {job->route, request->format, request->body_size};
    buffer_add(out, &head, sizeof head);
    buffer_add(out, request->query, strlen(request->query) + 1);
    buffer_add(out, request->content_type, strlen(request->content_type) + 1);
    if (request->body_size <= LIMIT_SMALL_BYTES) {
        buffer_add(out, request->body, request->body_size);
    } else {
        child->large_body = request->body;
        child->large_body_size = request->body_size;
    }
}

void child_send_batch(child_t *child) {
    wire_batch_t batch = {child->outgoing.size + child->large_body_size - sizeof batch};
    memcpy(child->outgoing.data, &batch, sizeof batch);
    child->batch_sent_at = loop_now();
    send_more(child);
}

job_t *child_current_job(const child_t *child) {
    return child->current < child->batch_size ? child->batch[child->current] : NULL;
}

static void make_room_for_answer(job_t *job, const wire_note_t *note) {
    job->handled = (handled_t){note->code, note->format};
    if (budget_claim(&job->answer_claim, note->size)) {
        buffer_room(&job->answer, note->size);
    } else if (note->size > budget_largest_claim()) {
        failure_answer_too_large(job, note->size);
    } else {
        problem_set(&job->failure, PROBLEM_BUSY, NULL,
                    "Other transfers leave no room for the answer. Try again shortly.");
    }
}

/* Returns how many of the bytes belonged to the current part of the current note. */
static size_t take(child_t *child, const char *bytes, size_t size) {
    wire_note_t *note = &child->note;
    job_t *job = child_current_job(child);
    if (child->received < sizeof *note) {
        size = MIN(size, sizeof *note - child->received);
        memcpy((char *)note + child->received, bytes, size);
        if (child->received + size == sizeof *note && note->size && job)
            make_room_for_answer(job, note);
    } else {
        size = MIN(size, sizeof *note + note->size - child->received);
        if (job && job->failure.code == PROBLEM_NONE)
            buffer_add(&job->answer, bytes, size);
    }
    child->received += size;
    if (child->received >= sizeof *note && child->received == sizeof *note + note->size) {
        child->received = 0;
        child->on_note(child, note->kind);
    }
    return size;
}

bool child_receive(child_t *child) {
    static char bytes[65536];
    ssize_t got = recv(child->socket.descriptor, bytes, sizeof bytes, MSG_DONTWAIT);
    if (got == 0 || (got < 0 && errno != EAGAIN))
        loop_watch(&child->socket, 0); /* it is dying; its exit status will say why */
    pid_t pid = child->pid;            /* a note may lead the pool to replace the worker */
    for (ssize_t at = 0; at < got && child->pid == pid;)
        at += (ssize_t)take(child, bytes + at, (size_t)(got - at));
    return got > 0 && child->pid == pid;
}
