PREFIX ?= /usr/local
DESTDIR ?=

# Packed relocations make an `add` to a small outline a twelfth quicker. They need lld, which comes with Swift.
RELEASE := swift build -c release --static-swift-stdlib -Xswiftc -use-ld=lld -Xlinker -zpack-relative-relocs
BIN := .build/release
DIST := .build/dist
ZSH_FOLDER ?= site-functions

PROGRAM = "$(DESTDIR)$(PREFIX)/bin/sprig"
MAN = "$(DESTDIR)$(PREFIX)/share/man/man1/sprig.1"
BASH = "$(DESTDIR)$(PREFIX)/share/bash-completion/completions/sprig"
ZSH = "$(DESTDIR)$(PREFIX)/share/zsh/$(ZSH_FOLDER)/_sprig"
FISH = "$(DESTDIR)$(PREFIX)/share/fish/vendor_completions.d/sprig.fish"

REQUIRE := @bash Tools/require

.PHONY: run test stress bench lint format setup test-tools peer-tools dist-tools release stage install uninstall dist clean

run: setup
	@bash Tools/build-quietly --product sprig
	@.build/debug/sprig demo

test: setup test-tools
	@bash Tools/build-quietly --build-tests $(FLAGS)
	@bash Tools/run-tests "$$(swift build $(FLAGS) --show-bin-path)"

stress: release peer-tools
	$(REQUIRE) git
	SPRIG_STRESS=1 SPRIG_BINARY="$(CURDIR)/$(BIN)/sprig" \
		swift test --filter 'CacheTests|TypedLineTests|CrashTests|JSONReadingTests|MeetingMergeTests|PrivacyTests|UndoTests|FullScreenTests|PlanningTests|SyncTests|RandomEditTests|StorageTests|LimitTests|PeerTests'

bench: release
	$(REQUIRE) git Radicale vdirsyncer Taskwarrior Emacs todo.sh time valgrind
	$(RELEASE) --product Benchmark
	$(BIN)/Benchmark $(ONLY)

lint:
	swift format lint --strict --recursive Package.swift Sources Tests Tools Examples

format:
	swift format --in-place --recursive Package.swift Sources Tests Tools Examples

setup:
	$(REQUIRE) Swift libedit libtermpaint simdjson utf8proc PCRE2 libical libxml2 libcurl

test-tools:
	$(REQUIRE) git curl openssl Radicale vdirsyncer todoman
	@bash Tools/fetch-new-git

# `make test` skips PeerTests unless these are there.
peer-tools:
	$(REQUIRE) Taskwarrior Emacs pandoc

dist-tools:
	$(REQUIRE) dpkg-dev

release: setup
	$(RELEASE) --product sprig

# Under sudo there may be no Swift on the path, so it then installs what `make release` built.
install: $(if $(shell command -v swift),release)
	@$(MAKE) --no-print-directory stage

stage:
	install -D -s -m 755 $(BIN)/sprig $(PROGRAM)
	$(BIN)/sprig generate man | install -D -m 644 /dev/stdin $(MAN)
	$(BIN)/sprig generate bash | install -D -m 644 /dev/stdin $(BASH)
	$(BIN)/sprig generate zsh | install -D -m 644 /dev/stdin $(ZSH)
	$(BIN)/sprig generate fish | install -D -m 644 /dev/stdin $(FISH)

uninstall:
	rm -f $(PROGRAM) $(MAN) $(BASH) $(ZSH) $(FISH)

dist: VERSION = $(lastword $(shell $(BIN)/sprig version))
dist: NAME = sprig-$(VERSION)-linux-$(shell uname -m)
dist: release dist-tools
	rm -rf $(DIST)
	@$(MAKE) -s stage DESTDIR=$(DIST)/$(NAME) PREFIX=
	cp -r README.md CHANGELOG.md Data/notices.txt docs $(DIST)/$(NAME)
	tar -C $(DIST) --owner=0 --group=0 -czf $(DIST)/$(NAME).tar.gz $(NAME)
	@$(MAKE) -s stage DESTDIR=$(DIST)/deb PREFIX=/usr ZSH_FOLDER=vendor-completions
	bash Tools/make-deb $(DIST) $(VERSION)
	rm -r $(DIST)/$(NAME)

clean:
	rm -rf .build
