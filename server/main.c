#include <stdio.h>
#include <stdlib.h>

#include "server/command.h"
#include "server/http/endpoint.h"
#include "server/pool/wire.h"
#include "server/pool/worker.h"
#include "server/routes.h"
#include "server/service.h"

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], WIRE_WORKER_FLAG) == 0)
        return worker_main(argv[2], routes_handler);

    int status = EXIT_SUCCESS;
    machine_t machine = machine_measure();
    settings_t settings;
    buffer_t text = {0};
    if (!settings_read(&settings, argc, argv, &machine, &text)) {
        status = EXIT_USAGE;
    } else if (settings.command == COMMAND_ASK) {
        status = command_ask(&settings, &text);
    } else if (settings.command == COMMAND_HELP) {
        settings_help(&text);
        fputs(buffer_text(&text), stdout);
    } else if (settings.command == COMMAND_VERSION) {
        puts("puzzled " PUZZLED_VERSION);
    } else if (settings.command == COMMAND_HEALTHCHECK) {
        endpoint_check_health(&settings);
    } else {
        service_run(&settings);
    }
    if (status == EXIT_USAGE) {
        buffer_t line = {0};
        phrase_add_escaped(&line, text.data, text.size, "");
        fprintf(stderr, "puzzled: %s\n", buffer_text(&line));
        buffer_free(&line);
    }
    buffer_free(&text);
    return status;
}
