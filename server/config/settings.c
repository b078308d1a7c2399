#include "server/config/settings.h"

#include <ctype.h>
#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/count.h"
#include "base/limits.h"
#include "handlers/answer/phrase.h"
#include "handlers/answer/report.h"
#include "server/config/cors.h"

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define HOUR_MS INT64_C(3600000)

typedef enum {
    KIND_HOST,
    KIND_COUNT,
    KIND_SIZE,
    KIND_SECONDS,
    KIND_SWITCH,
    KIND_ORIGINS,
    KIND_NETWORKS,
} kind_t;

typedef struct {
    const char *name;
    kind_t kind;
    size_t offset;
    int64_t min, max;
    const char *accepts;
    const char *preset; /* NULL if it follows the machine */
    const char *help;
} setting_t;

#define AT(member) offsetof(settings_t, member)

static const setting_t table[] = {
    {"host", KIND_HOST, AT(host), 0, 0, "an address or a host name", "127.0.0.1",
     "address to listen on; 0.0.0.0 or :: for all"},
    {"port", KIND_COUNT, AT(port), 0, 65535, "a number from 0 to 65535", "8080",
     "port to listen on; 0 picks a free one"},
    {"workers", KIND_COUNT, AT(workers), 1, 256, "a number from 1 to 256", NULL,
     "long solves at once"},
    {"deadline", KIND_SECONDS, AT(deadline_ms), 10, HOUR_MS, "seconds, from 0.01 to 3600", "10",
     "time for a solve, waiting included"},
    {"memory", KIND_SIZE, AT(memory_bytes), 16 * MIB, 1024 * GIB, "a size from 16M to 1024G", NULL,
     "memory cap of each worker"},
    {"queue", KIND_COUNT, AT(queue), 0, 1000000, "a number from 0 to 1000000", "128",
     "long solves that may wait"},
    {"max-body", KIND_SIZE, AT(body_bytes), KIB, GIB, "a size from 1K to 1G", "16M",
     "largest request body"},
    {"buffers", KIND_SIZE, AT(buffer_bytes), 64 * KIB, 1024 * GIB, "a size from 64K to 1024G", NULL,
     "bodies and answers held, in all"},
    {"connections", KIND_COUNT, AT(connections), 1, 1000000, "a number from 1 to 1000000", NULL,
     "open connections"},
    {"transfer-timeout", KIND_SECONDS, AT(transfer_ms), 100, HOUR_MS, "seconds, from 0.1 to 3600",
     "30", "time for an upload, or a download"},
    {"log", KIND_SWITCH, AT(log), 0, 0, "on or off", "on",
     "a JSON line per request on standard output"},
    {"cors-origins", KIND_ORIGINS, AT(cors_origins), 0, 0,
     "* or origins such as https://example.org, separated by commas", "",
     "origins whose pages may call the API, or *"},
    {"trusted-proxies", KIND_NETWORKS, AT(trusted_proxies), 0, 0,
     "up to 64 addresses or ranges such as 10.0.0.0/8, separated by commas", "",
     "proxies whose X-Forwarded-For is believed"},
};

enum {
    SETTING_COUNT = COUNT_OF(table),
    /* What getopt_long() returns for table[0] and for commands[0]. */
    OPTION_SETTING = 256,
    OPTION_COMMAND = OPTION_SETTING + SETTING_COUNT,
};

static const struct {
    const char *flag;
    const char *help;
} commands[] = {
    [COMMAND_HELP] = {"help", "show this"},
    [COMMAND_VERSION] = {"version", "show the version"},
    [COMMAND_HEALTHCHECK] = {"healthcheck", "ask the service at --host and --port if it is alive"},
};

/* What a number's suffix multiplies it by, or 0 for a wrong suffix. */
static double unit_of(kind_t kind, const char *suffix) {
    if (kind == KIND_SECONDS)
        return strcmp(suffix, "ms") == 0 ? 1 : 1000 * (!*suffix || strcmp(suffix, "s") == 0);
    if (!*suffix)
        return 1;
    static const char letters[] = "KMG";
    const char *letter = strchr(letters, toupper((unsigned char)*suffix++));
    if (kind != KIND_SIZE || !letter ||
        (*suffix && strcasecmp(suffix, "B") != 0 && strcasecmp(suffix, "i") != 0 &&
         strcasecmp(suffix, "iB") != 0))
        return 0;
    return pow(1024, (double)(letter - letters + 1));
}

static bool parse_number(const setting_t *setting, const char *text, int64_t *number) {
    size_t length = strspn(text, setting->kind == KIND_COUNT ? "0123456789" : "0123456789.");
    char *end;
    double unit = unit_of(setting->kind, text + length), value = strtod(text, &end) * unit;
    if (!length || end != text + length || unit == 0 || value < (double)setting->min ||
        value > (double)setting->max)
        return false;
    *number = llround(value);
    return true;
}

static bool parse_switch(const char *text, bool *on) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        *on = i % 2;
        if (strcasecmp(text, words[i]) == 0)
            return true;
    }
    return false;
}

static bool parse(const setting_t *setting, const char *text, settings_t *settings) {
    void *value = (char *)settings + setting->offset;
    switch (setting->kind) {
    case KIND_HOST:
        *(const char **)value = text;
        return *text;
    case KIND_ORIGINS:
        *(const char **)value = text;
        return cors_is_origin_list(text);
    case KIND_SWITCH:
        return parse_switch(text, value);
    case KIND_NETWORKS:
        return address_parse_networks(value, text);
    default:
        return parse_number(setting, text, value);
    }
}

static phrase_t variable_of(const setting_t *setting) {
    phrase_t variable;
    snprintf(variable.text, sizeof variable.text, "PUZZLED_%s", setting->name);
    for (char *letter = variable.text; *letter; letter++)
        *letter = *letter == '-' ? '_' : (char)toupper((unsigned char)*letter);
    return variable;
}

static bool read_setting(const setting_t *setting, const char *flag_value, settings_t *settings,
                         buffer_t *error) {
    phrase_t variable = variable_of(setting);
    const char *text = flag_value ? flag_value : getenv(variable.text);
    /* Kubernetes sets PUZZLED_PORT=tcp://… beside any Service that is named puzzled. */
    if (!flag_value && (!text || !*text || strncmp(text, "tcp://", strlen("tcp://")) == 0))
        text = setting->preset;
    if (!text || parse(setting, text, settings))
        return true;
    buffer_printf(error, "%s%s must be %s, not %s", flag_value ? "--" : "",
                  flag_value ? setting->name : variable.text, setting->accepts, quoted(text).text);
    return false;
}

static bool read_flags(int argc, char **argv, const char **values, settings_t *settings,
                       buffer_t *error) {
    struct option options[SETTING_COUNT + COUNT_OF(commands)] = {0}, *next = options;
    for (int i = 0; i < SETTING_COUNT; i++)
        *next++ = (struct option){table[i].name, required_argument, NULL, OPTION_SETTING + i};
    for (int i = COMMAND_HELP; i <= COMMAND_HEALTHCHECK; i++)
        *next++ = (struct option){commands[i].flag, no_argument, NULL, OPTION_COMMAND + i};

    optind = 0; /* which starts afresh */
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == '?') {
            char letter[] = {'-', (char)optopt, '\0'};
            buffer_printf(
                error, "unknown option %s; --help lists them",
                quoted(optopt && optopt < OPTION_SETTING ? letter : argv[optind - 1]).text);
            return false;
        }
        if (option == ':') {
            const setting_t *setting = &table[optopt - OPTION_SETTING];
            buffer_printf(error, "--%s needs a value: %s", setting->name, setting->accepts);
            return false;
        }
        if (option == 'h')
            settings->command = COMMAND_HELP;
        else if (option >= OPTION_COMMAND)
            settings->command = (command_t)(option - OPTION_COMMAND);
        else
            values[option - OPTION_SETTING] = optarg;
    }
    settings->words = argv + optind;
    if (optind < argc && settings->command == COMMAND_SERVE)
        settings->command = COMMAND_ASK;
    return true;
}

/* Shares out the machine's memory: an eighth for buffers, a sixteenth for connections, and the
 * rest for long solves. Quick solves have no time to take much. */
static bool fit_to_machine(settings_t *settings, const machine_t *machine, buffer_t *error) {
    const int64_t usual_solve = 384 * MIB, fixed_costs = 32 * MIB;
    if (!settings->buffer_bytes)
        settings->buffer_bytes =
            MAX(MIN(machine->memory_bytes / 8, 256 * MIB), 2 * settings->body_bytes);
    int64_t for_connections = MIN(machine->memory_bytes / 16, 4096 * (int64_t)LIMIT_HEAD_BYTES);
    int64_t for_solves =
        machine->memory_bytes - settings->buffer_bytes - for_connections - fixed_costs;
    if (!settings->workers) {
        int64_t fitting =
            for_solves / (settings->memory_bytes ? settings->memory_bytes : usual_solve);
        settings->workers = MAX(MIN(MIN(machine->cores, 32), fitting), 1);
    }
    if (!settings->memory_bytes)
        settings->memory_bytes =
            MAX(MIN(for_solves / settings->workers / MIB * MIB, GIB), 32 * MIB);

    int64_t spare_descriptors =
        machine->descriptors - LIMIT_SURPLUS_CONNECTIONS - 2 * settings->workers - 16;
    if (!settings->connections)
        settings->connections = MAX(MIN(for_connections / LIMIT_HEAD_BYTES, spare_descriptors), 1);
    if (settings->connections > spare_descriptors)
        buffer_printf(error,
                      "--connections %s needs more than the %s open files that ulimit -n allows",
                      grouped(settings->connections).text, grouped(machine->descriptors).text);
    else if (settings->buffer_bytes < 2 * settings->body_bytes)
        buffer_printf(error, "--buffers must be at least twice --max-body");
    return error->size == 0;
}

bool settings_read(settings_t *settings, int argc, char **argv, const machine_t *machine,
                   buffer_t *error) {
    *settings = (settings_t){0};
    const char *values[SETTING_COUNT] = {0};
    if (!read_flags(argc, argv, values, settings, error))
        return false;
    if (settings->command == COMMAND_HELP || settings->command == COMMAND_VERSION)
        return true;
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (!read_setting(&table[i], values[i], settings, error))
            return false;
    return fit_to_machine(settings, machine, error);
}

void settings_help(buffer_t *out) {
    static const char *const placeholders[] = {
        [KIND_HOST] = "ADDRESS",    [KIND_COUNT] = "N",       [KIND_SIZE] = "SIZE",
        [KIND_SECONDS] = "SECONDS", [KIND_SWITCH] = "on|off", [KIND_ORIGINS] = "LIST",
        [KIND_NETWORKS] = "LIST",
    };
    buffer_add_text(
        out, "Usage: puzzled [OPTION]...\n"
             "   or: puzzled [OPTION]... PUZZLE [NAME=VALUE]... [FILE]\n"
             "Serves exact answers to /pirates, /penney and /spice over HTTP,\n"
             "or answers one question and ends:\n\n"
             "  puzzled pirates pirates=5 coins=100\n"
             "  puzzled penney patterns=HHT,THH\n"
             "  puzzled penney/table length=3 format=csv\n"
             "  puzzled penney/opening length=3\n"
             "  puzzled spice deck=century bonuses=variety\n"
             "  puzzled spice cards.xlsx step=1/2\n\n"
             "A NAME is a field of the API, and a VALUE needs no percent-encoding. A FILE is a\n"
             "card list or a JSON question; - is standard input. The answer is text, unless\n"
             "format is json, csv or markdown.\n\n");
    report_t rows = {&text_renderer, .out = out};
    report_facts(&rows);
    for (const setting_t *setting = table; setting < table + SETTING_COUNT; setting++) {
        const char *preset = setting->preset ? setting->preset : "to suit the machine";
        report_row(&rows);
        report_format(&rows, "  --%s %s", setting->name, placeholders[setting->kind]);
        report_format(&rows, "%s (%s)", setting->help, *preset ? preset : "none");
    }
    for (command_t command = COMMAND_HELP; command <= COMMAND_HEALTHCHECK; command++) {
        report_row(&rows);
        report_format(&rows, "  --%s", commands[command].flag);
        report_format(&rows, "%s", commands[command].help);
    }
    report_finish(&rows);
    buffer_add_text(out, "\nDefaults are in brackets. A SIZE is bytes, or ends in K, M or G.\n"
                         "Each setting is also a variable, such as PUZZLED_PORT or "
                         "PUZZLED_MAX_BODY; the flag wins.\n");
}
