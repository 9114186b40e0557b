#!/usr/bin/env bash
# Usage: test-model.sh [GO-TEST-FLAG...]
#
# Runs the TestRealModel tests against a llama-server on the loopback interface. They test the
# protocol, not the model's wit. The first run puts llama.cpp and a small model under .tools/.
#
# MODEL_FILE names a GGUF file to use instead. MODEL_REPOSITORY names another SmolLM2 model.
# MODEL_THREADS limits the threads, which helps on a busy machine.
set -euo pipefail
cd "$(dirname "$0")/.."

repository="${MODEL_REPOSITORY:-HuggingFaceTB/SmolLM2-135M-Instruct}"
work="$PWD/.tools/model"
model="${MODEL_FILE:-$work/${repository##*/}.gguf}"
log="$work/llama-server.log"
mkdir -p "$work"

if [[ -z "${MODEL_FILE:-}" && ! -e "$model" ]]; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet gguf huggingface_hub safetensors
  HF_HUB_CACHE="$work/download" "$work/venv/bin/python" scripts/safetensors-to-gguf.py "$repository" "$model.part"
  mv "$model.part" "$model"
  rm -rf "$work/venv" "$work/download"
fi
llama_server="$(scripts/with-tools.sh 'llama.cpp=9222=cpu*' sh -c 'command -v llama-server')" || {
  echo "Install micromamba, or put llama-server on PATH." >&2
  exit 1
}

port="$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')"
SKILLPLS_MODEL="$(basename "$model" .gguf)"
export SKILLPLS_MODEL SKILLPLS_BASE_URL="http://127.0.0.1:$port/v1" SKILLPLS_API_KEY="key-$RANDOM-$RANDOM" SKILLPLS_TIMEOUT=10m

# A small window lets a test overflow it, and the cap on a reply stops a small model that loops.
LLAMA_API_KEY="$SKILLPLS_API_KEY" "$llama_server" --model "$model" --host 127.0.0.1 --port "$port" \
  --ctx-size 4096 --parallel 1 --n-predict 512 --threads "${MODEL_THREADS:--1}" >"$log" 2>&1 &
server=$!
trap 'kill "$server" 2>/dev/null; wait "$server" || true' EXIT

deadline=$((SECONDS + 120))
until curl --silent --fail --output /dev/null "http://127.0.0.1:$port/health"; do
  if ((SECONDS > deadline)) || ! kill -0 "$server" 2>/dev/null; then
    echo "llama-server did not start; see $log" >&2
    exit 1
  fi
  sleep 1
done

go test -tags model -run '^TestRealModel' -count 1 -p 1 -timeout 30m -v "$@" ./loader ./executor
