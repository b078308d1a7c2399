VERSION := 0.1.0
PREFIX ?= /usr/local
BUILD ?= build
CFLAGS ?= -O2 -g
CORES := $(shell nproc 2>/dev/null || echo 1)
JOBS := $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))
SUBMAKE_FLAGS = --no-print-directory $(JOBS)

# WERROR is off for users, whose newer compiler may know more warnings, and on in CI.
LANGUAGE := -std=c11 -D_GNU_SOURCE -I. -DPUZZLED_VERSION='"$(VERSION)"'
WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes \
    -Werror=implicit-function-declaration $(if $(WERROR),-Werror)
LIBRARIES := -lmicrohttpd -ljansson -lglpk -lflint -lgmp -lcsv -lunistring -lzip -lexpat \
    -lm -pthread
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
# The build id goes into ETags.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--build-id $^ $(LIBRARIES) -o $@

find = $(sort $(shell find $(wildcard $1) -type f -name '$2'))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

SOURCES := $(filter-out server/main.c,$(call find,server handlers solvers base,*.c))
EMBEDDED := $(wildcard openapi.yaml examples/century-*.tsv) $(if $(wildcard web),$(call find,web,*))
TEST_SOURCES := $(call find,tests,test_*.c)
SUPPORT_SOURCES := $(filter-out $(TEST_SOURCES) tests/fuzz/%,$(call find,tests,*.c))
TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/*.c))
ALL_C_FILES := $(call find,server handlers solvers base tests bench,*.[ch])
C_FILES ?= $(ALL_C_FILES)
PYTHON_FILES := $(call find,tests bench,*.py)
SHELL_FILES = $(shell grep -rlE '^.!/(bin/sh|usr/bin/env bash)' .ci deploy scripts tests)

SANITIZE := -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_TARGETS ?= pirates penney penney/table penney/opening spice query table \
    xlsx xlsx-xml ods ods-xml
FUZZ_SECONDS ?= 600
FUZZ_CFLAGS ?= -O1
FUZZ_FLAGS ?= -max_total_time=$(FUZZ_SECONDS) -entropic_scale_per_exec_time=1
TARBALL := $(BUILD)/puzzled-$(VERSION).tar.gz

.PHONY: all run install clean test check sanitize fuzz fuzzers bench bench-programs \
    format format-c lint lint-c lint-others dist distcheck image-test systems-test
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/puzzled

run:
	@scripts/packages build
	@$(MAKE) $(SUBMAKE_FLAGS) -s all
	@exec $(BUILD)/puzzled

test:
	@scripts/packages build test
	@$(MAKE) $(SUBMAKE_FLAGS) -s --output-sync=target check

# The tests, installing nothing. ONLY=pirates picks the programs with that word in their path.
check: $(foreach test,$(TESTS),$(if $(findstring $(or $(ONLY),/),$(test)),$(test).run))
	@test -n "$^" || { echo "No test's path holds '$(ONLY)'." >&2; exit 1; }

$(BUILD)/tests/%.run: $(BUILD)/tests/% $(BUILD)/puzzled
	PUZZLED=$(BUILD)/puzzled $<

# Reports go to files, so that one from a worker fails the run even if no test noticed.
sanitize: REPORTS = $(abspath $(BUILD))/sanitize/report
sanitize:
	@rm -f $(REPORTS).*
	@ASAN_OPTIONS=log_path=$(REPORTS) UBSAN_OPTIONS=log_path=$(REPORTS):print_stacktrace=1 \
	$(MAKE) $(SUBMAKE_FLAGS) -s --output-sync=target check BUILD=$(BUILD)/sanitize \
	    CFLAGS='-Og $(SANITIZE)' LDFLAGS='-static-libasan -static-libubsan'; status=$$?; \
	if cat $(REPORTS).* 2>/dev/null; then exit 1; fi; exit $$status

fuzz:
	@scripts/packages build fuzz
	@$(MAKE) $(SUBMAKE_FLAGS) -s fuzzers BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='$(FUZZ_CFLAGS) $(SANITIZE) -fsanitize=fuzzer-no-link'
	@printf '%s\n' $(FUZZ_TARGETS) | \
	    xargs -P $(CORES) -I{} tests/fuzz/run $(BUILD)/fuzz {} $(FUZZ_FLAGS)

fuzzers: $(FUZZERS)

# ONLY=spice runs one part.
bench:
	@scripts/packages build test bench
	@$(MAKE) $(SUBMAKE_FLAGS) -s all bench-programs
	@BUILD=$(BUILD) /usr/bin/python3 -B bench/run.py $(ONLY)

bench-programs: $(BENCH_PROGRAMS)

format: format-c node_modules
	black -q -l 100 $(PYTHON_FILES)
	npm run -s format

format-c:
	@clang-format -i $(C_FILES)

lint: lint-c lint-others

lint-others: node_modules
	scripts/check-includes
	shellcheck $(SHELL_FILES)
	black -q -l 100 --check --diff $(PYTHON_FILES)
	pyflakes3 $(PYTHON_FILES)
	npm run -s lint

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

lint-c:
	@clang-format --dry-run --Werror $(C_FILES)
	@printf '%s\n' $(filter %.c,$(C_FILES)) | \
	    xargs -P $(CORES) -I{} clang-tidy --quiet {} -- $(LANGUAGE) -fno-caret-diagnostics

install: all
	install -D -m 755 $(BUILD)/puzzled "$(DESTDIR)$(PREFIX)/bin/puzzled"

# The last commit, without any uncommitted changes.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=puzzled-$(VERSION)/ -o $(TARBALL) HEAD

distcheck: dist
	tests/deploy/install-test $(TARBALL)

image-test:
	tests/deploy/image-test

# ONLY=flint-2.8 tries one system.
systems-test:
	tests/deploy/systems-test $(ONLY)

clean:
	rm -rf $(BUILD)

$(BUILD)/puzzled: $(BUILD)/server/main.o $(BUILD)/libpuzzled.a
	$(LINK)

$(TESTS) $(BENCH_PROGRAMS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libpuzzled.a
	$(LINK) -lcmocka

$(FUZZERS): %: %.o $(BUILD)/libpuzzled.a
	$(LINK) -fsanitize=fuzzer

$(BUILD)/libpuzzled.a: $(call objects,$(SOURCES)) $(BUILD)/embedded_files.o
$(BUILD)/libsupport.a: $(call objects,$(SUPPORT_SOURCES))
$(BUILD)/%.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/system-checked:
	@scripts/check-system
	@mkdir -p $(@D) && touch $@

$(BUILD)/embedded_files.c: scripts/embed $(EMBEDDED) | $(BUILD)/system-checked
	scripts/embed $(EMBEDDED) >$@

$(BUILD)/embedded_files.o: $(BUILD)/embedded_files.c
	$(COMPILE)

$(BUILD)/%.o: %.c | $(BUILD)/system-checked
	@mkdir -p $(@D)
	$(COMPILE)

-include $(patsubst %.c,$(BUILD)/%.d,$(filter %.c,$(ALL_C_FILES)))
