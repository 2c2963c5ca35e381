#!/usr/bin/env bash
# Source this to have the .NET 8 SDK on PATH.
# shellcheck source=.ci/hosts/cache.sh
. .ci/hosts/cache.sh

if ! command -v dotnet >/dev/null; then
  from_conda dotnet-8 dotnet-sdk=8
  export DOTNET_ROOT="$tools/dotnet-8/lib/dotnet"
  PATH="$DOTNET_ROOT:$PATH"
fi
export DOTNET_NOLOGO=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
