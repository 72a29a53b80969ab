# `make` builds build/app. `make check` runs the clone tests, which need cmocka.

MODULES := books people
REFGEN ?= refgen
CFLAGS ?= -O2 -g -Wall -Wextra

GEN := build/gen
TYPES := $(patsubst %,$(GEN)/%.o,$(MODULES) ref)
TESTS := $(MODULES:%=$(GEN)/tests/%_test)
COMPILE = $(CC) -std=c11 -I. -I$(GEN) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $^ -pthread -lm -o $@

build/app: build/main.o $(TYPES)
	$(LINK)

$(TESTS): %: %.o $(TYPES)
	$(LINK) -lcmocka

build/%.o: %.c
	$(COMPILE)

$(GEN)/%.o: $(GEN)/%.c
	$(COMPILE)

check: $(TESTS)
	for test in $^; do $$test || exit; done

clean:
	rm -rf build

# refgen leaves an unchanged file alone, so its outputs may stay older than the schemas. Each .mk
# file records the last run instead: it is refgen's depfile, with itself as the target. Make brings
# included files up to date before all else, so the headers exist before anything is compiled.
$(GEN)/ref.mk: Makefile
	$(REFGEN) runtime -o $(GEN) $(MODULES:%=--for %.yaml) --depfile $@.in
	sed '1s|.*:|$@:|' $@.in > $@

$(GEN)/%.mk: %.yaml
	$(REFGEN) generate $< -o $(GEN) --tests --depfile $@.in
	sed '1s|.*:|$@:|' $@.in > $@

ifneq ($(MAKECMDGOALS),clean)
include $(patsubst %,$(GEN)/%.mk,$(MODULES) ref)
include $(wildcard build/*.d $(GEN)/*.d $(GEN)/tests/*.d)
endif

.PHONY: check clean
.DELETE_ON_ERROR:
