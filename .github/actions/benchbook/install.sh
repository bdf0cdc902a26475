#!/usr/bin/env bash
# Builds benchbook from the checkout that holds this action and puts it on the PATH.
set -euo pipefail

cd "$GITHUB_ACTION_PATH/../../.."

# The caller's settings are for the caller's code.
unset GOOS GOARCH GOEXPERIMENT
export GOFLAGS=-buildvcs=false GOWORK=off GOTOOLCHAIN=auto CGO_ENABLED=0

# With the binary already there from an earlier step, go build has nothing to do.
bin=$RUNNER_TEMP/benchbook-bin
go build -ldflags "-X main.release=$ACTION_REF" -o "$bin/" ./cmd/benchbook
echo "$bin" >> "$GITHUB_PATH"
