#include <stdio.h>
#include <stdlib.h>

#include "server/endpoint.h"
#include "server/service.h"
#include "server/wire.h"
#include "server/worker.h"

enum {
    EXIT_USAGE = 2
};

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], WIRE_WORKER_FLAG) == 0)
        return worker_main(strtoull(argv[2], NULL, 10));

    int status = EXIT_SUCCESS;
    machine_t machine = machine_measure();
    settings_t settings;
    buffer_t text = {0};
    if (!settings_read(&settings, argc, argv, &machine, &text)) {
        fprintf(stderr, "puzzled: %s", buffer_text(&text));
        status = EXIT_USAGE;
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
    buffer_free(&text);
    return status;
}
